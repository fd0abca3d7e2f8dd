// Pushing a shape out of an overlap never carries it across a surface.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, Mesh, Terrain } from 'raystroke';
import { assertClose } from '../../support/assertions.js';
import { pick, seeded, seeds } from '../../support/random.js';
import { moved, plus, randomVector, shapesOf } from './scenes.js';

await init();

/** A wide slab from `low` to `high` along one axis. */
function slab(axis, low, high, dimensions = 3) {
  const corner = (value, wide) => Array.from({ length: dimensions }, (_, at) => (at === axis ? value : wide));
  return { min: corner(low, -50), max: corner(high, 50) };
}

/** Two triangles across one axis. */
function wall(axis, place) {
  const corner = (u, v) => [0, 1, 2].map((at) => (at === axis ? place : at === (axis + 1) % 3 ? u : v));
  return [
    corner(-50, -50),
    corner(50, -50),
    corner(50, 50),
    corner(-50, -50),
    corner(50, 50),
    corner(-50, 50),
  ].flat();
}

const person = { start: [0, 0.3, 0], end: [0, 1.5, 0], radius: 0.3 };

test('under a low ceiling, or in a closing door, a shape stays where it is and is crushed', () => {
  const squeezes = [
    [new BoxSet([slab(1, -0.2, 0), slab(1, 1.799, 2)]), person],
    [new Mesh([...wall(1, 0), ...wall(1, 1.799)]), person],
    [
      new BoxSet([slab(1, -0.2, 0, 2), slab(1, 1.799, 2, 2)]),
      { start: [0, 0.3], end: [0, 1.5], radius: 0.3 },
    ],
    [new BoxSet([slab(1, -0.2, 0), slab(0, -0.4, -0.3), slab(0, 0.299, 0.4)]), person],
    [new Mesh([...wall(1, 0), ...wall(0, -0.3), ...wall(0, 0.299)]), person],
  ];
  for (const [world, shape] of squeezes) {
    const still = shape.start.map(() => 0);
    for (const step of [still, still.map((_, axis) => (axis === 1 ? -0.1 : 0))]) {
      const { displacement, crushed, hits } = world.slide(shape, step);
      assert.deepEqual([displacement, crushed, hits[0].status], [still, true, 'overlap']);
    }
    assertClose(world.sweep(shape, still).depth, 0.001);
  }
});

test('with a millimetre to spare it is pushed free, and the result has no `crushed`', () => {
  const result = new BoxSet([slab(1, -0.2, 0.001), slab(1, 1.802, 2)]).slide(person, [1, 0, 0]);
  assertClose(result.displacement, [1, 0.001, 0]);
  assert.deepEqual(Object.keys(result), ['displacement', 'hits']);
});

test('a ball that is pressed into a groove rises out of it', () => {
  const groove = new Terrain({
    heights: [40, 0, 40, 40, 0, 40],
    columns: 3,
    rows: 2,
    origin: [-10, -10],
    spacing: [10, 20],
  });
  const slopes = [-10, 10].flatMap((x) => [0, -9, 0, 0, 9, 0, x, 0, 40]);
  for (const world of [groove, new Mesh(slopes)]) {
    const { displacement, crushed } = world.slide({ center: [0, 0, 4], radius: 1 }, [0, 0, 0]);
    assertClose(displacement, [0, 0, Math.sqrt(17) - 4], 1e-6);
    assert.equal(crushed, undefined);
  }
});

test('a shape that starts in overlap between walls never changes sides, and ends free unless it is crushed', () => {
  const outcomes = { crushed: 0, freed: 0 };
  for (const seed of seeds(300)) {
    const random = seeded(seed);
    const dimensions = seed % 3 === 0 ? 2 : 3;
    const shape = pick(random, shapesOf(random, 1, dimensions).slice(0, 4));
    const room = Array.from({ length: dimensions }, () => [-random(0.05, 1.8), random(0.05, 1.8)]);
    const thickness = pick(random, [0.001, 0.2, 3]);
    const world =
      seed % 3 === 1
        ? new Mesh(room.flatMap((ends, axis) => ends.flatMap((place) => wall(axis, place))))
        : new BoxSet(
            room.flatMap(([low, high], axis) => [
              slab(axis, low - thickness, low, dimensions),
              slab(axis, high, high + thickness, dimensions),
            ]),
          );
    let center = room.map(() => 0);
    for (let step = 0; step < 3; step++) {
      const { displacement, crushed } = world.slide(
        moved(shape, center),
        randomVector(random, 3, dimensions),
      );
      center = plus(center, displacement);
      assert.ok(
        room.every(([low, high], axis) => low < center[axis] && center[axis] < high),
        `seed ${seed}`,
      );
      assert.equal(world.overlapping(moved(shape, center)).length > 0, crushed === true, `seed ${seed}`);
      outcomes[crushed ? 'crushed' : 'freed']++;
    }
    world.dispose();
  }
  assert.ok(outcomes.crushed > 100 && outcomes.freed > 100);
});
