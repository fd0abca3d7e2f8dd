import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, Mesh, Terrain } from 'raystroke';
import { assertClose } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';
import { dot, moved, plus, randomVector, shapesOf, sheet } from './scenes.js';

await init();

const tiles = (count, size = 1) =>
  Array.from({ length: count }, (_, index) => ({ min: [index * size, -1], max: [index * size + size, 0] }));
const meshOf = ({ positions, indices }, Type = Float64Array) => new Mesh(new Type(positions), indices);
const flatTerrain = (height, options) =>
  new Terrain({ heights: Array(121).fill(height), columns: 11, rows: 11, ...options });
const settled = (world, shape, drop) => moved(shape, drop, world.sweep(shape, drop).time);

test('a box on a floor hits at time 0 and slides on', () => {
  const floor = new BoxSet([{ min: [-9, -1], max: [9, 0] }]);
  const { displacement, hits } = floor.slide({ min: [0, 0], max: [1, 1] }, [5, -1]);
  assert.deepEqual(displacement, [5, 0]);
  assert.deepEqual(hits, [
    {
      status: 'hit',
      time: 0,
      normal: [0, 1],
      point: [0.5, 0],
      contacts: [
        [1, 0],
        [0, 0],
      ],
      depth: 0,
      index: 0,
    },
  ]);
});

test('no seam between flush tiles gives a sideways normal', () => {
  for (const boxes of [tiles(2), tiles(2).reverse()]) {
    const floor = new BoxSet(boxes);
    const { displacement, hits } = floor.slide({ min: [0, 0], max: [0.5, 0.5] }, [1.2, -0.1]);
    assert.deepEqual([displacement, hits.map((hit) => hit.normal)], [[1.2, 0], [[0, 1]]]);

    // Each of these brings a corner of the box exactly onto the seam.
    for (const [x, y, move] of [
      [0.5, 0, [1, -1]],
      [0.5, 0, [0.1, -1]],
      [0, 0.5, [1, -1]],
      [1.5, 0.5, [-1, -1]],
    ]) {
      const corners = [
        [x, y],
        [x + 0.5, y],
        [x, y + 0.5],
        [x + 0.5, y + 0.5],
      ];
      for (const shape of [{ min: corners[0], max: corners[3] }, { vertices: corners }]) {
        assertClose(floor.sweep(shape, move).normal, [0, 1]);
        assertClose(floor.slide(shape, move).displacement, [move[0], -y]);
      }
    }
  }
});

test('every shape glides and spins over flush boxes, coplanar triangles and flat terrain', () => {
  const random = seeded(1);
  const cells = Array.from({ length: 100 }, (_, at) => [(at % 10) * 1.1, Math.floor(at / 10) * 1.1]);
  const plane = sheet(10, 10, (column, row) => [column * 1.1, row * 1.1, 0.1]);
  const worlds = [
    new BoxSet(cells.map(([x, y]) => ({ min: [x, y, -1], max: [x + 1.1, y + 1.1, 0.1] }))),
    meshOf(plane),
    meshOf(plane, Float32Array),
    flatTerrain(0.1, { spacing: 1.1 }),
  ];
  for (const world of worlds) {
    for (const model of [...shapesOf(random, 0.8), { center: [0, 0, 0], radius: 0 }]) {
      let shape = settled(world, moved(model, [3, 3, 3]), [0.3, 0.1, -5]);
      assert.equal(world.sweep(shape, [5, 4, 0]), null);
      assert.equal(world.sweep(shape, { translation: [5, 4, 0], spin: [0, 0, 9] }), null);
      for (let step = 0; step < 200; step++) {
        const wish = [random(0, 0.04), random(0, 0.04), -random(0, 0.1)];
        const { displacement, hits } = world.slide(shape, wish);
        assertClose(displacement, [wish[0], wish[1], 0]);
        for (const hit of hits) assertClose(hit.normal, [0, 0, 1]);
        shape = moved(shape, displacement);
      }
    }
  }
});

