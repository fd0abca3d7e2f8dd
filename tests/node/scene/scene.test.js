import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, Mesh, memoryUsage, Scene, Terrain } from 'raystroke';
import { Euler, Matrix4, Vector3 } from 'three';
import { assertClose, assertFails } from '../../support/assertions.js';
import { seeded, seeds } from '../../support/random.js';
import { cave, moved, plus, randomVector, shapesOf, sheet, trianglesOf } from '../sweep/scenes.js';

await init();

const shift = (...by) => new Matrix4().makeTranslation(...by).elements;
const unitBox = { min: [0, 0, 0], max: [1, 1, 1] };
const down = (x, y) => ({ origin: [x, y, 9], direction: [0, 0, -1] });

/** Turned, sheared, unevenly scaled, and mirrored half of the time. */
function anyPlacement(random) {
  return new Matrix4()
    .makeRotationFromEuler(new Euler(...randomVector(random, 3)))
    .multiply(new Matrix4().makeShear(random(0, 0.5), 0, 0, random(0, 0.5), 0, 0))
    .scale(new Vector3(random(0.5, 2), random(0.5, 2), random() < 0.5 ? 1 : -1))
    .setPosition(...randomVector(random, 5));
}

for (const seed of seeds(4)) {
  test(`a Scene answers as its triangles baked into one Mesh do, seed ${seed}`, () => {
    const random = seeded(seed);
    const model = cave(random, 1.5, [0, 0, 0], 8, 5);
    const triangles = trianglesOf(model);
    const source = new Mesh(model.positions, model.indices);
    const scene = new Scene();
    const placed = new Map();
    for (let round = 0; round < 30; round++) {
      const matrix = anyPlacement(random);
      placed.set(scene.add(source, { matrix: matrix.elements }), matrix);
      scene.raycast(down(0, 0));
      const [some] = [...placed.keys()].slice(Math.floor(random(0, placed.size)));
      if (round % 3 === 0) scene.setMatrix(some, placed.set(some, anyPlacement(random)).get(some).elements);
      if (round % 3 === 1 && placed.delete(some)) scene.remove(some);
    }
    source.dispose();
    const ids = [...placed.keys()];
    const baked = new Mesh(
      [...placed.values()].flatMap((matrix) =>
        triangles.flat().flatMap((point) => new Vector3(...point).applyMatrix4(matrix).toArray()),
      ),
    );
    const objectOf = (triangle) => ids[Math.floor(triangle / triangles.length)];
    const asPlaced = ({ t, point, normal, triangle }) => [
      t,
      point,
      normal,
      objectOf(triangle),
      triangle % triangles.length,
    ];
    const asList = ({ t, point, normal, object, index }) => [t, point, normal, object, index];
    let met = 0;
    for (let round = 0; round < 100; round++) {
      const origin = randomVector(random, 8);
      const ray = { origin, direction: plus(randomVector(random, 3), origin, -1) };
      const side = ['both', 'front', 'back'][round % 3];
      const expected = baked.raycastAll(ray, { side }).map(asPlaced);
      assertClose(scene.raycastAll(ray, { side }).map(asList), expected);
      assertClose([scene.raycast(ray, { side })].filter(Boolean).map(asList), expected.slice(0, 1));
      const rays = [...ray.origin, ...ray.direction];
      const { t, objects, normals } = scene.raycastMany(rays, { side, normals: true });
      const [nearest = Infinity, , normal = [0, 0, 0], object = -1] = expected[0] ?? [];
      assertClose([t[0], normals, objects[0]], [nearest, normal, object]);
      assert.equal(scene.occludedMany(rays, { side })[0], Number(expected.length > 0));

      const shape = moved(shapesOf(random, 0.4)[round % 5], origin);
      const motion = round % 4 ? ray.direction : { translation: ray.direction, spin: [0, 1, 1] };
      const [ours, theirs] = [scene, baked].map((world) => world.sweep(shape, motion));
      assert.equal(ours?.status, theirs?.status);
      if (theirs?.status === 'hit') {
        assertClose([ours.time, ours.object], [theirs.time, objectOf(theirs.index)], 1e-6);
        assertClose(
          scene.slide(shape, ray.direction).displacement,
          baked.slide(shape, ray.direction).displacement,
          1e-5,
        );
        met++;
      }
      const large = moved(shapesOf(random, 2)[round % 5], randomVector(random, 6));
      const planes = Array.from({ length: 5 }, () => ({
        normal: randomVector(random, 1),
        constant: random(-1, 3),
      }));
      for (const region of [large, { planes }]) {
        const overlapped = [...new Set([...baked.overlapping(region)].map(objectOf))];
        assert.deepEqual([...scene.overlapping(region)], overlapped);
        assert.equal(scene.overlaps(region), overlapped.length > 0);
      }
    }
    assert.ok(met > 30, `only ${met} sweeps hit`);
    scene.dispose();
    baked.dispose();
  });
}

