import earcut from 'earcut';

/** Triangulates one polygon, given as rings of x, y in Float64Arrays with the shell first. */
export function earcutRings(rings) {
  if (rings.length === 1) return { positions: rings[0], indices: earcut(rings[0]) };
  const positions = new Float64Array(rings.reduce((sum, ring) => sum + ring.length, 0));
  const starts = [];
  let filled = 0;
  for (const ring of rings) {
    starts.push(filled / 2);
    positions.set(ring, filled);
    filled += ring.length;
  }
  return { positions, indices: earcut(positions, starts.slice(1)) };
}
