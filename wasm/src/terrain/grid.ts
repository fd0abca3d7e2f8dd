import { check, scratchOf, view } from '../runtime/boundary.js';
import { badNumber, countGroups, readNumber, readObject } from '../runtime/checks.js';
import { invalid, show, tooLarge } from '../runtime/errors.js';
import type { Kernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { type VecLike, writeVector } from '../runtime/vectors.js';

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

/** @internal A C++ Grid. Whoever makes one calls `destroyGrid` on its address. */
export interface HeapGrid {
  address: number;
  heightsAddress: number;
}

/** @internal A C++ Grid whose heights are still to be filled in. */
export function createGrid(kernel: Kernel, call: string, layout: Omit<Grid, 'heights'>): HeapGrid {
  const { columns, rows, origin, spacing, noData } = layout;
  const scratch = scratchOf(kernel);
  writeVector(call, 'origin', origin ?? [0, 0], scratch, 0);
  if (scratch[2] !== 0) invalid(call, `origin has a z of ${scratch[2]}; add that to the heights instead`);
  if (typeof spacing === 'object' && spacing !== null) writeVector(call, 'spacing', spacing, scratch, 2);
  else scratch.fill(readNumber(call, 'spacing', spacing, 1), 2, 4);
  const marker = noData ?? NaN;
  scratch[4] = typeof marker === 'number' ? marker : badNumber(call, 'noData', marker);
  check(kernel, call, kernel.functions.createGrid(columns, rows));
  const [address, heightsAddress] = scratchOf(kernel);
  return { address, heightsAddress };
}

/** @internal Copies `grid` into the heap for `build`, and returns the address that `build` leaves in the scratch block. */
export function buildFromGrid(
  kernel: Kernel,
  call: string,
  grid: Grid,
  build: (grid: number) => number,
): number {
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

  const { address, heightsAddress } = createGrid(kernel, call, { columns, rows, origin, spacing, noData });
  try {
    copyNumbers(call, 'heights', heights, 0, view(kernel, Float32Array, heightsAddress, count));
    check(kernel, call, build(address));
    return scratchOf(kernel)[0];
  } finally {
    kernel.functions.destroyGrid(address);
  }
}

/** @internal Fills `into` with the items of `values` from `start` on. */
export function copyNumbers(
  call: string,
  name: string,
  values: ArrayLike<unknown>,
  start: number,
  into: Float32Array | Float64Array,
): void {
  if (ArrayBuffer.isView(values) && typeof values[0] === 'number') {
    into.set((values as Float64Array).subarray(start, start + into.length));
    return;
  }
  for (let index = 0; index < into.length; index++) {
    const value = values[start + index];
    into[index] = typeof value === 'number' ? value : badNumber(call, `${name}[${start + index}]`, value);
  }
}
