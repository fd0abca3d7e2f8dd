// Two files united, intersected or subtracted.

import type { Feature } from 'geojson';
import type { Polygons } from 'raystroke';
import { js, raw } from '../../../kit.js';
import { timedCall } from '../runner.js';
import { type Found, type Job, region, said } from './answer.js';
import { hasPolygons } from './layer.js';

const geoOverlays = {
  union: ['geoUnion', 'union'],
  intersection: ['geoIntersect', 'intersect'],
  difference: ['geoDifference', 'difference'],
} as const;

export async function overlayJob(job: Job, name: keyof typeof geoOverlays): Promise<Found> {
  const { pool, control, sheet, state } = job;
  if (sheet.layers.length < 2 || !sheet.layers.every(hasPolygons))
    return said('Open two files of polygons, together or one after the other, to overlay them.');
  const [a, b] = state.swap && name === 'difference' ? sheet.layers.toReversed() : sheet.layers;
  if (a.geographic !== b.geographic)
    return said(
      'One file is in longitude and latitude and the other in plain x and y, so they cannot be overlaid.',
    );
  const subject = `The ${name}`;
  // These two calls take no options.
  const options = (takesNone: string) => (name === takesNone ? [] : [{}]);
  if (a.geographic) {
    const [pooled, direct] = geoOverlays[name];
    const operands = `{"type":"FeatureCollection","features":[${a.operand},${b.operand}]}`;
    const call = await timedCall<Feature | null>(() =>
      Reflect.apply(pool[pooled], pool, [operands, ...options('difference'), control]),
    );
    return {
      ...(await region(job, subject, { ...call, value: call.value ? [call.value] : [] })),
      check: () => js`assert.deepEqual(geo.${raw(direct)}(${JSON.parse(operands)}), ${call.value});`,
    };
  }
  const call = await timedCall<Polygons>(() =>
    Reflect.apply(pool[name], pool, [a.polygons, b.polygons, ...options('union'), control]),
  );
  return {
    ...(await region(job, subject, call)),
    check: () => js`assert.deepEqual(${raw(name)}(${a.polygons}, ${b.polygons}), ${call.value});`,
  };
}
