import type { Grid as NativeGrid } from '#glue/raystroke-space.js';
import type { SpaceScope } from '../ray/marshal.js';
import { badNumber, countGroups, isObject, readNumber, readObject } from '../runtime/checks.js';
import { invalid, show, tooLarge } from '../runtime/errors.js';
import { limits } from '../runtime/limits.js';
import { readVector, type VecLike } from '../runtime/vectors.js';

/**
 * Sample (column c, row r) is `heights[r * columns + c]`, at origin + (c, r) * spacing, with z up.
 * The surface is two triangles a cell, split from (c, r) to (c + 1, r + 1).
 */
export interface Grid {
  /** Copied, and kept as float32. NaN is a void: the triangles round it are a hole. */
  heights: ArrayLike<number>;
  /** At least 2. */
  columns: number;
  /** At least 2. */
  rows: number;
  /** The x and y of the first sample. Default [0, 0]. */
  origin?: VecLike;
  /** One number for both axes, or x and y. Either may be negative. Default 1. */
  spacing?: number | VecLike;
  /** A height that marks a void, such as -32768. */
  noData?: number;
}

/** @internal A grid in the heap, whose heights are still to be filled in. The caller deletes it. */
export function createGrid(scope: SpaceScope, layout: Omit<Grid, 'heights'>): NativeGrid {
  const { call, kernel } = scope;
  const { columns, rows, origin, spacing } = layout;
  const [x, y, z] = readVector(call, 'origin', origin ?? [0, 0]);
  if (z !== 0) invalid(call, `origin has a z of ${z}; add that to the heights instead`);
  const [stepX, stepY = stepX] = isObject(spacing)
    ? readVector(call, 'spacing', spacing)
    : [readNumber(call, 'spacing', spacing, 1)];
  const noData = layout.noData ?? NaN;
  if (typeof noData !== 'number') badNumber(call, 'noData', noData);
  return scope.check(kernel.functions.Grid.create(columns, rows, [x, y], [stepX, stepY], noData));
}

/** @internal Copies a grid into the heap, for the length of the call. */
export function stageGrid(scope: SpaceScope, grid: Grid): NativeGrid {
  const { call } = scope;
  const { heights, columns, rows, origin, spacing, noData } = readObject(call, 'grid', grid);
  for (const [name, size] of Object.entries({ columns, rows })) {
    if (!Number.isInteger(size) || size < 2)
      invalid(call, `${name} is ${show(size)}; expected a whole number, at least 2`);
  }
  const count = columns * rows;
  if (count > limits.samples) tooLarge(call, `the grid has ${count} samples; the limit is ${limits.samples}`);
  if (countGroups(call, 'heights', heights, 1, Infinity) !== count) {
    invalid(call, `heights has ${heights.length} items; ${columns} columns and ${rows} rows need ${count}`);
  }

  const native = scope.own(createGrid(scope, { columns, rows, origin, spacing, noData }));
  scope.write('heights', Float32Array, { address: native.heights.byteOffset, length: count }, heights);
  return native;
}
