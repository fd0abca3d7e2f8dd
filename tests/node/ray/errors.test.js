import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, intersectBox, intersectTriangle, Mesh, memoryUsage } from 'raystroke';
import { assertFails } from '../../support/assertions.js';

await init();

const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const box = { min: [0, 0, 0], max: [1, 1, 1] };
const ray = { origin: [0.25, 0.25, 2], direction: [0, 0, -1] };
const flatRay = [...ray.origin, ...ray.direction];
const mesh = new Mesh(corners);
const set = new BoxSet([box]);
const manyRays = (Type, at, value) =>
  Type.from({ length: 60_000 }, (_, each) => (each === at ? value : flatRay[each % 6]));

const mistakes = [
  [
    () => intersectTriangle(ray, [0, 0, 0], [1, Number.NaN, 0], [0, 1, 0]),
    /^intersectTriangle: b\[1\] is NaN/,
  ],
  [() => intersectTriangle(null), /^intersectTriangle: ray is null/],
  [() => intersectBox({ ...ray, direction: [0, 0, 0] }, box), /^intersectBox: ray.direction is zero/],
  [() => intersectBox(ray, { min: [0, 2, 0], max: [1, 1, 1] }), /box.min\[1\] is above box.max/],
  [() => intersectBox(ray, { min: [0, 0], max: [1, 1] }), /box.min is 2D; expected 3D/],
  [() => new Mesh(), /^Mesh: positions is undefined/],
  [() => new Mesh(corners.slice(3)), /positions has 6 items, not a multiple of 9/],
  [() => new Mesh(corners.with(4, Infinity)), /positions\[4\] is infinite/],
  [() => new Mesh(corners.with(4, '1')), /positions\[4\] is "1", not a number/],
  [() => new Mesh(corners, [0, 1]), /indices has 2 items, not a multiple of 3/],
  [() => new Mesh(corners, [0, 1, 3]), /indices\[2\] is out of range/],
  [() => new Mesh(corners, [0, -1, 2]), /indices\[1\] is -1/],
  [() => new Mesh(corners, [0, 1.5, 2]), /indices\[1\] is 1.5/],
  [() => mesh.raycast(ray, { side: 'top' }), /^raycast: side is "top"; expected one of both, front, back/],
  [() => mesh.raycast({ ...ray, far: Number.NaN }), /far is NaN/],
  [() => mesh.raycast({ ...ray, near: '1' }), /near is "1"/],
  [() => mesh.raycastAll({ ...ray, direction: [0, -0, 0] }), /^raycastAll: ray.direction is zero/],
  [() => mesh.raycastMany([1, 2, 3, 4]), /^raycastMany: rays has 4 items, not a multiple of 6/],
  [() => mesh.raycastMany(manyRays(Float32Array, 50_000, Number.NaN)), /rays\[50000\] is NaN/],
  [() => mesh.raycastMany(manyRays(Array, 50_000, null)), /rays\[50000\] is null/],
  [
    () => mesh.occludedMany(manyRays(Float64Array, 50_003, 0)),
    /^occludedMany: rays\[50001\] starts a direction that is zero/,
  ],
  [() => mesh.raycastMany(flatRay, { out: mesh.raycastMany([]) }), /out has room for 0 results/],
  [() => mesh.raycastMany(flatRay, { out: { t: [], index: [] } }), /out must hold a Float64Array/],
  [() => mesh.heightAt(0, Number.NaN, { up: 'y' }), /^heightAt: z is NaN/],
  [() => mesh.heightAt(0, 0, { up: 'x' }), /up is "x"/],
  [() => mesh.closestPoint([0, 0]), /^closestPoint: point is 2D/],
  [() => mesh.contains({ x: 0, y: 1e31, z: 0 }), /^contains: point.y is 1e\+31, beyond 1e30/],
  [() => mesh.refit([...corners, 0, 0, 0]), /^refit: positions differs in length/],
  [() => mesh.refit([0, 0, 1, 1, 0, 1, 0, 1, Number.NaN]), /^refit: positions\[8\] is NaN/],
  [
    () => new BoxSet([box, { min: [0, 3, 0], max: [1, 1, 1] }]),
    /^BoxSet: boxes\[1\].min\[1\] is a min above its max/,
  ],
  [() => new BoxSet([box, { min: [0, 0], max: [1, 1] }]), /boxes\[1\].min is 2D; expected 3D/],
  [() => new BoxSet([box, undefined]), /boxes\[1\] is undefined/],
  [() => new BoxSet([0, 0, 1, 1]), /boxes has 4 items, not a multiple of 6/],
  [() => new BoxSet([], { dimensions: 4 }), /dimensions is 4/],
  [() => set.refit([box, box]), /^refit: boxes differs in length/],
  [() => set.refit([0, 0, 5, 1, 1, 4]), /boxes\[2\] is a min above its max/],
  [() => set.raycast({ origin: [0, 0], direction: [1, 0] }), /ray.origin is 2D; expected 3D/],
  [() => mesh.raycast.call(undefined, ray), /without its object/],
  [() => mesh.closestPoint.call(set, [0, 0, 0]), /without its object/],
  [() => set.refit.call(mesh, [box]), /without its object/],
  [() => mesh.raycast.call(set, ray), /without its object/],
];

test('each mistake is named, leaks nothing, and leaves the objects as they were', () => {
  const before = memoryUsage().liveBytes;
  for (const [call, message] of mistakes) {
    assertFails(call, 'invalid-input', message);
    assert.deepEqual([mesh.raycast(ray).t, set.raycast(ray).tEnter], [2, 1]);
  }
  assert.equal(memoryUsage().liveBytes, before);
});

test('oversized input is refused before it is read', () => {
  assertFails(() => new Mesh({ length: 9 * 40e6 }), 'limit-exceeded', /positions/);
  assertFails(() => new BoxSet({ length: 6 * 40e6 }), 'limit-exceeded', /boxes/);
  assertFails(() => mesh.raycastMany({ length: 6 * 60e6 }), 'limit-exceeded', /rays/);
});

test('a disposed object frees its memory and says so', () => {
  const before = memoryUsage().liveBytes;
  for (const world of [new Mesh(corners), new BoxSet([box])]) {
    world[Symbol.dispose]();
    world.dispose();
    assertFails(() => world.raycast(ray), 'disposed', /^raycast: this object was disposed/);
    assertFails(() => world.raycastMany(flatRay), 'disposed', /^raycastMany/);
    assertFails(() => world.refit([]), 'disposed', /^refit/);
  }
  assert.equal(memoryUsage().liveBytes, before);
});
