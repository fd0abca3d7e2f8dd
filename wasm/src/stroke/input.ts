// Brings every form of `Lines` into the heap in the flat layout.

import type { Lines as NativeLines } from '#glue/raystroke.js';
import { badNumber, countGroups, inRange, isList, isObject } from '../runtime/checks.js';
import { invalid, show, tooLarge } from '../runtime/errors.js';
import type { Heap } from '../runtime/kernel.js';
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
  return describe(name, staged, stride, scope.stage(`${name}.offsets`, Uint32Array, offsets));
}

/** Lines given as lists of points. Where there are not `several`, `list` is the one line. */
interface NestedLines {
  call: string;
  name: string;
  list: ArrayLike<unknown>;
  several: boolean;
}

const lineAt = ({ list, several }: NestedLines, line: number) => (several ? list[line] : list);
const nameOf = ({ name, several }: NestedLines, line: number) => (several ? `${name}[${line}]` : name);

function stageNested(scope: CallScope, list: ArrayLike<unknown>, name: string): StagedLines {
  const { call, kernel } = scope;
  const first = list[0];
  const several = list.length === 0 || (isList(first) && (first.length === 0 || isObject(first[0])));
  const nested = { call, name, list, several };
  const lineCount = several ? countGroups(call, name, list, 1, limits.points) : 1;

  const offsets = scope.reserve(Uint32Array, lineCount + 1);
  const firstOffset = offsets.address >>> 2;
  let pointCount = 0;
  kernel.heap.uint32[firstOffset] = 0;
  for (let line = 0; line < lineCount; line++) {
    const points = lineAt(nested, line);
    if (!isList(points))
      invalid(call, `${nameOf(nested, line)} is ${show(points)}; expected an array of points`);
    pointCount += points.length;
    if (pointCount > limits.points) tooLarge(call, `${name} has more than ${limits.points} points`);
    kernel.heap.uint32[firstOffset + line + 1] = pointCount;
  }

  const { address } = scope.reserve(Float64Array, 3 * pointCount);
  for (let stride: 2 | 3 = 2; ; ) {
    const { heap } = kernel;
    if (!packPoints(nested, heap, offsets, address, stride)) stride = 3;
    // A getter may have grown the heap, and then what was written is lost.
    else if (heap === kernel.heap)
      return describe(name, { address, length: stride * pointCount }, stride, offsets);
  }
}

/** False where a stride of 2 meets a point with a z. */
function packPoints(nested: NestedLines, heap: Heap, offsets: Span, address: number, stride: 2 | 3): boolean {
  const { call } = nested;
  const { float64: coords, uint32 } = heap;
  let at = address >>> 3;
  for (let line = 0, offset = offsets.address >>> 2; line < offsets.length - 1; line++, offset++) {
    const points = lineAt(nested, line) as ArrayLike<unknown>;
    for (let index = 0, count = uint32[offset + 1] - uint32[offset]; index < count; index++, at += stride) {
      const value = points[index] as Record<string, unknown>;
      if (!isObject(value) || (value.length as number) < 2) {
        invalid(call, `${nameOf(nested, line)}[${index}] is ${show(value)}; expected [x, y] or {x, y}`);
      }
      const listed = value.length !== undefined && typeof value.length !== 'function';
      const x = listed ? value[0] : value.x;
      const y = listed ? value[1] : value.y;
      const z = listed ? (value.length === 2 ? undefined : value[2]) : value.z;
      if (!inRange(x) || !inRange(y))
        badNumber(call, `${nameOf(nested, line)}[${index}]`, inRange(x) ? y : x);
      coords[at] = x;
      coords[at + 1] = y;
      if (stride === 3) {
        const height = z ?? 0;
        if (!inRange(height)) badNumber(call, `${nameOf(nested, line)}[${index}]`, z);
        coords[at + 2] = height;
      } else if (z !== undefined && z !== null) {
        return false;
      }
    }
  }
  return true;
}

const renameAs =
  (name: string): Rename =>
  (subject, index) =>
    subject === 'coords' || subject === 'offsets'
      ? `${name}.${subject}${index === undefined ? '' : `[${index}]`}`
      : undefined;
const renameAsLines = renameAs('lines');

function describe(name: string, coords: Span, stride: 2 | 3, offsets: Span): StagedLines {
  return {
    lines: { coords, offsets, stride },
    pointCount: coords.length / stride,
    rename: name === 'lines' ? renameAsLines : renameAs(name),
  };
}
