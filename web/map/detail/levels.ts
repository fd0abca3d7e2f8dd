import { circumference, groundLength, mercatorX, mercatorY } from '../../../wasm/src/geo/mercator.js';
import { type Job, type Level, longestSegment } from './job.js';
import { type Projected, pack } from './pack.js';
import { rankPoints } from './rank.js';

/** From a quarter of a pixel at zoom 21, to the same where the world is 128 pixels wide. */
const finestError = 2 ** -32;
const coarsestError = 2 ** -9;
/** A level earns its memory where it has at most this share of the points of the next finer one. */
const worthwhileShare = 0.6;

function project(job: Job): Projected {
  const { coords, offsets, heights } = job;
  const xy = new Float64Array(coords.length);
  for (let at = 0; at < xy.length; at += 2) {
    xy[at] = mercatorX(coords[at]);
    xy[at + 1] = mercatorY(coords[at + 1]);
  }
  if (!job.dashed || !job.meters) return { job, xy };
  const along = new Float64Array(xy.length / 2);
  for (let line = 0; line + 1 < offsets.length; line++) {
    for (let point = offsets[line] + 1; point < offsets[line + 1]; point++) {
      const run = groundLength(xy[2 * point] - xy[2 * point - 2], xy[2 * point - 1], xy[2 * point + 1]);
      const rise = heights ? (heights[point] - heights[point - 1]) / circumference : 0;
      along[point] = along[point - 1] + Math.sqrt(run * run + rise * rise);
    }
  }
  return { job, xy, along };
}

/** About how many points a level has before any are left out or after `kept` are chosen. */
export function estimatePoints(job: Job, kept = job.coords.length / 2, error = 0): number {
  return kept + job.travel / 360 / longestSegment(job, error);
}

export function fullLevel(job: Job): Level {
  return pack(project(job), 0);
}

/** First the level that the current view needs, then the one with every point, then those for other zooms. */
export function* allLevels(job: Job): Generator<Level, undefined> {
  const projected = project(job);
  if (job.error > 0) yield pack(projected, job.error, rankPoints(job, projected.xy, job.error));
  yield pack(projected, 0);
  const ranks = rankPoints(job, projected.xy, finestError);
  let finer = estimatePoints(job);
  for (let error = finestError; error <= coarsestError; error *= 2) {
    let kept = 0;
    for (let point = 0; point < ranks.length; point++) if (ranks[point] > error * error) kept++;
    const points = estimatePoints(job, kept, error);
    if (points > worthwhileShare * finer) continue;
    finer = points;
    yield pack(projected, error, ranks);
  }
}
