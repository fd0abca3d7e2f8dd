import type { Scene } from '../../kit.js';

export interface Paths {
  coords: Float64Array;
  offsets: Uint32Array;
}

const mostSegments = 40_000;
const mostDots = 2000;

/** The stretches that are in view, without the points that lie within `gap` of the one before. */
function visibleRuns({ coords, offsets }: Paths, [left, bottom, right, top]: readonly number[], gap: number) {
  const runs: number[][][] = [];
  let count = 0;
  for (let path = 0; path + 1 < offsets.length; path++) {
    const end = 2 * offsets[path + 1];
    let run: number[][] | undefined;
    for (let from = 2 * offsets[path], to = from + 2; to < end; to += 2) {
      const x = coords[from];
      const y = coords[from + 1];
      const nextX = coords[to];
      const nextY = coords[to + 1];
      if (to + 2 < end && Math.abs(nextX - x) < gap && Math.abs(nextY - y) < gap) continue;
      from = to;
      if (
        Math.max(x, nextX) < left ||
        Math.min(x, nextX) > right ||
        Math.max(y, nextY) < bottom ||
        Math.min(y, nextY) > top
      ) {
        run = undefined;
        continue;
      }
      if (!run) {
        run = [[x, y]];
        runs.push(run);
      }
      run.push([nextX, nextY]);
      if (++count > mostSegments) return { runs, complete: false };
    }
  }
  return { runs, complete: true };
}

/** Thin lines in a flat scene, at a cost that follows what can be seen. A path of one point is a dot. */
export function trace(scene: Scene, paths: Paths, style: Parameters<Scene['line']>[1]): void {
  let gap = scene.pixel;
  let found = visibleRuns(paths, scene.bounds, gap);
  // A hairline that is too dense to draw is left out, where a coarser one would mislead.
  while (!found.complete && gap < 4 * scene.pixel) {
    gap *= 4;
    found = visibleRuns(paths, scene.bounds, gap);
  }
  if (found.complete) for (const run of found.runs) scene.line(run, style);
  const { coords, offsets } = paths;
  const dots = offsets.filter((first, path) => offsets[path + 1] === first + 1);
  if (dots.length <= mostDots)
    for (const at of dots) scene.dot(coords.subarray(2 * at, 2 * at + 2), { ...style, radius: 2 });
}
