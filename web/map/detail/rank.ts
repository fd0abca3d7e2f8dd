import { circumference, scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import type { Job } from './job.js';

/** Splitting is quadratic at worst, so no stretch is longer than this. */
const longestStretch = 1024;
/** A change of width, in pixels, and of a colour's byte, that nobody sees. */
const unseenWidth = 0.1;
const unseenColor = 2;

function colorStrays(colors: Uint32Array, from: number, to: number, point: number, t: number): boolean {
  for (let shift = 0; shift < 32; shift += 8) {
    const start = (colors[from] >>> shift) & 255;
    const expected = start + t * (((colors[to] >>> shift) & 255) - start);
    if (Math.abs(((colors[point] >>> shift) & 255) - expected) > unseenColor) return true;
  }
  return false;
}

/** What leaving out a point costs in width, height and colour, as a squared distance on the map. */
function looksError(job: Job, xy: Float64Array, from: number, to: number, point: number, t: number): number {
  const { widths, heights, colors } = job;
  const off = (values: Float32Array) =>
    Math.abs(values[point] - values[from] - t * (values[to] - values[from]));
  let meters = heights ? off(heights) : 0;
  if (widths && job.meters) meters += off(widths) / 2;
  else if (widths && off(widths) > unseenWidth) return Number.POSITIVE_INFINITY;
  const error = meters && (meters / circumference) * scaleFactorAt(xy[2 * point + 1]);
  if (!colors || !colorStrays(colors, from, to, point, t)) return error * error;
  // A colour matters as long as the stretch that would lose it can be seen.
  const span = (xy[2 * to] - xy[2 * from]) ** 2 + (xy[2 * to + 1] - xy[2 * from + 1]) ** 2;
  return Math.max(error * error, span / 4);
}

/**
 * For each point, the squared error below which it is needed, after Douglas and Peucker (1973).
 * Points that are not needed at `finest` get 0.
 */
export function rankPoints(job: Job, xy: Float64Array, finest: number): Float32Array {
  const { offsets } = job;
  const ranks = new Float32Array(xy.length / 2);
  const hasLooks = Boolean(job.widths || job.heights || job.colors);
  const least = finest * finest;

  function split(from: number, to: number, ceiling: number): void {
    const x = xy[2 * from];
    const y = xy[2 * from + 1];
    const dx = xy[2 * to] - x;
    const dy = xy[2 * to + 1] - y;
    const inverse = 1 / (dx * dx + dy * dy || 1);
    let worst = least;
    let chosen = -1;
    for (let point = from + 1; point < to; point++) {
      const px = xy[2 * point] - x;
      const py = xy[2 * point + 1] - y;
      const along = (px * dx + py * dy) * inverse;
      // biome-ignore lint/complexity/useMathMinMax: their care for NaN and -0 is slow in this, the hottest loop
      const t = along < 0 ? 0 : along > 1 ? 1 : along;
      const ex = px - t * dx;
      const ey = py - t * dy;
      let error = ex * ex + ey * ey;
      if (hasLooks) error += looksError(job, xy, from, to, point, t);
      // Of equal errors the one nearest the middle is taken, which keeps the splits even.
      if (error > worst || (error === worst && chosen >= 0 && 2 * point <= from + to)) {
        worst = error;
        chosen = point;
      }
    }
    if (chosen < 0) return;
    const rank = Math.min(worst, ceiling);
    ranks[chosen] = rank;
    if (chosen - from > 1) split(from, chosen, rank);
    if (to - chosen > 1) split(chosen, to, rank);
  }

  for (let line = 0; line + 1 < offsets.length; line++) {
    const last = offsets[line + 1] - 1;
    ranks[last] = Number.POSITIVE_INFINITY;
    for (let from = offsets[line]; from < last; from += longestStretch) {
      ranks[from] = Number.POSITIVE_INFINITY;
      split(from, Math.min(from + longestStretch, last), Number.POSITIVE_INFINITY);
    }
  }
  return ranks;
}
