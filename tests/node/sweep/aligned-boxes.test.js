import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, sweep } from 'raystroke';
import { init as initExplain, record } from 'raystroke/explain';
import { seeded } from '../../support/random.js';

await Promise.all([init(), initExplain()]);

// The recording module leaves the short cut out.
test('the short cut for two aligned boxes gives the very answers of the general search', () => {
  const random = seeded(1);
  let hits = 0;
  for (let round = 0; round < 30_000; round++) {
    const [scale, offset] = [
      [1, 0],
      [1e-6, 0],
      [1e6, 0],
      [1, 2e7],
      [0.1, 0],
    ][round % 5];
    const jitter = [0, 0, 1, 1, 1e-11, 1e-13, 1e-9][round % 7];
    const number = (low, high) => (Math.floor(random(low, high + 1)) + jitter * random()) * scale;
    const vector = (low, high) => Array.from({ length: 2 + (round % 2) }, () => number(low, high));
    const box = () => {
      const min = vector(-3, 2).map((value) => value + offset);
      return { min, max: vector(0, 3).map((size, axis) => min[axis] + size) };
    };
    const call = [box(), vector(-4, 4), box(), round % 3 ? vector(-1, 1) : undefined];
    const hit = sweep(...call);
    assert.deepEqual(hit, record(() => sweep(...call)).result, JSON.stringify(call));
    hits += hit?.status === 'hit';
  }
  assert.ok(hits > 3000, `${hits} hits`);
});
