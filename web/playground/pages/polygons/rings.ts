// One ring through the kernel, for the figures that look at its first pass.

import { fromRings, toRings, union, type Vec2 } from 'raystroke';
import { record } from 'raystroke/explain';
import { js } from '../../kit.js';
import { bandsOf } from './faces.js';
import { replay } from './replay.js';

export function sweepRing(ring: Vec2[]) {
  const { result, steps } = record(() => union(fromRings([[ring]])));
  const [[pass]] = replay(steps);
  return { pass, bands: bandsOf(pass.moments), polygons: toRings(result) };
}

export const testOf = (ring: Vec2[], polygons: Vec2[][][]) => js`
  const ring = ${ring};
  assert.deepEqual(toRings(union(fromRings([[ring]]))), ${polygons});`;
