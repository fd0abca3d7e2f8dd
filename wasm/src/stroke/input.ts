// Brings every form of `Lines` into the heap in the flat layout.

import { type Crossing, type Rename, view } from '../runtime/boundary.js';
import { badNumber, countGroups, inRange, isList, isObject } from '../runtime/checks.js';
import { invalid, show, tooLarge } from '../runtime/errors.js';
import { limits } from '../runtime/limits.js';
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
  /** For `boundary::linesAt`. */
  address: number;
  pointCount: number;
  stride: 2 | 3;
  /** Pass it to `crossing.check`, so that the kernel's errors name the caller's argument. */
  rename: Rename;
}

/** @internal `name` is what messages call the argument. The kernel still has to `validate` the result. */
export function stageLines(crossing: Crossing, lines: unknown, name = 'lines'): StagedLines {
  if (isList(lines)) return stageNested(crossing, lines, name);
  if (isObject(lines) && lines.coords !== undefined) return stageFlat(crossing, lines, name);
  return invalid(
    crossing.call,
    `${name} is ${show(lines)}; expected an array of points, an array of lines or {coords, offsets}`,
  );
}

function stageFlat(crossing: Crossing, lines: Record<string, unknown>, name: string): StagedLines {
  const { call } = crossing;
  const { coords, stride = 2 } = lines;
  if (stride !== 2 && stride !== 3) invalid(call, `${name}.stride is ${show(stride)}; expected 2 or 3`);
  const pointCount = countGroups(call, `${name}.coords`, coords, stride, limits.points);
  let offsets = (lines.offsets ?? [0, pointCount]) as ArrayLike<unknown>;
  // GeoArrow may leave the offsets of no lines empty.
  if (countGroups(call, `${name}.offsets`, offsets, 1, limits.points + 1) === 0) offsets = [0];
  const coordsAddress = crossing.stage(`${name}.coords`, Float64Array, coords as ArrayLike<unknown>);
  return describe(crossing, name, coordsAddress, pointCount, stride, offsets);
}

function stageNested(crossing: Crossing, list: ArrayLike<unknown>, name: string): StagedLines {
  const { call, kernel } = crossing;
  const first = list[0];
  const several = list.length === 0 || (isList(first) && (first.length === 0 || isObject(first[0])));
  const lines = (several ? list : [list]) as ArrayLike<ArrayLike<unknown>>;
  const nameOf = (line: number) => (several ? `${name}[${line}]` : name);

  const offsets = new Uint32Array(countGroups(call, name, lines, 1, limits.points) + 1);
  let pointCount = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (!isList(line)) invalid(call, `${nameOf(index)} is ${show(line)}; expected an array of points`);
    pointCount += line.length;
    if (pointCount > limits.points) tooLarge(call, `${name} has more than ${limits.points} points`);
    offsets[index + 1] = pointCount;
  }

  // Packing starts without z, and starts again at the first point that has one.
  const address = crossing.reserve(24 * pointCount);
  const coords = view(kernel, Float64Array, address, 3 * pointCount);
  let stride: 2 | 3 = 2;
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
        stride = 3;
        line = -1;
        break;
      }
    }
  }
  return describe(crossing, name, address, pointCount, stride, offsets);
}

function describe(
  crossing: Crossing,
  name: string,
  coordsAddress: number,
  pointCount: number,
  stride: 2 | 3,
  offsets: ArrayLike<unknown>,
): StagedLines {
  const offsetsAddress = crossing.stage(`${name}.offsets`, Uint32Array, offsets);
  const fields = Uint32Array.of(coordsAddress, pointCount * stride, offsetsAddress, offsets.length, stride);
  const rename: Rename = (subject, index) =>
    subject === 'coords' || subject === 'offsets'
      ? `${name}.${subject}${index === undefined ? '' : `[${index}]`}`
      : undefined;
  return { address: crossing.stage(name, Uint32Array, fields), pointCount, stride, rename };
}