test('a ramp rounded to float32 is still one plane', () => {
  const random = seeded(2);
  const lift = (x, y) => [x, y, 0.37 * x - 0.21 * y];
  const normal = plus([0, 0, 0], [-0.37, 0.21, 1], 1 / Math.hypot(0.37, 0.21, 1));
  const ramp = sheet(30, 30, (column, row) => lift(column * 0.7, row * 0.7));
  const heights = ramp.positions.filter((_, at) => at % 3 === 2);
  for (const world of [
    meshOf(ramp),
    meshOf(ramp, Float32Array),
    new Terrain({ heights, columns: 31, rows: 31, spacing: 0.7 }),
  ]) {
    for (const model of shapesOf(random, 1)) {
      const shape = settled(world, moved(model, [4, 4, 6]), [0, 0, -9]);
      const along = lift(random(5, 12), random(5, 12));
      assert.equal(world.sweep(shape, along), null);
      assertClose(world.slide(shape, plus(along, normal, -3)).displacement, along, 1e-3);
    }
  }
});

test('a shape that rests where float32 moved the floor from is touching', () => {
  const box = { min: [2, 2, 0.1], max: [3, 3, 1] };
  for (const world of [
    flatTerrain(0.1),
    meshOf(
      sheet(10, 10, (x, y) => [x, y, 0.1]),
      Float32Array,
    ),
  ]) {
    assert.equal(world.sweep(box, [5, 1, 0]), null);
    const { status, time, normal } = world.sweep(box, [5, 1, -1]);
    assert.deepEqual([status, time, normal], ['hit', 0, [0, 0, 1]]);
  }
});

test('a sphere runs along a crease and settles in a pit', () => {
  for (const slope of [0.01, 1, 50]) {
    const groove = meshOf(
      sheet(2, 8, (column, row) => [9 * (column - 1), 5 * row, 9 * slope * Math.abs(column - 1)]),
    );
    const rest = 0.5 * Math.hypot(1, slope);
    const start = [0.05, 2, rest + 0.1 * slope + 1];
    const { displacement } = groove.slide({ center: start, radius: 0.5 }, [0, 30, -500]);
    assertClose(plus(start, displacement), [0, 32, rest]);
  }
  const pit = meshOf(
    sheet(2, 2, (column, row) => [
      9 * (column - 1),
      9 * (row - 1),
      9 * (Math.abs(column - 1) + Math.abs(row - 1)),
    ]),
  );
  const ball = { center: [1, -2, 8], radius: 1 };
  const { displacement } = pit.slide(ball, [0, 0, -50]);
  assertClose(plus(ball.center, displacement), [0, 0, Math.sqrt(3)]);
  assert.deepEqual(pit.slide(moved(ball, displacement), [0, 0, -50]).displacement, [0, 0, 0]);
});

test('a box stops in a corner, and fits through a gap of its own width', () => {
  const room = new BoxSet([...tiles(9), { min: [6, 0], max: [7, 5] }]);
  const { displacement, hits } = room.slide({ min: [0, 1], max: [1, 2] }, [10, -4]);
  assertClose(displacement, [5, -1]);
  assertClose(
    hits.map((hit) => [hit.time, ...hit.normal]),
    [
      [0.25, 0, 1],
      [0.5, -1, 0],
    ],
  );

  const corridor = new BoxSet([...tiles(30, 0.3), ...tiles(30, 0.3).map((tile) => moved(tile, [0, 1.7]))]);
  for (const shape of [
    { min: [0, 0], max: [1, 0.7] },
    { center: [1, 0.35], radius: 0.35 },
  ]) {
    for (const lean of [-1, 0, 1]) assertClose(corridor.slide(shape, [7, lean]).displacement, [7, 0]);
  }
});

test('an overlap is left by a way that clears every primitive', () => {
  const room = new BoxSet([...tiles(9), { min: [6, 0], max: [7, 5] }]);
  const acrossSeam = { min: [1.75, -0.3], max: [2.25, 0.2] };
  const hit = room.sweep(acrossSeam, [1, 0]);
  assert.equal(hit.status, 'overlap');
  assertClose([hit.time, hit.depth, hit.normal, hit.point], [0, 0.3, [0, 1], [2, -0.3]]);
  const { displacement, hits } = room.slide(acrossSeam, [1, 0]);
  assertClose(displacement, [1, 0.3]);
  assert.deepEqual(
    hits.map(({ status }) => status),
    ['overlap'],
  );
  assertClose(room.slide({ min: [5.2, -0.1], max: [6.2, 0.9] }, [0, 0]).displacement, [-0.2, 0.1]);
});

