import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Mesh, memoryUsage } from 'raystroke';
import { SceneIndex } from 'raystroke/three';
import * as three from 'three';
import { assertClose, assertFails } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';

await init();

const material = (side) => new three.MeshBasicMaterial({ side });
const knot = () => new three.TorusKnotGeometry(1, 0.4, 48, 8);
const vectorFrom = (random, reach) =>
  new three.Vector3(random(-reach, reach), random(-reach, reach), random(-reach, reach));
const placement = (random) =>
  new three.Matrix4()
    .makeRotationFromEuler(new three.Euler().setFromVector3(vectorFrom(random, 3)))
    .scale(new three.Vector3(0.5, 0.7, random(0.3, 1)))
    .setPosition(vectorFrom(random, 1));

function interleaved(geometry) {
  const { array, count } = geometry.attributes.position;
  const spaced = new Float32Array(5 * count).map((_, at) =>
    at % 5 < 2 ? 99 : array[3 * Math.floor(at / 5) + (at % 5) - 2],
  );
  return geometry.setAttribute(
    'position',
    new three.InterleavedBufferAttribute(new three.InterleavedBuffer(spaced, 5), 3, 2),
  );
}

function partlyDrawn(geometry) {
  geometry.setDrawRange(300, 900);
  return geometry;
}

function quantised(geometry) {
  const numbers = Int16Array.from(geometry.attributes.position.array, (value) => value * 16000);
  return geometry.setAttribute('position', new three.BufferAttribute(numbers, 3, true));
}

function turnVertices({ geometry }) {
  geometry.rotateX(1);
}

function instanced(random) {
  const mesh = new three.InstancedMesh(knot(), material(three.FrontSide), 5);
  for (let slot = 0; slot < 5; slot++) mesh.setMatrixAt(slot, placement(random));
  return mesh;
}

function batched(random) {
  const mesh = new three.BatchedMesh(9, 5000, 9000, material(three.FrontSide));
  const ids = [knot(), new three.BoxGeometry()].map((geometry) => mesh.addGeometry(geometry));
  for (let slot = 0; slot < 6; slot++) mesh.setMatrixAt(mesh.addInstance(ids[slot % 2]), placement(random));
  return mesh;
}

function morphed() {
  const geometry = knot();
  geometry.morphAttributes.position = [knot().rotateY(1).attributes.position];
  return new three.Mesh(geometry, material(three.FrontSide));
}

function skinned() {
  const geometry = knot();
  const { position } = geometry.attributes;
  const weights = Array.from({ length: position.count }, (_, at) => 0.5 + position.getX(at) / 5);
  geometry.setAttribute(
    'skinIndex',
    new three.Uint16BufferAttribute(
      weights.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new three.Float32BufferAttribute(
      weights.flatMap((weight) => [weight, 1 - weight, 0, 0]),
      4,
    ),
  );
  const mesh = new three.SkinnedMesh(geometry, material(three.FrontSide));
  const bones = [new three.Bone(), new three.Bone()];
  mesh.add(bones[0].add(bones[1])).bind(new three.Skeleton(bones));
  return mesh;
}

/** How to make each kind, and how it changes halfway. */
const kinds = {
  'front faces': [() => new three.Mesh(knot(), material(three.FrontSide)), turnVertices],
  'back faces': [
    () => new three.Mesh(knot(), material(three.BackSide)),
    (mesh) => {
      mesh.geometry = new three.SphereGeometry();
    },
  ],
  'no index': [() => new three.Mesh(knot().toNonIndexed(), material(three.DoubleSide)), turnVertices],
  interleaved: [() => new three.Mesh(interleaved(knot()), material(three.DoubleSide)), turnVertices],
  quantised: [() => new three.Mesh(quantised(knot()), material(three.DoubleSide)), turnVertices],
  'a draw range': [
    () => new three.Mesh(partlyDrawn(knot()), material(three.FrontSide)),
    (mesh) => mesh.geometry.setDrawRange(900, 1200),
  ],
  groups: [
    () => new three.Mesh(new three.BoxGeometry(2, 2, 2, 3, 3, 3), [0, 1, 2, 2, 1, 0].map(material)),
    (mesh) => mesh.geometry.groups.pop(),
  ],
  instanced: [
    instanced,
    (mesh) => {
      mesh.count = 4;
      mesh.setMatrixAt(1, new three.Matrix4().makeScale(0, 0, 0));
    },
  ],
  batched: [batched, (mesh) => mesh.deleteInstance(1).setVisibleAt(2, false)],
  morphed: [
    morphed,
    (mesh) => {
      mesh.morphTargetInfluences[0] = 0.6;
    },
  ],
  skinned: [skinned, (mesh) => mesh.skeleton.bones[1].rotateZ(0.8)],
};

function assertSame(actual, expected, label) {
  if (typeof expected === 'number') return assertClose(actual, expected, 1e-7, label);
  if (expected.isObject3D) return assert.equal(actual, expected);
  assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), label);
  for (const key of Object.keys(expected)) assertSame(actual[key], expected[key], `${label}.${key}`);
}

