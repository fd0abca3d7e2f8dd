import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  clampedSlabs,
  cornerRays,
  halfSteps,
  init,
  miterStrip,
  mollerTrumbore,
  overlapAtEnd,
  record,
  segmentCapsules,
} from 'raystroke/explain';
import { assertClose, assertFails } from '../../support/assertions.js';

await init();

const down = (origin) => ({ origin, direction: [0, -1, 0] });
const flat = (size, y = 0) => [
  [-size, y, -size],
  [size, y, -size],
  [0, y, size],
];
const cube = { min: [-1, -1, -1], max: [1, 1, 1] };
const unit = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };

describe('Möller-Trumbore as taught', () => {
  test('is right on a back face', () => {
    assert.deepEqual(mollerTrumbore(down([0, 1000, 0]), ...flat(10, 10)), { t: 990, u: 0.25, v: 0.5 });
  });

  test('misses the same triangle wound the other way', () => {
    assert.equal(mollerTrumbore(down([0, 1000, 0]), ...flat(10, 10).reverse()), null);
  });

  test('misses a small triangle, because of its epsilon', () => {
    assert.equal(mollerTrumbore(down([0, 1, 0]), ...flat(0.001)), null);
    assertClose(mollerTrumbore(down([0, 1, 0]), ...flat(0.001), { epsilon: 0 }).t, 1);
  });

  test('hits a metre outside a large triangle, because of its slack', () => {
    assertClose(mollerTrumbore(down([0, 1, -1001]), ...flat(1000)).v, -0.0005);
    assert.equal(mollerTrumbore(down([0, 1, -1001]), ...flat(1000), { slack: 0 }), null);
  });

  test('misses a triangle behind the ray', () => {
    assert.equal(mollerTrumbore(down([0, -1, 0]), ...flat(1)), null);
  });
});

describe('slabs as taught', () => {
  const along = (origin) => clampedSlabs({ origin, direction: [1, 0, 0] }, cube);
  test('hit a box ahead and miss one to the side', () => {
    assert.equal(along([-5, 0, 0]), true);
    assert.equal(clampedSlabs({ origin: [-5, 0], direction: [1, 1] }, { min: [-1, -1], max: [1, 1] }), false);
    assert.equal(clampedSlabs({ origin: [-5, -5], direction: [1, 1] }, { min: [-1, -1], max: [1, 1] }), true);
  });
  test('hit the box behind the ray', () => assert.equal(along([5, 0, 0]), true));
  test('miss in the plane of a face', () => assert.equal(along([-5, 1, 0]), false));
  test('give a bare yes from inside', () => assert.equal(along([0.5, 0, 0]), true));
});

describe('half steps as taught', () => {
  const from = (x) => ({ min: [x, 0, 0], max: [x + 1, 1, 1] });
  const wallTo = (x) => ({ min: [x - 50, -50, -50], max: [x, 50, 50] });

  test("report the last step's size as the time", () => {
    const found = halfSteps(from(7.3), [-10, 0, 0], wallTo(0), { threshold: 0.01 });
    assert.deepEqual(
      [found.status, found.time, found.halvings, found.normal],
      ['stopped', 1 / 256, 8, [1, 0, 0]],
    );
    assertClose(found.reached, 0.73, 0.001);
    assertClose([found.point[0], found.center], [0, [0.5, 0.5, 0.5]], 0.01);
  });

  test('never stop at a wall away from the origin', () => {
    const found = halfSteps(from(12.3), [-10, 0, 0], wallTo(5));
    assert.deepEqual([found.status, found.halvings], ['gave-up', 40]);
    assertClose(halfSteps(from(12.3), [-10, 0, 0], wallTo(5), { measureFrom: 'face' }).reached, 0.73, 0.001);
  });

  test('tunnel through a thin wall, which rays from the corners find', () => {
    const wall = { min: [500, -99, -99], max: [500.01, 99, 99] };
    assert.equal(overlapAtEnd(unit, [1000, 0, 0], wall), null);
    assert.equal(halfSteps(unit, [1000, 0, 0], wall), null);
    assertClose(cornerRays(unit, [1000, 0, 0], wall).time, 0.4995);
  });

  test('miss a post between the rays from the four leading corners', () => {
    const post = { min: [500, -0.1, -0.1], max: [500.01, 0.1, 0.1] };
    const { result, steps } = record(() => cornerRays(unit, [1000, 0, 0], post));
    assert.equal(result, null);
    assert.deepEqual(
      steps.map(({ values }) => [values[0], values[3]]),
      Array(4).fill([0.5, Infinity]),
    );
  });

  test('halve the turn too, in 2D and 3D', () => {
    // A rod of half length 2, 1 above the floor, touches it once it has turned by 30°.
    const options = { threshold: 1e-9 };
    const flatRod = { center: [0, 1], halfExtents: [2, 0] };
    const turn = { translation: [0, 0], spin: Math.PI / 3 };
    assertClose(halfSteps(flatRod, turn, { min: [-9, -9], max: [9, 0] }, options).reached, 0.5, 1e-8);
    const tilt = Math.PI / 12;
    const rod = {
      center: [0, 1, 0],
      halfExtents: [0, 0, 2],
      rotation: [Math.sin(tilt / 2), 0, 0, Math.cos(tilt / 2)],
    };
    const floor = { min: [-9, -9, -9], max: [9, 0, 9] };
    const found = halfSteps(rod, { translation: [0, 0, 0], spin: [3 * tilt, 0, 0] }, floor, options);
    assertClose([found.reached, found.point], [1 / 3, [0, 0, Math.sqrt(3)]], 1e-8);
  });

  test('start from the minimum translation vector and the deepest vertex', () => {
    const diamond = { center: [0, 0], halfExtents: [1, 1], rotation: Math.PI / 4 };
    const { normal, depth, vertex } = overlapAtEnd(diamond, [2, 0], { min: [3, -9], max: [9, 9] });
    assertClose([normal, depth, vertex], [[-1, 0], Math.SQRT2 - 1, [2 + Math.SQRT2, 0]]);
  });
});

