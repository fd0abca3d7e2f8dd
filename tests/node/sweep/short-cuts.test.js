import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Mesh, sweep } from 'raystroke';
import { init as initExplain, record } from 'raystroke/explain';
import { seeded } from '../../support/random.js';

await Promise.all([init(), initExplain()]);

// The recording module leaves the short cuts out.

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

/** Boxes and triangles on or near a lattice, with faces and edges that are often parallel or nearly so. */
function awkwardParts(random, round) {
  const [scale, offset] = [
    [1, 0],
    [1e-60, 0],
    [1e20, 0],
    [1, 2e7],
    [0.1, 0],
  ][round % 5];
  const jitter = [0, 1, 1, 1e-4, 1e-6, 1e-9, 1e-13][round % 7];
  const whole = (low, high) => Math.floor(random(low, high + 1)) + jitter * random();
  const vector = (low, high) => [0, 1, 2].map(() => whole(low, high) * scale);
  const point = () => vector(-3, 3).map((value) => value + offset);
  const rotation = () => [
    round % 3 ? whole(-1, 1) : 0,
    round % 3 ? whole(-1, 1) : 0,
    whole(-1, 1),
    whole(1, 2),
  ];
  const motion = () => vector(-5, 5).map((value) => value * [1, 1, 1, 1e5][round % 4]);
  return { point, motion, box: () => ({ center: point(), halfExtents: vector(0, 2), rotation: rotation() }) };
}

test('the axes that float32 leaves give the very answers of all fifteen', () => {
  const random = seeded(2);
  let hits = 0;
  for (let round = 0; round < 20_000; round++) {
    const { box, motion } = awkwardParts(random, round);
    const call = [box(), motion(), box()];
    const hit = sweep(...call);
    assert.deepEqual(hit, record(() => sweep(...call)).result, JSON.stringify(call));
    hits += hit?.status === 'hit';
  }
  assert.ok(hits > 1500, `${hits} hits`);
});

test('the same holds for a box and triangles', () => {
  const random = seeded(3);
  let hits = 0;
  for (let round = 0; round < 700; round++) {
    const { box, motion, point } = awkwardParts(random, round);
    const corners = Array.from({ length: 6 }, point).flat();
    const shape = box();
    const moves = Array.from({ length: 30 }, () => [0, 0, 0, ...motion()]).flat();
    const sweepAll = () => {
      const mesh = new Mesh(corners);
      const found = mesh.sweepMany(shape, moves);
      mesh.dispose();
      return found;
    };
    const found = sweepAll();
    assert.deepEqual(found, record(sweepAll).result, `round ${round}`);
    hits += found.t.filter((time) => time > 0 && time <= 1).length;
  }
  assert.ok(hits > 1500, `${hits} hits`);
});
