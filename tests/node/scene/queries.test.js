// Filters, pairs, frustums and normals, each against brute force or a world built without what is filtered out.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, intersectBox, Mesh, Scene, Terrain } from 'raystroke';
import { createPool } from 'raystroke/worker';
import { assertClose, assertFails } from '../../support/assertions.js';
import { seeded, seeds } from '../../support/random.js';
import { cave, dot, moved, plus, randomVector, shapesOf, trianglesOf } from '../sweep/scenes.js';

await init();

function boxesFrom(random, count, dimensions = 3, snap = (value) => value) {
  return Array.from({ length: count }, () => {
    const min = randomVector(random, 5, dimensions).map(snap);
    return { min, max: min.map((value) => value + snap(random(0.6, 2.4))) };
  });
}

function sceneOf(boxes) {
  const scene = new Scene();
  for (const box of boxes) scene.add(new BoxSet([box]));
  return scene;
}

const kinds = {
  Mesh: [(random) => trianglesOf(cave(random, 4, [0, 0, 0])), (triangles) => new Mesh(triangles.flat(2))],
  BoxSet: [(random) => boxesFrom(random, 60), (boxes) => new BoxSet(boxes)],
  Scene: [(random) => boxesFrom(random, 60), sceneOf],
};

for (const [name, [make, build]] of Object.entries(kinds)) {
  test(`a ${name} that ignores some of its parts answers as one without them`, () => {
    const random = seeded(1);
    const parts = make(random);
    const ignore = [...parts.keys()].filter(() => random() < 0.5).reverse();
    const [whole, rest] = [parts, parts.filter((_, at) => !ignore.includes(at))].map(build);
    for (let round = 0; round < 100; round++) {
      const origin = randomVector(random, 7);
      const direction = plus(randomVector(random, 2), origin, -1);
      const [ray, rays] = [{ origin, direction }, [...origin, ...direction]];
      const model = shapesOf(random, 0.5)[round % 5];
      const shape = moved(model, origin);
      const answers = (world, filter) => [
        [world.raycast(ray, filter), ...world.raycastAll(ray, filter)].map(
          (hit) => hit?.t ?? hit?.tEnter ?? -1,
        ),
        world.raycastMany(rays, filter).t,
        world.occludedMany(rays, filter),
        world.sweep(shape, direction, filter)?.time ?? -1,
        world.sweepMany(model, rays, filter).t,
        world.slide(shape, direction, filter).displacement,
        world.walk(shape, direction, filter).displacement,
        world.overlapping(shape, filter).length,
        Number(world.overlaps(shape, filter)),
      ];
      assertClose(answers(whole, { ignore }), answers(rest), 1e-6, `round ${round}`);
    }
  });
}

test('a terrain passes a ray through an ignored triangle, and a mask picks layers', () => {
  const terrain = new Terrain({ heights: [0, 0, 0, 0], columns: 2, rows: 2 });
  const ray = { origin: [0.7, 0.2, 5], direction: [0, 0, -1] };
  assert.equal(terrain.raycast(ray, { ignore: [terrain.raycast(ray).triangle] }), null);
  const scene = new Scene();
  for (const layers of [1, 6, 1 << 31]) scene.add(terrain, { layers });
  const seen = (mask) => scene.raycastAll(ray, { mask }).map(({ object }) => object);
  assert.deepEqual([1, 2, ~1, 0, 2 ** 31].map(seen), [[0], [1], [1, 2], [], [2]]);
  assertFails(() => seen(0.5), 'invalid-input', /mask/);
  assertFails(() => scene.raycast(ray, { ignore: [-1] }), 'invalid-input', /ignore\[0\]/);
});

