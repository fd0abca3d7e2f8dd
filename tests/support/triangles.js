// Measures of a Triangles result that do not depend on how it was triangulated.

/** Each triangle's vertex numbers and its corners, as [x, y] in the input's coordinates. */
export function* trianglesOf({ positions, indices, origin }, from = 0, to = indices.length) {
  for (let index = from; index < to; index += 3) {
    const vertices = [...indices.subarray(index, index + 3)];
    const corners = vertices.map((vertex) => [
      positions[2 * vertex] + origin[0],
      positions[2 * vertex + 1] + origin[1],
    ]);
    yield { vertices, corners };
  }
}

export const twiceArea = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** The signed areas summed, so overlaps count twice. */
export function summedArea(result, from, to) {
  let sum = 0;
  for (const { corners } of trianglesOf({ ...result, origin: [0, 0] }, from, to))
    sum += twiceArea(...corners) / 2;
  return sum;
}

/** The triangles that hold a point, each as a function that interpolates a per-vertex value there. */
export function coversAt(result, point) {
  const covers = [];
  for (const { vertices, corners } of trianglesOf(result)) {
    const [a, b, c] = corners;
    const whole = twiceArea(a, b, c);
    const weights = [twiceArea(point, b, c), twiceArea(a, point, c), twiceArea(a, b, point)];
    if (whole <= 0 || weights.some((weight) => weight < 0)) continue;
    covers.push((valueAt) =>
      vertices.reduce((sum, vertex, at) => sum + (valueAt(vertex) * weights[at]) / whole, 0),
    );
  }
  return covers;
}

/** [least x, least y, greatest x, greatest y] of the triangles. */
export function boundsOf(result) {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { corners } of trianglesOf(result)) {
    for (const [x, y] of corners) {
      bounds.splice(
        0,
        4,
        Math.min(bounds[0], x),
        Math.min(bounds[1], y),
        Math.max(bounds[2], x),
        Math.max(bounds[3], y),
      );
    }
  }
  return bounds;
}
