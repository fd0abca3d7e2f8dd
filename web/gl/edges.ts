/** The three sides of each triangle, as indices for `gl.LINES`. */
export function edgesOf(indices: ArrayLike<number>): Uint32Array {
  const edges = new Uint32Array(indices.length * 2);
  for (let corner = 0; corner < indices.length; corner++) {
    edges[2 * corner] = indices[corner];
    edges[2 * corner + 1] = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
  }
  return edges;
}