test('placed boxes and terrains are solid, and a refit is followed', () => {
  const scene = new Scene();
  const boxes = new BoxSet([unitBox]);
  const stretched = new Matrix4().makeScale(-2, 1, 3).elements;
  const crate = scene.add(boxes, { matrix: stretched });
  const terrain = new Terrain({ heights: [0, 0, 0, 0], columns: 2, rows: 2, spacing: [4, 4] });
  const ground = scene.add(terrain, { matrix: shift(10, 0, 1) });
  assert.deepEqual(scene.raycast(down(-1, 0.5)).point, [-1, 0.5, 3]);
  assertClose(scene.raycast(down(-1, 0.5)).normal, [0, 0, 1]);
  assert.deepEqual([...scene.overlapping({ center: [-1, 0.5, 1], radius: 0.1 })], [crate]);
  assert.deepEqual([...scene.overlapping({ center: [12, 2, -50], radius: 0.1 })], [ground]);
  assertClose(scene.sweep({ center: [12, 2, 4], radius: 1 }, [0, 0, -4]).time, 0.5, 1e-6);
  boxes.refit([{ min: [5, 0, 0], max: [6, 1, 2] }]);
  assert.equal(scene.raycast(down(-1, 0.5)), null);
  assert.equal(scene.raycast(down(-11, 0.5)).t, 3);
});

test('no ray leaks from a closed mesh, however it is placed', () => {
  const random = seeded(3);
  const { positions, indices } = cave(random, 2, [0, 0, 0]);
  const scene = new Scene();
  const object = scene.add(new Mesh(positions, indices));
  for (let round = 0; round < 40; round++) {
    const matrix = anyPlacement(random).setPosition(...randomVector(random, 10 ** (round % 8)));
    scene.setMatrix(object, matrix.elements);
    const centre = new Vector3().applyMatrix4(matrix);
    const rays = indices.flatMap((at) => [
      ...centre,
      ...new Vector3()
        .fromArray(positions, 3 * at)
        .applyMatrix4(matrix)
        .sub(centre),
    ]);
    assert.ok(scene.raycastMany(rays).t.every(Number.isFinite));
  }
});

test('a slide does not catch between flush objects', () => {
  const { positions, indices } = sheet(1, 1, (x, y) => [x, y, 0]);
  for (const tile of [new Mesh(positions, indices), new BoxSet([{ min: [0, 0, -1], max: [1, 1, 0] }])]) {
    const scene = new Scene();
    for (let x = 0; x < 40; x++)
      scene.add(tile, {
        matrix: new Matrix4().makeScale(0.7, x % 2 ? 9 : -9, 1).setPosition(0.7 * x, x % 2 ? 0 : 9, 0.1)
          .elements,
      });
    for (const shape of [
      { min: [0, 4, 0.1], max: [1, 5, 1] },
      { center: [0.5, 4, 0.6], radius: 0.5 },
    ]) {
      let place = [0, 0, 0];
      for (let step = 0; step < 100; step++)
        place = plus(place, scene.slide(moved(shape, place), [0.25, 0, -0.1]).displacement);
      assertClose(place, [25, 0, 0], 1e-6);
    }
  }
});

test('a refused change leaves the scene as it was, and nothing leaks', () => {
  const before = memoryUsage().liveBytes;
  const scene = new Scene();
  const [boxes, flat] = [new BoxSet([unitBox]), new BoxSet([0, 0, 1, 1], { dimensions: 2 })];
  const object = scene.add(boxes);
  const singular = new Matrix4().makeScale(1, 0, 1).elements;
  const projective = new Matrix4().makePerspective(-1, 1, 1, -1, 1, 9).elements;
  for (const matrix of [singular, projective, [1, 2], shift(Number.NaN, 0, 0)]) {
    assertFails(() => scene.setMatrix(object, matrix), 'invalid-input', /matrix/);
    assertFails(() => scene.add(boxes, { matrix }), 'invalid-input', /matrix/);
  }
  assertFails(() => scene.remove(7), 'invalid-input', /not in the scene/);
  assertFails(() => scene.setMatrix(0.5, shift(0, 0, 0)), 'invalid-input', /not in the scene/);
  for (const world of [flat, scene, {}]) assertFails(() => scene.add(world), 'invalid-input', /world/);
  boxes.dispose();
  flat.dispose();
  assertFails(() => scene.add(boxes), 'disposed', /disposed/);
  assert.deepEqual(
    scene.raycastAll(down(0.5, 0.5)).map(({ t }) => t),
    [8],
  );
  scene.dispose();
  assert.equal(memoryUsage().liveBytes, before);
});

test('a placed copy takes at most 300 bytes', () => {
  const [scene, boxes] = [new Scene(), new BoxSet([unitBox])];
  const before = memoryUsage().liveBytes;
  for (let x = 0; x < 3000; x++) scene.add(boxes, { matrix: shift(2 * x, 0, 0) });
  assert.equal(scene.raycast(down(20.5, 0.5)).object, 10);
  const each = (memoryUsage().liveBytes - before) / 3000;
  assert.ok(each <= 300, `${each} bytes`);
});
