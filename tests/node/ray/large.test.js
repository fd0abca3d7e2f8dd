import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, Mesh, memoryUsage } from 'raystroke';
import { IcosahedronGeometry, TorusKnotGeometry } from 'three';
import { assertClose } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';

await init();

/** A closed, bumpy ball of 20,480 separate triangles. A vertex's radius depends only on where it is. */
function ball(Type, scale, offset) {
  const unit = new IcosahedronGeometry(1, 31).attributes.position.array.map(
    (value) => Math.round(value * 4096) / 4096,
  );
  const radius = (at) => 1 + 0.2 * Math.sin(7 * unit[at] + 3 * unit[at + 1]) * Math.cos(5 * unit[at + 2]);
  return Type.from(unit, (value, at) => offset + scale * value * radius(at - (at % 3)));
}

const placements = [
  [Float32Array, 1e-7, 0],
  [Float32Array, 1e5, 0],
  [Float64Array, 1, 0],
  [Float64Array, 1, 1e6],
  [Float64Array, 1, 2e7],
];

for (const [Type, scale, offset] of placements) {
  test(`no ray at a vertex or an edge escapes: ${Type.name}, scale ${scale}, offset ${offset}`, () => {
    const random = seeded(3);
    const positions = ball(Type, scale, offset);
    const rays = new Float64Array(6 * 200_000);
    for (let at = 0; at < rays.length; at += 6) {
      const first = 9 * Math.floor(random(0, positions.length / 9));
      const corner = Math.floor(random(0, 3));
      const along = at % 12 === 0 ? 0 : random();
      for (let axis = 0; axis < 3; axis++) {
        const from = positions[first + 3 * corner + axis];
        const to = positions[first + 3 * ((corner + 1) % 3) + axis];
        rays[at + axis] = offset + scale * random(-0.1, 0.1);
        rays[at + 3 + axis] = from + along * (to - from) - rays[at + axis];
      }
    }
    const mesh = new Mesh(positions);
    assert.equal(mesh.raycastMany(rays).t.filter((t) => !(Math.abs(t - 1) < 1e-6)).length, 0);
    mesh.dispose();
  });
}

test('a mesh holds at most 100 bytes a triangle, in every form of input', () => {
  const { attributes, index } = new TorusKnotGeometry(1, 0.3, 400, 50);
  const floats = attributes.position.array;
  const doubles = Float64Array.from(floats, (value) => value / 3 + 2e7);
  const forms = {
    'indexed floats': [floats, index.array],
    'indexed doubles': [doubles, index.array],
    'a part of a shared buffer': [doubles, index.array.subarray(0, 30_000)],
    'separate floats': [ball(Float32Array, 1, 0)],
    'separate doubles': [ball(Float64Array, 1, 0)],
    'separate doubles, indexed in order': [
      ball(Float64Array, 1, 0),
      Uint32Array.from({ length: 61_440 }, (_, at) => at),
    ],
  };
  for (const [name, [positions, indices]] of Object.entries(forms)) {
    const before = memoryUsage().liveBytes;
    const mesh = new Mesh(positions, indices);
    const bytes = (memoryUsage().liveBytes - before) / (indices ? indices.length / 3 : positions.length / 9);
    assert.ok(bytes > 36 && bytes <= 100, `${name}: ${bytes} bytes`);
    mesh.dispose();
    assert.equal(memoryUsage().liveBytes, before);
  }
});

test('300,000 identical triangles, boxes or points', () => {
  const count = 300_000;
  const repeated = (numbers) =>
    new Float32Array(count * numbers.length).map((_, at) => numbers[at % numbers.length]);
  const ray = { origin: [0.25, 0.25, 2], direction: [0, 0, -1] };
  const mesh = new Mesh(repeated([0, 0, 0, 1, 0, 0, 0, 1, 0]));
  assert.deepEqual(
    [mesh.raycast(ray).t, mesh.raycast(ray).triangle, mesh.raycastAll(ray).length],
    [2, 0, count],
  );
  assert.deepEqual(mesh.closestPoint(ray.origin), { point: [0.25, 0.25, 0], distance: 2, triangle: 0 });
  mesh.refit(repeated([0.25, 0.25, 1, 0.25, 0.25, 1, 0.25, 0.25, 1]));
  assert.deepEqual([mesh.raycast(ray), mesh.closestPoint(ray.origin).distance], [null, 1]);
  mesh.dispose();
  const set = new BoxSet(repeated([0, 0, 1, 1, 1, 1]));
  assert.deepEqual(set.raycast(ray), { tEnter: 1, tExit: 1, inside: false, normal: [0, 0, 1], index: 0 });
  set.dispose();
});

test('a fan of 100,000 slivers is hit in the right one, from a million sizes away', () => {
  const count = 100_000;
  const rim = (step, radius = 1) => [
    radius * Math.cos((2 * Math.PI * step) / count),
    radius * Math.sin((2 * Math.PI * step) / count),
    0,
  ];
  const mesh = new Mesh(
    Array.from({ length: count }, (_, step) => [0, 0, 0, ...rim(step), ...rim(step + 1)]).flat(),
  );
  for (let step = 0; step < count; step += 997) {
    const origin = [1e6, -7e5, 2e6];
    const hit = mesh.raycast({
      origin,
      direction: rim(step + 0.5, 0.6).map((value, axis) => value - origin[axis]),
    });
    assert.equal(hit.triangle, step);
    assertClose(hit.point, rim(step + 0.5, 0.6), 1e-8);
  }
  assert.equal(mesh.raycastAll({ origin: [0, 0, 1], direction: [0, 0, -1] }).length, 1);
  mesh.dispose();
});
