// Run by memory.test.js under a memory cap. Each job grows in small steps, so that it fails at many different points.

import assert from 'node:assert/strict';
import { BoxSet, buffer, Mesh, memoryUsage, offset, stroke, Terrain, triangulate } from 'raystroke';
import { buffer as geoBuffer } from 'raystroke/geo';
import { flatten, track } from '../../support/lines.js';
import { calls } from './calls.js';

const { coords } = flatten([track(1_200_000)]);
const line = (size) => ({ coords: coords.subarray(0, 2 * size) });
const jobs = {
  stroke: (size) => stroke(line(size), { width: 12, join: 'round', dash: [3, 1] }),
  once: (size) => stroke(line(size), { width: 12, overlap: 'once', attributes: ['distances'] }),
  buffer: (size) => buffer(line(size), 6),
  offset: (size) => offset(line(size), 6),
  triangulate: (size) =>
    triangulate({
      ...line(size),
      ringOffsets: Uint32Array.of(0, size),
      polygonOffsets: Uint32Array.of(0, 1),
    }),
  geoBuffer: (size) =>
    geoBuffer({ type: 'LineString', coordinates: track(size).map(([x, y]) => [x / 1e5, y / 1e5]) }, 0.006),
  Mesh: (size) => new Mesh(coords.subarray(0, 9 * (size >> 2))).dispose(),
  BoxSet: (size) => new BoxSet(new Float64Array(6 * size)).dispose(),
  Terrain: (size) => new Terrain({ heights: new Float32Array(16 * size), columns: 16, rows: size }).dispose(),
};

const answers = () => structuredClone(Object.values(calls).map(([call, parameters]) => call(...parameters)));
const expected = answers();
const { liveBytes } = memoryUsage();
for (const [name, job] of Object.entries(jobs)) {
  let failures = 0;
  for (let size = 5000; failures < 4; size = Math.round(size * 1.4)) {
    assert.ok(size < 1_200_000, `${name} never ran out`);
    try {
      job(size);
    } catch (error) {
      assert.equal(error.code, 'out-of-memory', `${name}: ${error.stack}`);
      failures++;
    }
    assert.ok(memoryUsage().liveBytes < liveBytes + 256, `${name} leaked at size ${size}`);
  }
  assert.deepEqual(answers(), expected);
}
console.log('survived');