for (const [name, [make, change]] of Object.entries(kinds)) {
  test(`a SceneIndex gives the intersections of three's Raycaster: ${name}`, () => {
    const random = seeded(1);
    const object = make(random);
    const root = new three.Group().add(object);
    const before = memoryUsage().liveBytes;
    const index = new SceneIndex(root);
    let hits = 0;
    for (let round = 0; round < 200; round++) {
      if (round === 100) change(object);
      object.position.copy(vectorFrom(random, 0.5));
      object.rotation.setFromVector3(vectorFrom(random, 3));
      object.scale.set(random(0.5, 2), random(0.5, 2), round % 2 ? 1 : -1.5);
      index.update();
      // three's own bounds go stale.
      object.computeBoundingSphere?.();
      const origin = vectorFrom(random, 4);
      const range = round % 3 ? [] : [2, 5];
      const raycaster = new three.Raycaster(origin, vectorFrom(random, 1).sub(origin).normalize(), ...range);
      const expected = raycaster.intersectObject(root);
      assertSame(index.intersect(raycaster), expected, `ray ${round}`);
      assertSame(
        index.intersect(raycaster, { firstOnly: true }),
        expected.slice(0, 1),
        `first of ray ${round}`,
      );
      hits += expected.length;
    }
    assert.ok(hits > 30, `only ${hits} hits`);
    index.dispose();
    assert.equal(memoryUsage().liveBytes, before);
    assertFails(() => index.update(), 'disposed', /disposed/);
  });
}

test('a SceneIndex follows layers and removals, and names the objects of its scene', () => {
  const geometry = new three.BoxGeometry();
  const [near, far] = [0, -3].map((z) => new three.Mesh(geometry).translateZ(z));
  const root = new three.Group().add(near, far);
  const index = new SceneIndex(root);
  const raycaster = new three.Raycaster(new three.Vector3(0.1, 0.2, 5), new three.Vector3(0, 0, -1));
  const first = () => index.intersect(raycaster, { firstOnly: true })[0]?.object;
  const sweep = (filter) => index.scene.sweep({ center: [0, 0, 5], radius: 1 }, [0, 0, -10], filter);
  assert.equal(first(), near);
  near.layers.set(3);
  index.update();
  assert.equal(first(), far);
  assert.equal(index.objectOf(sweep().object).object, near);
  assert.equal(index.objectOf(sweep({ mask: 1 }).object).object, far);
  root.remove(far);
  index.update();
  assert.equal(first(), undefined);
  assertFails(() => new SceneIndex({}), 'invalid-input', /Object3D/);
  index.dispose();
});

test('a Mesh reads interleaved and quantised attributes as three does', () => {
  const random = seeded(2);
  for (const geometry of [knot(), interleaved(knot()), quantised(knot())]) {
    const mesh = new Mesh(geometry.attributes.position, geometry.index);
    mesh.refit(geometry.rotateX(1).attributes.position);
    let hits = 0;
    for (let round = 0; round < 30; round++) {
      const origin = vectorFrom(random, 4);
      const raycaster = new three.Raycaster(origin, vectorFrom(random, 1).sub(origin).normalize());
      const expected = raycaster.intersectObject(new three.Mesh(geometry, material(three.DoubleSide)));
      assertClose(
        mesh.raycastAll(raycaster.ray).map(({ t }) => t),
        expected.map(({ distance }) => distance),
      );
      hits += expected.length;
    }
    assert.ok(hits > 10);
    mesh.dispose();
  }
  assertFails(() => new Mesh(knot().attributes.uv), 'invalid-input', /itemSize is 2/);
});
