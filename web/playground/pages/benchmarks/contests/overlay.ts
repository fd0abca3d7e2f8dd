import { union as turfUnion } from '@turf/union';
import { buffer, union } from 'raystroke/geo';
import type { Entry, Result } from '../races.js';
import { sameShape } from './answers.js';
import { judge } from './contest.js';

export function raceOverlay({ roads }: Entry): Result {
  const features = roads.features.filter(({ geometry }) => geometry.type === 'LineString').slice(0, 150);
  const corridors = buffer({ ...roads, features }, 60, { units: 'meters', steps: 4 });
  if (!corridors) throw new Error('The roads have no corridors.');
  return judge({ ours: () => union(corridors), peer: () => turfUnion(corridors), agree: sameShape });
}
