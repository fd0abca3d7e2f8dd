import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, intersectBox, intersectTriangle, Mesh, Terrain } from 'raystroke';
import { assertClose } from '../../support/assertions.js';

await init();

const down = (x, y, z) => ({ origin: [x, y, z], direction: [0, -1, 0] });
const alongX = (x, y, range) => ({ origin: [x, y, 0], direction: [1, 0, 0], ...range });
const flatTriangle = (size, y) => [
  [-size, y, -size],
  [size, y, -size],
  [0, y, size],
];
const unitBox = { min: [-1, -1, -1], max: [1, 1, 1] };

/** The cube [-1, 1]³, wound outward. */
const cubeCorners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].map((bit) => (corner & bit ? 1 : -1)),
);
const cubeIndices = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

test('a triangle is hit from either side, and says which', () => {
  const [a, b, c] = flatTriangle(10, 10);
  const ray = down(0, 1000, 0);
  const back = { t: 990, u: 0.25, v: 0.5, point: [0, 10, 0], normal: [0, -1, 0], frontFace: false };
  assert.deepEqual(intersectTriangle(ray, a, b, c), back);
  assert.deepEqual(intersectTriangle(ray, a, c, b), {
    ...back,
    u: 0.5,
    v: 0.25,
    normal: [0, 1, 0],
    frontFace: true,
  });
  assert.equal(intersectTriangle(ray, a, b, c, { side: 'front' }), null);
  assert.equal(intersectTriangle(ray, a, b, c, { side: 'back' }).t, 990);
  assert.equal(new Mesh([...a, ...b, ...c]).heightAt(0, 0, { up: 'y' }), 10);
});

test('a tiny triangle is hit, and a huge one is not hit a metre outside', () => {
  assert.equal(intersectTriangle(down(0, 1, 0), ...flatTriangle(0.001, 0)).t, 1);
  assert.equal(intersectTriangle(down(0, 1, -1001), ...flatTriangle(1000, 0)), null);
});

test('near and far are included, and a ray that starts on a triangle hits it at 0', () => {
  const corners = flatTriangle(1, 0);
  const hitWithin = (range) => intersectTriangle({ ...down(0, 2, 0), ...range }, ...corners)?.t;
  assert.deepEqual([{ near: 2, far: 2 }, { near: 2.1 }, { far: 1.9 }, { near: 3, far: 1 }].map(hitWithin), [
    2,
    undefined,
    undefined,
    undefined,
  ]);
  assert.equal(intersectTriangle({ ...down(0, -2, 0), near: -5 }, ...corners).t, -2);
  assert.equal(
    intersectTriangle(
      { origin: [0.25, 0.25, 0.5], direction: [0.1, 0.7, 0.3] },
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ).t,
    0,
  );
});

test('a ray in the plane of a triangle misses, as does any ray at one with no area', () => {
  assert.equal(intersectTriangle(alongX(-5, 0), ...flatTriangle(1, 0)), null);
  assert.equal(
    intersectTriangle({ origin: [0.3, 0.7, 5], direction: [0.7, 0.3, -4] }, [0, 0, 0], [1, 1, 1], [3, 3, 3]),
    null,
  );
});

test('a box behind the ray, a ray in the plane of a face, and a start inside', () => {
  assert.equal(intersectBox(alongX(5, 0), unitBox), null);
  assert.deepEqual(intersectBox(alongX(-5, 1), unitBox), {
    tEnter: 4,
    tExit: 6,
    inside: false,
    normal: [-1, 0, 0],
  });
  assert.deepEqual(intersectBox(alongX(0.5, 0), unitBox), {
    tEnter: 0,
    tExit: 0.5,
    inside: true,
    normal: [1, 0, 0],
  });
  assert.deepEqual(intersectBox(alongX(-5, 0, { near: 5, far: 5.5 }), unitBox), {
    tEnter: 5,
    tExit: 6,
    inside: true,
    normal: [1, 0, 0],
  });
  assert.equal(intersectBox(alongX(-5, 0, { far: 3.9 }), unitBox), null);
  assert.equal(intersectBox({ origin: [-5, 1, -1], direction: [1, -0, -0] }, unitBox).tEnter, 4);
});

test('the diagonal of a split square is one hit', () => {
  const square = new Mesh([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], [0, 1, 2, 0, 2, 3]);
  const times = (origin, direction) => square.raycastAll({ origin, direction }).map((hit) => hit.t);
  assertClose(times([0.1, 0.7, 3], [0.2, -0.4, -3]), [1], 1e-15);
  assert.deepEqual(times([0.5, 0.5, 3], [0, 0, -1]), [3]);
});

