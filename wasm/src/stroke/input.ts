// Brings every form of `Lines` into the heap in the flat layout.

import type { Lines as NativeLines } from '#glue/raystroke.js';
import { badNumber, countGroups, inRange, isList, isObject } from '../runtime/checks.js';
import { invalid, show, tooLarge } from '../runtime/errors.js';
import { limits } from '../runtime/limits.js';
import type { CallScope, Rename, Span } from '../runtime/scope.js';
import type { Floats, VecLike } from '../runtime/vectors.js';

/** Lines in GeoArrow's layout, which is the fastest to pass. */
export interface FlatLines {
  /** x, y per point, or x, y, z with a stride of 3. */
  coords: Floats;
  /** Line i is points `offsets[i]` up to `offsets[i + 1]`. Left out: all the points are one line. */
  offsets?: Uint32Array | Int32Array;
  /** Default 2. */
  stride?: 2 | 3;
}

/** One line as a list of points, a list of such lines, or the flat layout. */
export type Lines = VecLike[] | VecLike[][] | FlatLines;

/** @internal */
export interface StagedLines {
  lines: NativeLines;
  pointCount: number;
  /** Pass it to `scope.check`, so that the kernel's errors name the caller's argument. */
  rename: Rename;
}

/** @internal `name` is what messages call the argument. The kernel still has to `validate` the result. */
export function stageLines(scope: CallScope, lines: unknown, name = 'lines'): StagedLines {
  if (isList(lines)) return stageNested(scope, lines, name);
  if (isObject(lines) && lines.coords !== undefined) return stageFlat(scope, lines, name);
  return invalid(
    scope.call,
    `${name} is ${show(lines)}; expected an array of points, an array of lines or {coords, offsets}`,
  );
}

/** @internal */
export function readStride(call: string, name: string, stride: unknown = 2): 2 | 3 {
  return stride === 2 || stride === 3
    ? stride
    : invalid(call, `${name}.stride is ${show(stride)}; expected 2 or 3`);
}

function stageFlat(scope: CallScope, lines: Record<string, unknown>, name: string): StagedLines {
  const { call } = scope;
  const { coords } = lines;
  const stride = readStride(call, name, lines.stride);
  const pointCount = countGroups(call, `${name}.coords`, coords, stride, limits.points);
  let offsets = (lines.offsets ?? [0, pointCount]) as ArrayLike<unknown>;
  // GeoArrow may leave the offsets of no lines empty.
  if (countGroups(call, `${name}.offsets`, offsets, 1, limits.points + 1) === 0) offsets = [0];
  const staged = scope.stage(`${name}.coords`, Float64Array, coords as ArrayLike<unknown>);
  return describe(scope, name, staged, stride, offsets);
}

function stageNested(scope: CallScope, list: ArrayLike<unknown>, name: string): StagedLines {
  const { call } = scope;
  const first = list[0];
  const several = list.length === 0 || (isList(first) && (first.length === 0 || isObject(first[0])));
  const lines = (several ? list : [list]) as ArrayLike<ArrayLike<unknown>>;
  const nameOf = (line: number) => (several ? `${name}[${line}]` : name);

  const offsets = scope.create(Uint32Array, countGroups(call, name, lines, 1, limits.points) + 1);
  let pointCount = 0;
  for (let index = 0; index < offsets.length - 1; index++) {
    const line = lines[index];
    if (!isList(line)) invalid(call, `${nameOf(index)} is ${show(line)}; expected an array of points`);
    pointCount += line.length;
    if (pointCount > limits.points) tooLarge(call, `${name} has more than ${limits.points} points`);
    offsets[index + 1] = pointCount;
  }

  /** False where a stride of 2 meets a point with a z. */
  const pack = (coords: Float64Array, stride: 2 | 3): boolean => {
    for (let line = 0; line < offsets.length - 1; line++) {
      const points = lines[line];
      for (let index = 0, point = offsets[line]; point < offsets[line + 1]; index++, point++) {
        const value = points[index] as Record<string, unknown>;
        if (!isObject(value) || (value.length as number) < 2) {
          invalid(call, `${nameOf(line)}[${index}] is ${show(value)}; expected [x, y] or {x, y}`);
        }
        const listed = value.length !== undefined && typeof value.length !== 'function';
        const x = listed ? value[0] : value.x;
        const y = listed ? value[1] : value.y;
        const z = listed ? (value.length === 2 ? undefined : value[2]) : value.z;
        if (!inRange(x) || !inRange(y)) badNumber(call, `${nameOf(line)}[${index}]`, inRange(x) ? y : x);
        coords[stride * point] = x;
        coords[stride * point + 1] = y;
        if (stride === 3) {
          const height = z ?? 0;
          if (!inRange(height)) badNumber(call, `${nameOf(line)}[${index}]`, z);
          coords[3 * point + 2] = height;
        } else if (z !== undefined && z !== null) {
          return false;
        }
      }
    }
    return true;
  };

  const room = scope.reserve(Float64Array, 3 * pointCount);
  let stride: 2 | 3 = 2;
  scope.fill(Float64Array, room, (coords) => {
    stride = pack(coords, 2) ? 2 : 3;
    if (stride === 3) pack(coords, 3);
  });
  return describe(scope, name, { address: room.address, length: stride * pointCount }, stride, offsets);
}

function describe(
  scope: CallScope,
  name: string,
  coords: Span,
  stride: 2 | 3,
  offsets: ArrayLike<unknown>,
): StagedLines {
  return {
    lines: { coords, offsets: scope.stage(`${name}.offsets`, Uint32Array, offsets), stride },
    pointCount: coords.length / stride,
    rename: (subject, index) =>
      subject === 'coords' || subject === 'offsets'
        ? `${name}.${subject}${index === undefined ? '' : `[${index}]`}`
        : undefined,
  };
}
