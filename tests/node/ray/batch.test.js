import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Mesh } from 'raystroke';
import { TorusKnotGeometry } from 'three';
import { boundsOf, cameraRays, scatteredRays } from '../../support/dragon.js';

await init();

const { attributes, index } = new TorusKnotGeometry(1, 0.3, 300, 40);
const mesh = new Mesh(attributes.position.array, index.array);
const bounds = boundsOf(attributes.position.array);

function oneByOne(rays, { side, ...range } = {}) {
  const hits = Array.from({ length: rays.length / 6 }, (_, ray) =>
    mesh.raycast(
      { origin: rays.slice(6 * ray, 6 * ray + 3), direction: rays.slice(6 * ray + 3, 6 * ray + 6), ...range },
      { side },
    ),
  );
  return {
    t: Float64Array.from(hits, (hit) => hit?.t ?? Infinity),
    index: Int32Array.from(hits, (hit) => hit?.triangle ?? -1),
  };
}

test('a batch gives what single calls give, in every form and with every option', () => {
  for (const rays of [cameraRays(bounds, 301), scatteredRays(bounds, 9001)]) {
    const cases = [
      [rays],
      [Float32Array.from(rays), { side: 'back' }],
      [[...rays], { near: 2, far: 5.5, side: 'front' }],
    ];
    for (const [form, options] of cases) {
      const expected = oneByOne(form, options);
      assert.ok(expected.t.filter(Number.isFinite).length > 1000);
      assert.deepEqual(mesh.raycastMany(form, options), expected);
      assert.deepEqual(mesh.occludedMany(form, options), Uint8Array.from(expected.t, Number.isFinite));
    }
  }
});

test('`out` is written into, and may be longer than is needed', () => {
  const out = mesh.raycastMany(scatteredRays(bounds, 100));
  const rays = scatteredRays(bounds, 100, 2);
  assert.equal(mesh.raycastMany(rays, { out }), out);
  assert.deepEqual(out, oneByOne(rays));
  const fewer = mesh.raycastMany(rays.subarray(60, 120), { out });
  assert.deepEqual(fewer, oneByOne(rays.subarray(60, 120)));
  assert.equal(fewer.t.buffer, out.t.buffer);
});

test('inputs are copied and left unchanged', () => {
  const positions = Float64Array.of(0, 0, 0.1, 1, 0, 0.1, 0, 1, 0.1);
  const indices = Uint32Array.of(2, 0, 1);
  const copy = new Mesh(positions, indices);
  assert.deepEqual(
    [[...positions], [...indices]],
    [
      [0, 0, 0.1, 1, 0, 0.1, 0, 1, 0.1],
      [2, 0, 1],
    ],
  );
  positions.fill(7);
  indices.fill(0);
  assert.equal(copy.heightAt(0.2, 0.2), 0.1);
});
