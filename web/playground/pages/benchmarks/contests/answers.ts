// Whether two libraries gave the same answer.

import type { Feature, MultiPolygon, Polygon, Position } from 'geojson';
import { format } from '../../../shell/numbers.js';

/** A ray that grazes an edge can hit for one and miss for the other, so one in 5,000 may differ. */
export function sameDistances(ours: Float64Array, theirs: Float64Array): string {
  const same = (at: number) => ours[at] === theirs[at] || Math.abs(ours[at] / theirs[at] - 1) < 1e-5;
  const agreeing = ours.filter((_, at) => same(at)).length;
  const hits = ours.filter(Number.isFinite).length;
  if (hits === 0) throw new Error('No ray hit anything.');
  const tally = `${format(agreeing)} of ${format(ours.length)} rays`;
  if (agreeing < ours.length * (1 - 1 / 5000)) throw new Error(`The answers agree for only ${tally}.`);
  return `The answers agree for ${tally}; ${format(hits)} are hits.`;
}

function ringArea(ring: Position[]): number {
  const [x, y] = ring[0];
  const twice = ring
    .slice(1)
    .reduce((sum, to, at) => sum + (ring[at][0] - x) * (to[1] - y) - (ring[at][1] - y) * (to[0] - x), 0);
  return Math.abs(twice) / 2;
}

type Area = Feature<Polygon | MultiPolygon>;

const polygonsOf = ({ geometry }: Area) =>
  geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;

/**
 * In square degrees, which is enough to compare two shapes in one place. Holes are left out, because Turf leaves
 * a false one inside a loop that is smaller than the buffer.
 */
function areaOf(area: Area): number {
  return polygonsOf(area).reduce((sum, [outline]) => sum + ringArea(outline), 0);
}

/** The two round their corners with different vertices, so areas may differ by 1%. */
export function sameAreas(ours: Area[], theirs: Area[]): string {
  if (ours.length !== theirs.length)
    throw new Error(`One gave ${ours.length} features, the other ${theirs.length}.`);
  const worst = Math.max(...ours.map((feature, at) => Math.abs(areaOf(feature) / areaOf(theirs[at]) - 1)));
  const percent = `${format(100 * worst, 2)}%`;
  if (!(worst < 0.01)) throw new Error(`One road’s areas differ by ${percent}.`);
  return `The answers agree: each of the ${ours.length} outlines holds the same area, to within ${percent}.`;
}

/** Both unite the very same polygons, so the areas, less their holes, may differ only by rounding. */
export function sameShape(ours: Area | null, theirs: Area | null): string {
  if (!ours || !theirs) throw new Error('A union came out empty.');
  const filled = (area: Area) =>
    polygonsOf(area)
      .flatMap((rings) => rings.map((ring, at) => (at === 0 ? ringArea(ring) : -ringArea(ring))))
      .reduce((sum, part) => sum + part, 0);
  const gap = Math.abs(filled(ours) / filled(theirs) - 1);
  if (!(gap < 1e-6)) throw new Error(`The areas differ by ${format(100 * gap, 2)}%.`);
  return 'The answers agree: both unions hold the same area, to within a millionth.';
}

/** The two overlap their triangles differently inside a corner, so the painted areas may differ by 1%. */
export function sameCover(ours: number, theirs: number): string {
  const gap = Math.abs(ours / theirs - 1);
  const percent = `${format(100 * gap, 2)}%`;
  if (!(gap < 0.01)) throw new Error(`The painted areas differ by ${percent}.`);
  return `The answers agree: both paint ${format(ours / 1e4)} hectares, to within ${percent}.`;
}
