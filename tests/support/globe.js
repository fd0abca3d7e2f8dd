export const earthRadius = 6_371_008.8;
const degree = Math.PI / 180;

export function polygonsOf({ geometry }) {
  return geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;
}

/** Square metres within edges that are straight in longitude and latitude. Rings wound against RFC 7946 count negative. */
export function groundArea(feature) {
  let sum = 0;
  for (const ring of polygonsOf(feature).flat()) {
    const base = Math.sin(ring[0][1] * degree);
    for (let index = 1; index < ring.length; index++) {
      const [from, to] = [ring[index - 1], ring[index]];
      const half = ((to[1] - from[1]) / 2) * degree;
      const meanSine = Math.sin(from[1] * degree + half) * (half === 0 ? 1 : Math.sin(half) / half);
      sum -= (to[0] - from[0]) * degree * (meanSine - base);
    }
  }
  return sum * earthRadius ** 2;
}

export function boundsOf(feature) {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of polygonsOf(feature).flat(2)) {
    for (const axis of [0, 1]) {
      bounds[axis] = Math.min(bounds[axis], point[axis]);
      bounds[axis + 2] = Math.max(bounds[axis + 2], point[axis]);
    }
  }
  return bounds;
}
