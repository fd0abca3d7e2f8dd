// Terrain workloads shared by tests and benchmarks.

import { seeded } from './random.js';

/** Midpoint displacement on the smallest grid of 2^n + 1 that holds `size`. `roughness` scales each finer octave. */
export function fractalGrid(size, { seed = 1, spacing = 30, roughness = 0.55 } = {}) {
  const random = seeded(seed);
  const side = 2 ** Math.ceil(Math.log2(size - 1)) + 1;
  const field = new Float32Array(side * side);
  for (let step = side - 1, reach = 0.06 * side * spacing; step > 1; step /= 2, reach *= roughness) {
    const half = step / 2;
    for (let row = 0; row < side; row += half) {
      const down = (row % step) * side;
      for (let column = 0; column < side; column += half) {
        const [index, right] = [row * side + column, column % step];
        if (down + right === 0) continue;
        const [above, below] = [index - down, index + down];
        const sum = field[above - right] + field[above + right] + field[below - right] + field[below + right];
        field[index] = sum / 4 + random(-reach, reach);
      }
    }
  }
  const heights = new Float32Array(size * size);
  for (let row = 0; row < size; row++) heights.set(field.subarray(row * side, row * side + size), row * size);
  return { heights, columns: size, rows: size, spacing };
}

/** A grid whose heights are `height(column, row)`. */
export function gridOf(columns, rows, height, layout) {
  const heights = Float64Array.from({ length: columns * rows }, (_, index) =>
    height(index % columns, Math.floor(index / columns)),
  );
  return { heights, columns, rows, ...layout };
}

/** The triangles of a grid that has no voids, one spacing and no origin, in the terrain's own order. */
export function gridMesh({ heights, columns, rows, spacing }) {
  const positions = new Float32Array(3 * heights.length);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  const bounds = { min: [0, 0, Infinity], max: [(columns - 1) * spacing, (rows - 1) * spacing, -Infinity] };
  for (let index = 0, cell = 0; index < heights.length; index++) {
    const [column, row, up] = [index % columns, Math.floor(index / columns), index + columns];
    positions.set([column * spacing, row * spacing, heights[index]], 3 * index);
    bounds.min[2] = Math.min(bounds.min[2], heights[index]);
    bounds.max[2] = Math.max(bounds.max[2], heights[index]);
    if (column + 1 < columns && row + 1 < rows)
      indices.set([index, index + 1, up + 1, index, up + 1, up], 6 * cell++);
  }
  return { positions, indices, bounds };
}