describe('thick lines as taught', () => {
  const corner = [
    [-100, 0],
    [-100, 100],
    [100, 100],
  ];

  function trianglesOf({ positions, indices }) {
    const at = (index) => [positions[2 * indices[index]], positions[2 * indices[index] + 1]];
    return Array.from({ length: indices.length / 3 }, (_, index) => [0, 1, 2].map((k) => at(3 * index + k)));
  }
  const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const areaOf = (mesh) => trianglesOf(mesh).reduce((sum, corners) => sum + turn(...corners) / 2, 0);
  const coverage = (mesh, point) =>
    trianglesOf(mesh).filter(
      ([a, b, c]) => Math.min(turn(a, b, point), turn(b, c, point), turn(c, a, point)) > 0,
    ).length;

  test('a miter strip is right on a square corner', () => {
    assertClose(areaOf(miterStrip(corner, { width: 20 })), 6000, 1e-3);
  });

  test('a corner of 5° spikes to 23 half widths', () => {
    const angle = (5 * Math.PI) / 180;
    const { positions } = miterStrip(
      [
        [100, 0],
        [0, 0],
        [100 * Math.cos(angle), 100 * Math.sin(angle)],
      ],
      { width: 2 },
    );
    assertClose(Math.hypot(positions[4], positions[5]), 1 / Math.sin(angle / 2), 1e-4);
  });

  test('a reversal divides by zero', () => {
    const { positions } = miterStrip(
      [
        [0, 0],
        [10, 0],
        [0, 0],
      ],
      { width: 2 },
    );
    assert.deepEqual([...positions.subarray(4, 8)], [NaN, NaN, NaN, NaN]);
  });

  test('capsules cover a disc at the corner twice', () => {
    const mesh = segmentCapsules(corner, { width: 20 });
    assert.equal(mesh.indices.length / 3, 2 * 18);
    assertClose(areaOf(mesh), 6000 + 32 * 50 * Math.sin(Math.PI / 8), 1e-2);
    for (let angle = 0.1; angle < 6.28; angle += 0.5) {
      assert.equal(coverage(mesh, [-100 + 9 * Math.cos(angle), 100 + 9 * Math.sin(angle)]), 2);
    }
    assert.equal(coverage(mesh, [3, 101]), 1);
  });

  test("capsules carry each point's colour and the line's level", () => {
    const colors = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8);
    const mesh = segmentCapsules(
      [
        [0, 0],
        [10, 0],
      ],
      { width: 2, colors, z: 7 },
    );
    assert.deepEqual([...mesh.z], Array(24).fill(7));
    for (let vertex = 0; vertex < 24; vertex++) {
      const first = mesh.positions[2 * vertex] < 5 ? 0 : 4;
      assert.deepEqual(mesh.colors.subarray(4 * vertex, 4 * vertex + 4), colors.subarray(first, first + 4));
    }
  });

  test('fewer than two points give no triangles', () => {
    for (const recipe of [miterStrip, segmentCapsules]) {
      for (const points of [[], [[1, 1]]]) assert.equal(recipe(points, { width: 1 }).indices.length, 0);
    }
  });
});

test('bad input is named', () => {
  const ray = down([0, 1, 0]);
  const move = [1, 0, 0];
  const cases = [
    [() => mollerTrumbore(null, ...flat(1)), /ray is null/],
    [() => mollerTrumbore({ ...ray, direction: [0, 0, 0] }, ...flat(1)), /direction is zero/],
    [() => mollerTrumbore(ray, [0, NaN, 0], move, move), /a\[1\] is NaN/],
    [() => mollerTrumbore(ray, ...flat(1), { slack: -1 }), /slack is -1/],
    [() => clampedSlabs(ray, { min: [1, 1, 1], max: [0, 2, 2] }), /box.min\[0\] is above/],
    [() => clampedSlabs(ray, { min: [0, 0], max: [1, 1] }), /origin is 3D/],
    [() => overlapAtEnd(cube, move, 'wall'), /wall is "wall"/],
    [() => overlapAtEnd(cube, move, { min: [0, 0], max: [1, 1] }), /wall is not 3D/],
    [
      () => overlapAtEnd({ center: move, halfExtents: move, rotation: [0, 0, 0, 0] }, move, cube),
      /rotation is zero/,
    ],
    [() => overlapAtEnd({ center: move, halfExtents: [1, -1, 1] }, move, cube), /halfExtents\[1\] is -1/],
    [() => halfSteps(cube, { translation: move, spin: 1 }, cube), /motion.spin is 1/],
    [() => halfSteps(cube, move, cube, { measureFrom: 'edge' }), /measureFrom is "edge"/],
    [() => cornerRays(cube, { translation: move, spin: move }, cube), /has a spin/],
    [
      () =>
        miterStrip(
          [
            [0, 0],
            [Infinity, 0],
          ],
          { width: 1 },
        ),
      /points\[1\]\[0\] is Infinity/,
    ],
    [() => miterStrip([[0, 0]]), /options is undefined/],
    [() => segmentCapsules([[0, 0]], { width: 1, colors: new Uint8Array(3) }), /colors is not/],
  ];
  for (const [call, message] of cases) assertFails(call, 'invalid-input', message);
  assertFails(() => miterStrip(Array(100_001), { width: 1 }), 'limit-exceeded', /limit is 100000/);
});
