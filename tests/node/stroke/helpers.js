import assert from 'node:assert/strict';
import { trianglesOf, twiceArea } from '../../support/triangles.js';

export const overlaps = ['allow', 'once-per-line', 'once'];

/** Points written as in SVG: '0,0 10,0'. */
export const points = (text) => text.split(' ').map((point) => point.split(',').map(Number));

/** Finite positions, indices in range, attributes of the right length and counter-clockwise winding. */
export function assertWellFormed(result) {
  const count = result.positions.length / 2;
  assert.ok(result.positions.every(Number.isFinite), 'positions are finite');
  assert.ok(
    result.indices.every((index) => index < count),
    'indices are in range',
  );
  assert.equal(result.indices.length % 3, 0);
  for (const [name, size] of Object.entries({ z: 1, colors: 4, distances: 1, normals: 2 })) {
    if (result[name]) assert.equal(result[name].length, size * count, `length of ${name}`);
  }
  const reach = result.positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  for (const { corners } of trianglesOf({ ...result, origin: [0, 0] })) {
    assert.ok(twiceArea(...corners) >= -1e-6 * reach * reach, 'triangles wind counter-clockwise');
  }
  return result;
}
