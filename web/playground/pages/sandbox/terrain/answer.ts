// What the height-grid figure's calls share.

import type { Feature, Geometry } from 'geojson';
import type { Triangles } from 'raystroke';
import type { Clearance } from 'raystroke/geo';
import type { Pool, PooledElevation } from 'raystroke/worker';
import { flatten, pathsOf } from '../lines/layer.js';
import { heightWords, lengthWords } from '../measures.js';
import type { Control } from '../runner.js';
import type { TerrainState } from './inputs.js';
import type { Land } from './land.js';
import type { Section } from './section.js';
import type { Track } from './track.js';

/** Points are places in the scene, with a height in metres. */
export interface TerrainAnswer {
  words: string;
  query?: TerrainState['query'];
  /** The viewshed or the corridor. */
  cover?: Triangles;
  /** The viewshed's radius. */
  rim?: number[][];
  onGround?: number[][][];
  inAir?: number[][][];
  /** Where the clearance is least. */
  worst?: number[];
  blockedAt?: number[];
  section?: Section;
  /** In the kernel's coordinates. */
  features?: Feature[];
  /** The body of a Node test, in which `ground` is the Elevation. */
  check?(): string;
}

export interface Question {
  pool: Pool;
  control: Control;
  land: Land;
  state: TerrainState;
  track(): Track | string;
}

export type Query = (question: Question, ground: PooledElevation) => Promise<TerrainAnswer>;

export const feature = (geometry: Geometry, properties = {}): Feature => ({
  type: 'Feature',
  properties,
  geometry,
});
export const inScene = (land: Land, place: (number | null)[]) => [
  ...land.fromKernel(place as number[]),
  place[2] ?? Number.NaN,
];

export function coverOf({ pool, control, land }: Question, area: Feature): Promise<Triangles> {
  const paths = pathsOf(area).map(({ role, positions }) => ({
    role,
    positions: positions.map((place) => land.fromKernel(place)),
  }));
  return pool.triangulate(flatten(paths).polygons, {}, control);
}

export function clearanceWords({ least, distance, complete }: Clearance): string {
  const gap = heightWords(+Math.abs(least).toFixed(2));
  const where = least < 0 ? `runs **${gap} under the ground**` : `clears the ground by **${gap}**`;
  return `${where} at its lowest, ${lengthWords(+distance.toFixed(2))} from the start${complete ? '' : ', as far as there is data'}`;
}
