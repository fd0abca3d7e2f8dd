import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, intersectBox, intersectTriangle, Mesh } from 'raystroke';
import * as three from 'three';
import { assertClose } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';

await init();

const knot = () => new three.TorusKnotGeometry(1, 0.4, 48, 8);
const vectorFrom = (random, reach) =>
  new three.Vector3(random(-reach, reach), random(-reach, reach), random(-reach, reach));

test("three's rays, boxes and vectors pass as they are, and the answers are three's", () => {
  const random = seeded(2);
  const point = () => vectorFrom(random, 1);
  const boxes = Array.from({ length: 20 }, () =>
    new three.Box3().setFromCenterAndSize(point(), point().addScalar(1).divideScalar(3)),
  );
  const set = new BoxSet(boxes);
  const geometry = knot();
  const mesh = new Mesh(geometry.attributes.position, geometry.index);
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
