/** The sum of flat triangles' areas, in which an overlap counts twice. One with a NaN paints nothing. */
export function paintedArea({
  positions,
  indices,
}: {
  positions: Float32Array | Float64Array;
  indices: ArrayLike<number>;
}): number {
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(2 * indices[at + corner]));
    sum += Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2 || 0;
  }
  return sum;
}
