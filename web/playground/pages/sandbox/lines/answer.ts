// What the line figure's calls share: their answer, its words, and the measuring of polygons.

import type { Feature, FeatureCollection, Geometry } from 'geojson';
import { type OutlineOptions, type Polygons, type Triangles, toRings } from 'raystroke';
import type { Pool } from 'raystroke/worker';
import { plural } from '../../../kit.js';
import { duration } from '../../../shell/timing.js';
import { areaWords, lengthWords } from '../measures.js';
import type { Control } from '../runner.js';
import type { Paths } from '../tracing.js';
import type { LineState } from './inputs.js';
import { flatten, type Layer, pathsOf, projected } from './layer.js';
import type { Sheet } from './sheet.js';

/** What a call gave, on its sheet. */
export interface LineAnswer {
  sheet: Sheet;
  state: LineState;
  words: string;
  triangles?: Triangles;
  polygons?: Polygons;
  lines?: Paths;
  /** The result in the file's coordinates, where the call gave it so. */
  features?(): Feature[];
  /** The body of a Node test of the call. */
  check?(): string;
}

export interface Job {
  pool: Pool;
  control: Control;
  sheet: Sheet;
  state: LineState;
}

export type Found = Omit<LineAnswer, 'sheet' | 'state'>;

export const said = (words: string): Found => ({ words });
export const featureOf = (geometry: Geometry): Feature => ({ type: 'Feature', properties: {}, geometry });
export const collection = (features: Feature[]): FeatureCollection => ({
  type: 'FeatureCollection',
  features,
});
export const subjectOf = ({ pointCount, length, geographic }: Layer) =>
  plural(pointCount, 'point') + (length > 0 ? ` along ${lengthWords(length, geographic)}` : '');

export const pointsOf = ({ coords, offsets }: Paths): number[][][] =>
  [...offsets.subarray(1)].map((end, line) =>
    Array.from({ length: end - offsets[line] }, (_, at) => [
      ...coords.subarray(2 * (offsets[line] + at), 2 * (offsets[line] + at) + 2),
    ]),
  );

export function outlineOf(state: LineState, size: number, unit = 1): OutlineOptions {
  const { join, cap, miterLimit, closed, largestError } = state;
  return {
    join,
    cap,
    miterLimit,
    tolerance: (largestError || Math.abs(size) / 500) / unit || undefined,
    closed: closed === 'auto' ? undefined : closed === 'all',
  };
}

/** Shells wind one way and holes the other, so their signed areas add up. */
function planarArea({ coords, ringOffsets }: Polygons): number {
  let twice = 0;
  for (let ring = 0; ring + 1 < ringOffsets.length; ring++) {
    const [x, y] = coords.subarray(2 * ringOffsets[ring]);
    for (let at = 2 * ringOffsets[ring]; at + 3 < 2 * ringOffsets[ring + 1]; at += 2)
      twice += (coords[at] - x) * (coords[at + 3] - y) - (coords[at + 2] - x) * (coords[at + 1] - y);
  }
  return twice / 2;
}

export const onSheet = (sheet: Sheet, features: Feature[]) =>
  flatten(projected(pathsOf(collection(features)), sheet.unproject([0, 0])[0]));

/** Measures and triangulates a call's polygons, which are features on the globe and flat in the plane. */
export async function region(
  { pool, control, sheet }: Job,
  subject: string,
  call: { value: Feature[] | Polygons; milliseconds: number },
) {
  const { value } = call;
  const onGlobe = Array.isArray(value);
  const area = onGlobe ? await pool.geoArea(collection(value), {}, control) : planarArea(value);
  const polygons = sheet.lay(onGlobe ? onSheet(sheet, value).polygons : value);
  const count = polygons.polygonOffsets.length - 1;
  const result =
    count > 0 ? `${plural(count, 'polygon')} of **${areaWords(area, onGlobe)}**` : '**an empty result**';
  return {
    polygons,
    triangles: await pool.triangulate(polygons, {}, control),
    features: () => (onGlobe ? value : [featureOf({ type: 'MultiPolygon', coordinates: toRings(value) })]),
    words: `${subject} gave ${result} in ${duration(call)}.`,
  };
}
