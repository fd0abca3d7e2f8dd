/** By the shoelace formula: positive for a ring that runs counter-clockwise. */
export const signedArea = (ring: number[][]) =>
  ring.reduce((sum, [x, y], at) => {
    const next = ring[(at + 1) % ring.length];
    return sum + (x * next[1] - y * next[0]) / 2;
  }, 0);

/** Of polygons as `toRings` gives them, whose holes run clockwise. */
export const areaOf = (polygons: number[][][][]) =>
  polygons.flat().reduce((sum, ring) => sum + signedArea(ring), 0);
