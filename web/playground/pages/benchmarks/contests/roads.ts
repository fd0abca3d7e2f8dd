import { buffer as turfBuffer } from '@turf/buffer';
import { buffer } from 'raystroke/geo';
import type { Entry, Result } from '../races.js';
import { sameAreas } from './answers.js';
import { judge } from './contest.js';

export function raceRoads({ roads }: Entry): Result {
  const features = roads.features.filter(({ geometry }) => geometry.type === 'LineString').slice(0, 400);
  const input = { ...roads, features };
  const options = { units: 'meters', steps: 8 } as const;
  return judge({
    ours: () => buffer(input, 30, options)?.features ?? [],
    peer: () => turfBuffer(input, 30, options)?.features ?? [],
    agree: sameAreas,
  });
}
