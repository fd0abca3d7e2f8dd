import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, intersectBox, intersectTriangle, Mesh, memoryUsage } from 'raystroke';
import * as three from 'three';
import { accelerate } from '../../../docs/examples/three-raycaster.js';
import { assertClose } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';

await init();

const material = (side) => new three.MeshBasicMaterial({ side });
const knot = () => new three.TorusKnotGeometry(1, 0.4, 48, 8);
const vectorFrom = (random, reach) =>
  new three.Vector3(random(-reach, reach), random(-reach, reach), random(-reach, reach));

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

const objects = {
  'front faces': () => new three.Mesh(knot(), material(three.FrontSide)),
  'back faces': () => new three.Mesh(knot(), material(three.BackSide)),
  'no index': () => new three.Mesh(knot().toNonIndexed(), material(three.DoubleSide)),
  'interleaved positions': () => new three.Mesh(interleaved(knot()), material(three.DoubleSide)),
  'a draw range': () => new three.Mesh(partlyDrawn(knot()), material(three.FrontSide)),
  'a material for each group': () =>
    new three.Mesh(new three.BoxGeometry(2, 2, 2, 3, 3, 3), [0, 1, 2, 2, 1, 0].map(material)),
};

function assertSame(actual, expected, label) {
  if (typeof expected === 'number') return assertClose(actual, expected, 1e-7, label);
  if (expected.isObject3D) return assert.equal(actual, expected);
  assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), label);
  for (const key of Object.keys(expected)) assertSame(actual[key], expected[key], `${label}.${key}`);
}

for (const [name, make] of Object.entries(objects)) {
  test(`the accelerated Raycaster gives three's own answers: ${name}`, () => {
    const random = seeded(1);
    const object = make();
    const before = memoryUsage().liveBytes;
    const accelerated = accelerate(object);
    let hits = 0;
    for (let round = 0; round < 300; round++) {
      if (round === 150) {
        object.geometry.rotateX(1);
        accelerated.refit();
      }
      object.position.copy(vectorFrom(random, 0.5));
      object.rotation.setFromVector3(vectorFrom(random, 3));
      object.scale.set(random(0.5, 2), random(0.5, 2), round % 2 ? 1 : -1.5);
      object.updateMatrixWorld();
      const origin = vectorFrom(random, 4);
      const range = round % 3 ? [] : [2, 5];
      const raycaster = new three.Raycaster(origin, vectorFrom(random, 1).sub(origin).normalize(), ...range);

      const expected = [];
      three.Mesh.prototype.raycast.call(object, raycaster, expected);
      expected.sort((a, b) => a.distance - b.distance);
      assertSame(raycaster.intersectObject(object), expected, `ray ${round}`);
      raycaster.firstHitOnly = true;
      assertSame(
        raycaster.intersectObject(object).slice(0, 1),
        expected.slice(0, 1),
        `first hit of ray ${round}`,
      );
      hits += expected.length;
    }
    assert.ok(hits > 60, `only ${hits} hits`);

    object.scale.setScalar(0);
    object.updateMatrixWorld();
    assert.deepEqual(new three.Raycaster(new three.Vector3(0, 0, 5)).intersectObject(object), []);
    accelerated.dispose();
    assert.equal(object.raycast, three.Mesh.prototype.raycast);
    assert.equal(memoryUsage().liveBytes, before);
  });
}

test("three's rays, boxes and vectors pass as they are, and the answers are three's", () => {
  const random = seeded(2);
  const point = () => vectorFrom(random, 1);
  const boxes = Array.from({ length: 20 }, () =>
    new three.Box3().setFromCenterAndSize(point(), point().addScalar(1).divideScalar(3)),
  );
  const set = new BoxSet(boxes);
  const geometry = knot();
  const mesh = new Mesh(geometry.attributes.position.array, geometry.index.array);
  const target = new three.Vector3();
  let hits = 0;
  for (let round = 0; round < 300; round++) {
    const ray = new three.Ray(point().setLength(4)).lookAt(point());
    const corners = [point(), point(), point()];
    const onTriangle = ray.intersectTriangle(...corners, false, target)?.toArray();
    assertClose(intersectTriangle(ray, ...corners)?.point ?? [], onTriangle ?? []);
    const distances = boxes.map((box) => ray.intersectBox(box, target)?.distanceTo(ray.origin) ?? Infinity);
    assertClose(
      boxes.map((box) => intersectBox(ray, box)?.tEnter ?? Infinity),
      distances,
    );
    assertClose(set.raycast(ray)?.tEnter ?? Infinity, Math.min(...distances));
    hits += Boolean(onTriangle && distances.some(Number.isFinite));

    if (round % 10 !== 0) continue;
    const from = point();
    const triangle = new three.Triangle();
    let least = Infinity;
    for (let at = 0; at < geometry.index.count; at += 3) {
      triangle.setFromAttributeAndIndices(
        geometry.attributes.position,
        ...geometry.index.array.subarray(at, at + 3),
      );
      least = Math.min(least, triangle.closestPointToPoint(from, target).distanceTo(from));
    }
    assertClose(mesh.closestPoint(from).distance, least);
  }
  assert.ok(hits > 5);
  mesh.dispose();
  set.dispose();
});
