import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, Mesh, memoryUsage, penetration, sweep } from 'raystroke';
import { assertClose, assertFails } from '../../support/assertions.js';

await init();

const ball = { center: [0, 0, 0], radius: 1 };
const disc = { center: [0, 0], radius: 1 };
const still = [0, 0, 0];
const box = { center: still, halfExtents: [1, 1, 1] };

const badShapes = [
  [{ center: still, radius: -1 }, '.radius is negative'],
  [{ start: still, end: [1, 0, 0], radius: -1e-9 }, '.radius is negative'],
  [{ center: still }, '.radius is undefined'],
  [{ center: still, halfExtents: [1, -1, 1] }, '.halfExtents is negative'],
  [{ min: [0, 2, 0], max: [1, 1, 1] }, '.min is above max'],
  [{ min: still }, '.max is undefined'],
  [{ vertices: [] }, '.vertices is empty'],
  [{ vertices: 'abc' }, '.vertices is "abc"'],
  [{ vertices: [still, [1, NaN, 0]] }, '.vertices[1][1] is NaN'],
  [{ vertices: [still, [1, 0]] }, '.vertices[1] is 2D, but the rest is 3D'],
  [{ ...box, rotation: [0, 0, 0, 0] }, '.rotation is a zero quaternion'],
  [{ ...box, rotation: [0, 0, 1] }, '.rotation is an array; expected the four numbers'],
  [{ ...box, rotation: [0, 0, Infinity, 1] }, '.rotation[2] is Infinity'],
  [{ ...box, rotation: 0.5 }, '.rotation is 2D, but the rest is 3D'],
  [{ center: [0, 0, 1e31], radius: 1 }, '.center[2] is 1e+31, beyond 1e30'],
  [null, ' is null; expected a shape'],
  [{}, ' is an object; expected a shape'],
];

const starting = (text) => new RegExp(`^${text.replace(/[.[\]+]/g, '\\$&')}`);

test('a bad shape is named, in every call, and leaves no memory behind', () => {
  const mesh = new Mesh([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const before = memoryUsage().liveBytes;
  for (const [shape, problem] of badShapes) {
    const calls = {
      'sweep: a': () => sweep(shape, still, ball),
      'sweep: b': () => sweep(ball, still, shape),
      'penetration: b': () => penetration(ball, shape),
      'sweep: shape': () => mesh.sweep(shape, still),
      'sweepMany: shape': () => mesh.sweepMany(shape, []),
      'slide: shape': () => mesh.slide(shape, still),
      'overlapping: shape': () => mesh.overlapping(shape),
    };
    for (const [name, call] of Object.entries(calls))
      assertFails(call, 'invalid-input', starting(name + problem));
  }
  assert.equal(mesh.slide({ vertices: [[0, 0, 1]] }, [0, 0, -2]).hits.length, 1);
  assert.equal(memoryUsage().liveBytes, before);
});

test('mixed 2D and 3D input and bad motions are named', () => {
  const tiles = new BoxSet([0, 0, 1, 1], { dimensions: 2 });
  const calls = {
    'sweep: b.center is 2D': () => sweep(ball, still, disc),
    'sweep: motionA is 2D': () => sweep(ball, [1, 0], ball),
    'sweep: motionA is undefined': () => sweep(ball, undefined, ball),
    'sweep: motionB.spin is 3D': () => sweep(disc, [1, 0], disc, { translation: [0, 0], spin: still }),
    'sweep: motionA.spin is 1': () => sweep(box, { translation: still, spin: 1 }, ball),
    'penetration: b.center is 3D': () => penetration(disc, ball),
    'sweep: shape.center is 3D': () => tiles.sweep(ball, still),
    'slide: displacement[1] is NaN': () => tiles.slide(disc, [0, NaN]),
    'sweepMany: moves has 6 items': () => tiles.sweepMany(disc, [...still, ...still]),
    'sweepMany: moves[6] is NaN': () => tiles.sweepMany(disc, [0, 0, 1, 1, 0, 0, NaN, 1]),
    'sweepMany: out has room for 0': () =>
      tiles.sweepMany(disc, [0, 0, 1, 1], { out: { t: new Float64Array(), index: new Int32Array() } }),
  };
  for (const [message, call] of Object.entries(calls)) assertFails(call, 'invalid-input', starting(message));
  assertFails(
    () => sweep(box, { translation: still, spin: [0, 1e5, 0] }, ball),
    'limit-exceeded',
    /motionA has a spin/,
  );
  tiles.dispose();
  assertFails(() => tiles.slide(disc, [1, 0]), 'disposed', /^slide/);
});

test('vectors and quaternions may be objects, as three.js has them', () => {
  const vector = (x, y, z) => ({ x, y, z });
  const diamond = {
    center: vector(0, 0, 0),
    halfExtents: vector(1, 1, 1),
    rotation: { x: 0, y: 0, z: 3 * (Math.SQRT2 - 1), w: 3 },
  };
  const hit = sweep(diamond, vector(10, 0, 0), { min: vector(5, -9, -9), max: vector(6, 9, 9) });
  assertClose(hit.time, (5 - Math.SQRT2) / 10);
});
