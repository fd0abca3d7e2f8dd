/** A tube tied in a trefoil, as nine numbers for each triangle. */
export function knot(rings = 256, sides = 12) {
  const vertex = (ring = 0, side = 0) => {
    const along = (2 * Math.PI * (ring % rings)) / rings;
    const round = (2 * Math.PI * (side % sides)) / sides;
    const radius = 2.6 + 1.1 * Math.cos(3 * along) + 0.55 * Math.cos(round);
    const depth = 1.1 * Math.sin(3 * along) + 0.55 * Math.sin(round);
    return [radius * Math.sin(2 * along), depth, radius * Math.cos(2 * along)];
  };
  return Array.from({ length: rings * sides }, (_, quad) => {
    const [ring, side] = [Math.floor(quad / sides), quad % sides];
    const corners = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 0],
      [1, 1],
      [0, 1],
    ];
    return corners.flatMap(([ahead, beside]) => vertex(ring + ahead, side + beside));
  }).flatMap((quad) => quad.map((value) => Math.round(1e4 * value) / 1e4));
}
