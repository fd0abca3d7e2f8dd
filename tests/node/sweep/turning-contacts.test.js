import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, sweep } from 'raystroke';

await init();

test('a turning edge that meets a corner exactly touches at that corner', () => {
  const cube = { min: [-5, -5, -5], max: [-3, -3, -3] };
  const motion = { translation: [1.2156982421875, 0, 0], spin: [-4, -4, -7.2156982421875] };
  const block = { min: [-2.75, -3, -3], max: [-1.25, -1, -1] };
  const world = new BoxSet([...block.min, ...block.max]);
  for (const { point, contacts } of [sweep(cube, motion, block), world.sweep(cube, motion)]) {
    for (const place of [point, ...contacts]) {
      assert.ok(Math.hypot(...place.map((value, axis) => value - block.min[axis])) < 1e-9, `${place}`);
    }
  }
  world.dispose();
});
