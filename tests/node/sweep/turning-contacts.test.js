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

test('a turning edge that grazes a corner gets a normal that parts the shapes', () => {
  const box = { min: [-2.000000000000025, -3, -2], max: [1.000000000000025, 1, 2] };
  const block = { min: [-6, -6, -6], max: [-2, -2, -2] };
  const motion = { translation: [0, 0, 0], spin: [-8, -8, -8] };
  const { time, normal } = sweep(box, motion, block);
  // They meet after half a turn, which lays the box's z axis along `edge`.
  assert.ok(Math.abs(time - Math.PI / Math.hypot(...motion.spin)) < 1e-6, `${time}`);
  const edge = [2, 2, -1];
  const lean = edge.reduce((sum, part, axis) => sum + part * normal[axis], 0);
  assert.ok(Math.abs(lean) < 1e-5 && normal.every((part) => part > -1e-5), `${normal}`);
});