test('the patch spans all the triangles that are touched', () => {
  const hit = flatTerrain(0).sweep({ min: [2.5, 2.5, 1], max: [6, 5, 2] }, [0, 0, -2]);
  const corners = hit.contacts.map((corner) => corner.map((value) => +value.toFixed(9) + 0)).sort();
  assert.deepEqual(corners, [
    [2.5, 2.5, 0],
    [2.5, 5, 0],
    [6, 2.5, 0],
    [6, 5, 0],
  ]);
});

test('a Mesh is a surface, and a Terrain is solid below, out to its rim', () => {
  const ball = { center: [5, 5, -20], radius: 1 };
  const below = meshOf(sheet(10, 10, (x, y) => [x, y, 0])).sweep(ball, [0, 0, 38]);
  assertClose([below.time, below.normal], [0.5, [0, 0, -1]]);

  const wide = flatTerrain(0, { spacing: 10, origin: [-45, -45] });
  for (const radius of [1, 0]) {
    const buried = wide.sweep({ ...ball, radius }, [1, 0, 0]);
    assert.equal(buried.status, 'overlap');
    assertClose([buried.depth, buried.normal], [20 + radius, [0, 0, 1]], 1e-6);
  }
  const side = wide.sweep(moved(ball, [-61, 0, -1e4]), [20, 0, 0]);
  assertClose([side.time, side.normal], [0.5, [-1, 0, 0]]);

  const holed = new Terrain({
    heights: Array(121).fill(0).with(60, NaN),
    columns: 11,
    rows: 11,
    spacing: 10,
  });
  assert.equal(holed.sweep({ center: [50, 50, 5], radius: 1 }, [0, 0, -99]), null);
  const wall = holed.sweep({ center: [50, 52, -50], radius: 1 }, [18, 0, 0]);
  assertClose([wall.time, wall.normal], [0.5, [-1, 0, 0]]);
});

test('a shape buried in a slope leaves along its normal', () => {
  const heights = Array.from({ length: 41 * 41 }, (_, at) => 0.75 * (at % 41));
  const { depth, normal } = new Terrain({ heights, columns: 41, rows: 41 }).sweep(
    { center: [20, 20, 10], radius: 1 },
    [0, 0, 0],
  );
  assertClose([depth, normal], [5, [-0.6, 0, 0.8]]);
});

test('a shape from far away, moved to its time, is not in overlap', () => {
  const random = seeded(3);
  const floor = meshOf(sheet(4, 4, (x, y) => [10 * x - 20, 10 * y - 20, 0.1]));
  for (let trial = 0; trial < 40; trial++) {
    const away = plus([0, 0, 2e8], randomVector(random, 1e8));
    for (const model of shapesOf(random, 1)) {
      const rested = settled(floor, moved(model, away), plus([0, 0, 0], away, -1.7));
      assert.equal(floor.sweep(rested, [1, 1, 0]), null);
      const { status, time, normal } = floor.sweep(rested, [0, 0, -1]);
      assert.ok(status === 'hit' && time < 1e-4 && dot(normal, [0, 0, 1]) > 0.999);
    }
  }
});

test('empty worlds and empty batches give empty answers', () => {
  const ball = { center: [0, 0, 0], radius: 1 };
  for (const world of [new Mesh([]), new BoxSet([]), flatTerrain(NaN)]) {
    assert.equal(world.sweep(ball, [1, 2, 3]), null);
    assert.deepEqual(world.slide(ball, [1, 2, 3]), { displacement: [1, 2, 3], hits: [] });
    assert.equal(world.sweepMany(ball, []).t.length, 0);
  }
  assert.deepEqual(new Mesh([]).overlapping(ball), new Uint32Array());
});