test('a cube: corners and edges count once, and its surface is inside', () => {
  const cube = new Mesh(cubeCorners, cubeIndices);
  const crossings = (origin, options) =>
    cube
      .raycastAll({ origin, direction: origin.map((value) => -value / 3) }, options)
      .map((hit) => [hit.t, hit.frontFace]);
  for (const origin of [
    [3, 3, 3],
    [3, -3, 0],
    [0, 0, 3],
  ]) {
    assert.deepEqual(crossings(origin), [
      [2, true],
      [4, false],
    ]);
    assert.deepEqual(crossings(origin, { side: 'back' }), [[4, false]]);
  }
  const points = [
    [0, 0, 0],
    [1, 1, 1],
    [1, 0.3, 0],
    [1 - 1e-16, 0, 0],
    [1 + 3e-16, 0, 0],
    [0, 9, 0],
  ];
  assert.deepEqual(
    points.map((point) => cube.contains(point)),
    [true, true, true, true, false, false],
  );
  assert.deepEqual([cube.heightAt(1, 1), cube.heightAt(0, 0), cube.heightAt(1.01, 0)], [1, 1, null]);
  assert.deepEqual(cube.closestPoint([4, 5, 0.5]).point, [1, 1, 0.5]);
  assert.equal(cube.closestPoint([4, 5, 0.5]).distance, 5);
});

test('a hollow is outside, whichever way its walls are wound', () => {
  const hollow = new Mesh(
    [...cubeCorners, ...cubeCorners.map((value) => value / 2)],
    [...cubeIndices, ...cubeIndices.map((index) => index + 8)],
  );
  assert.deepEqual(
    [0, 0.75].map((x) => hollow.contains([x, 0, 0])),
    [false, true],
  );
});

test('a triangle with no area that closes a T-junction lets nothing through', () => {
  const mesh = new Mesh([0, 0, 0, 4, 4, 4, 4, 0, 0, 1, 1, 1, 0, 4, 0], [0, 2, 1, 0, 1, 3, 0, 3, 4, 3, 1, 4]);
  for (let step = 1; step < 400; step++) {
    const origin = [0.3, 0.1, 9];
    const hits = mesh.raycastAll({ origin, direction: origin.map((value) => step / 100 - value) });
    assertClose(
      hits.map((hit) => hit.t),
      [1],
    );
    assert.notEqual(hits[0].triangle, 1);
  }
});

test('a 2D BoxSet takes rectangles as objects or as four numbers', () => {
  const objects = [
    { min: [4, -1], max: [5, 1] },
    { min: { x: 2, y: 0 }, max: { x: 2, y: 3 } },
  ];
  for (const set of [new BoxSet(objects), new BoxSet([4, -1, 5, 1, 2, 0, 2, 3], { dimensions: 2 })]) {
    assert.deepEqual(set.raycast({ origin: [0, 0], direction: [2, 0] }), {
      tEnter: 1,
      tExit: 1,
      inside: false,
      normal: [-1, 0, 0],
      index: 1,
    });
    const rays = [0, -0.5, 1, 0, 4.5, 0, 0, 1, 0, 9, 1, 0];
    assert.deepEqual(set.raycastMany(rays), {
      t: Float64Array.of(4, 0, Infinity),
      index: Int32Array.of(0, 0, -1),
    });
    assert.deepEqual(set.occludedMany(rays, { far: 3 }), Uint8Array.of(0, 1, 0));
    set.refit([objects[0], { min: [7, 8], max: [8, 9] }]);
    assert.deepEqual(set.raycastMany(rays).t, Float64Array.of(4, 0, 7));
  }
  assert.equal(intersectBox({ origin: [0, 0], direction: [1, 0] }, objects[0]).tEnter, 4);
});

test('empty input gives empty output', () => {
  const ray = alongX(0, 0);
  for (const world of [new Mesh([]), new Mesh(cubeCorners, []), new BoxSet([])]) {
    assert.equal(world.raycast(ray), null);
    assert.deepEqual(world.raycastMany([]), { t: new Float64Array(), index: new Int32Array() });
    assert.deepEqual(
      world.raycastMany(Array(20).fill([0, 0, 0, 1, 0, 0]).flat()).index,
      new Int32Array(20).fill(-1),
    );
    if (world instanceof BoxSet) continue;
    assert.deepEqual(
      [world.raycastAll(ray), world.heightAt(0, 0), world.closestPoint([0, 0, 0]), world.contains([0, 0, 0])],
      [[], null, null, false],
    );
  }
});

test('where a front and a back face tie, the front is hit, whatever their order', () => {
  const slopes = [
    [1, 0, 1, 1, 2, 1, 0, 0, 0],
    [1, 0, 1, 2, 0, 0, 1, 2, 1],
  ];
  const ray = { origin: [5, 0.7, 1], direction: [-1, 0, 0] };
  for (const ordered of [slopes, slopes.toReversed()]) {
    const roof = new Mesh(ordered.flat());
    const front = ordered.indexOf(slopes[1]);
    const { frontFace, triangle, t } = roof.raycast(ray);
    assert.deepEqual([frontFace, triangle, t], [true, front, 4]);
    assert.deepEqual(roof.raycastAll(ray), [roof.raycast(ray)]);
    const rays = Array(40)
      .fill([...ray.origin, ...ray.direction])
      .flat();
    assert.deepEqual([...roof.raycastMany(rays).index], Array(40).fill(front));
  }
  const ridge = new Terrain({ heights: [0, 1, 0, 0, 1, 0], columns: 3, rows: 2 });
  for (const sign of [-1, 1])
    assert.ok(ridge.raycast({ origin: [1 + 4 * sign, 0.7, 1], direction: [-sign, 0, 0] }).frontFace);
});
