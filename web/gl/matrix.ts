/** Sixteen numbers, column by column, as gl-matrix and three.js keep them. */
export type Matrix = ArrayLike<number>;

/** matrix * (x, y, z, w), in double precision. */
export function transform(matrix: Matrix, x: number, y: number, z: number, w: number): number[] {
  return [
    matrix[0] * x + matrix[4] * y + matrix[8] * z + matrix[12] * w,
    matrix[1] * x + matrix[5] * y + matrix[9] * z + matrix[13] * w,
    matrix[2] * x + matrix[6] * y + matrix[10] * z + matrix[14] * w,
    matrix[3] * x + matrix[7] * y + matrix[11] * z + matrix[15] * w,
  ];
}

/**
 * The matrix for coordinates measured from (x, y) in steps of `unit`. The large terms cancel here, in double
 * precision, so that the GPU sees only small numbers.
 */
export function recenter(matrix: Matrix, x: number, y: number, unit = 1, zUnit = unit): number[] {
  return [
    ...transform(matrix, unit, 0, 0, 0),
    ...transform(matrix, 0, unit, 0, 0),
    ...transform(matrix, 0, 0, zUnit, 0),
    ...transform(matrix, x, y, 0, 1),
  ];
}

/** The matrix that shows this rectangle. Swap `bottom` and `top` where y points down. It ignores z. */
export function orthographic(left: number, right: number, bottom: number, top: number): number[] {
  const [width, height] = [right - left, top - bottom];
  const shift = [-(left + right) / width, -(bottom + top) / height];
  return [2 / width, 0, 0, 0, 0, 2 / height, 0, 0, 0, 0, 0, 0, ...shift, 0, 1];
}

/** The vector that `matrix` takes to `image`, by Gauss-Jordan elimination. */
export function solve(matrix: Matrix, image: readonly number[]): number[] {
  const rows = image.map((value, row) => [
    matrix[row],
    matrix[4 + row],
    matrix[8 + row],
    matrix[12 + row],
    value,
  ]);
  for (let column = 0; column < 4; column++) {
    for (let row = column + 1; row < 4; row++) {
      if (Math.abs(rows[row][column]) > Math.abs(rows[column][column])) {
        [rows[row], rows[column]] = [rows[column], rows[row]];
      }
    }
    const pivot = rows[column];
    for (const row of rows) {
      if (row === pivot) continue;
      const factor = row[column] / pivot[column];
      for (let at = column; at < 5; at++) row[at] -= factor * pivot[at];
    }
  }
  return rows.map((row, column) => row[4] / row[column]);
}
