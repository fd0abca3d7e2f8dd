// Bounding boxes that enclose nothing when their edges are read as great circles.
// Each function takes the ring that runs from `coords[start]` to the end of `coords`.

/** Arcs of this many degrees stay within 13 cm of a parallel. */
const parallelStep = 1 / 32;

/** True for a ring of one or two distinct positions, such as the box round a point or a line due north. */
export function isCollapsed(coords: number[], start: number): boolean {
  const same = (a: number, b: number) => coords[a] === coords[b] && coords[a + 1] === coords[b + 1];
  let second = start;
  for (let at = start; at < coords.length; at += 2) {
    if (same(at, start) || same(at, second)) continue;
    if (second !== start) return false;
    second = at;
  }
  return true;
}

/** True for a box from -180 to 180, such as the world, the tropics or a polar cap. */
export function isBand(coords: number[], start: number): boolean {
  if (coords.length - start > 10) return false;
  for (let at = start; at < coords.length; at += 2) if (Math.abs(coords[at]) !== 180) return false;
  return true;
}

/** Adds points along a band's edges, so that they run as they do on a map. */
export function followParallels(coords: number[], start: number): void {
  const corners = coords.splice(start);
  for (let at = 0; at < corners.length; at += 2) {
    const next = (at + 2) % corners.length;
    const [east, north] = [corners[next] - corners[at], corners[next + 1] - corners[at + 1]];
    const atPole = north === 0 && Math.abs(corners[at + 1]) === 90;
    const steps = east === 0 || atPole ? 4 : 360 / parallelStep;
    for (let step = 0; step < steps; step++)
      coords.push(corners[at] + (east * step) / steps, corners[at + 1] + (north * step) / steps);
  }
}