for (const seed of seeds(6)) {
  test(`pairs and raycastAll of boxes are those of brute force, seed ${seed}`, () => {
    const random = seeded(seed);
    const dimensions = 2 + (seed % 2);
    // Whole numbers make many boxes touch.
    const boxes = boxesFrom(
      random,
      [300, 3, 40][seed % 3],
      dimensions,
      seed % 4 < 2 ? Math.round : undefined,
    );
    const set = new BoxSet(boxes);
    const overlap = (a, b) => a.min.every((low, axis) => low < b.max[axis] && b.min[axis] < a.max[axis]);
    const expected = boxes.flatMap((a, i) =>
      boxes.flatMap((b, j) => (i < j && overlap(a, b) ? `${i} ${j}` : [])),
    );
    const pairs = set.pairs();
    const found = Array.from(
      { length: pairs.length / 2 },
      (_, at) => `${pairs[2 * at]} ${pairs[2 * at + 1]}`,
    );
    assert.deepEqual(found.sort(), expected.sort());
    for (let round = 0; round < 30; round++) {
      const ray = {
        origin: randomVector(random, 7, dimensions),
        direction: randomVector(random, 1, dimensions),
      };
      const hits = boxes.flatMap((box, index) =>
        [intersectBox(ray, box)].filter(Boolean).map((hit) => ({ ...hit, index })),
      );
      assert.deepEqual(
        set.raycastAll(ray),
        hits.sort((a, b) => a.tEnter - b.tEnter),
      );
    }
  });
}

/** Sutherland and Hodgman's clipping: whether anything of a polygon is left. */
function survives(polygon, planes) {
  const cut = (points, { normal, constant }) =>
    points.flatMap((a, at) => {
      const b = points[(at + 1) % points.length];
      const [overA, overB] = [a, b].map((point) => dot(point, normal) + constant);
      const crossing = overA * overB < 0 ? [plus(a, plus(b, a, -1), overA / (overA - overB))] : [];
      return overA >= 0 ? [a, ...crossing] : crossing;
    });
  return planes.reduce(cut, polygon).length > 0;
}

test('a frustum finds exactly the triangles and rectangles that clipping leaves something of', () => {
  const random = seeded(4);
  const triangles = trianglesOf(cave(random, 4, [0, 0, 0]));
  const rectangles = boxesFrom(random, 200, 2);
  const outlines = rectangles.map(({ min, max }) => [min, [max[0], min[1]], max, [min[0], max[1]]]);
  for (const [world, polygons] of [
    [new Mesh(triangles.flat(2)), triangles],
    [new BoxSet(rectangles), outlines],
  ]) {
    let total = 0;
    for (let round = 0; round < 100; round++) {
      const planes = Array.from({ length: round % 7 }, () => ({
        normal: randomVector(random, 1, world.dimensions),
        constant: random(-1, 3),
      }));
      const expected = [...polygons.keys()].filter((at) => survives(polygons[at], planes));
      assert.deepEqual([...world.overlapping({ planes })], expected);
      assert.equal(world.overlaps({ planes }), expected.length > 0);
      total += expected.length;
    }
    assert.ok(total > 1000);
  }
});

test('batches give the normals of single calls, in a pool too', async () => {
  const random = seeded(5);
  const boxes = boxesFrom(random, 30);
  const rays = new Float64Array(6 * 9000).map(() => random(-6, 6));
  const ball = { center: [0, 0, 0], radius: 0.3 };
  const set = new BoxSet(boxes);
  const options = { normals: true, ignore: [3] };
  const [cast, swept] = [set.raycastMany(rays, options), set.sweepMany(ball, rays, options)];
  for (let at = 0; at < 9000; at += 37) {
    const [origin, direction] = [0, 3].map((from) => [...rays.subarray(6 * at + from, 6 * at + from + 3)]);
    const singles = [
      set.raycast({ origin, direction }, { ignore: [3] }),
      set.sweep(moved(ball, origin), direction, { ignore: [3] }),
    ];
    assertClose(
      [cast, swept].map(({ normals }) => normals.subarray(3 * at, 3 * at + 3)),
      singles.map((hit) => hit?.normal ?? [0, 0, 0]),
    );
  }
  assert.equal(set.raycastMany(rays, { ...options, out: cast }), cast);
  const pool = await createPool({ size: 2 });
  try {
    const pooled = await pool.boxSet(boxes);
    assert.deepEqual(await pooled.raycastMany(rays, options), cast);
    assert.deepEqual(await pooled.sweepMany(ball, rays, options), swept);
  } finally {
    pool.dispose();
  }
});
