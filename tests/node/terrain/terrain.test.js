import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Mesh, memoryUsage, Terrain } from 'raystroke';
import { assertClose, assertFails } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';
import { fractalGrid, gridMesh, gridOf } from '../../support/terrain.js';

await init();

const down = (x, y, z = 100) => ({ origin: [x, y, z], direction: [0, 0, -1] });
const slope = () => new Terrain(gridOf(3, 3, (c, r) => 5 * c + 10 * r, { spacing: 5 }));
const holed = (marker, noData) =>
  new Terrain(gridOf(5, 5, (c, r) => (c === 2 && r === 2 ? marker : 7), { noData }));

test('a plane gives its height, and a hit its triangle, weights and normal', () => {
  const terrain = slope();
  assert.equal(terrain.raycast(down(5, 2.5)).t, 90);
  assert.equal(terrain.heightAt(10, 10), 30);
  assert.equal(terrain.heightAt(10.001, 10), null);
  const hit = terrain.raycast(down(9, 6));
  assert.deepEqual([hit.triangle, hit.frontFace], [6, true]);
  const normal = [-1, -2, 1].map((part) => part / Math.sqrt(6));
  assertClose([hit.u, hit.v, hit.point, hit.normal], [0.6, 0.2, [9, 6, 21], normal]);
  assert.equal(terrain.raycast(down(6, 9)).triangle, 7);
  assert.equal(terrain.raycast({ origin: [9, 6, 0], direction: [0, 0, 2] }).frontFace, false);
  assert.equal(terrain.raycast({ ...down(9, 6), far: 78 }), null);
});

test('grid lines, diagonals and the outer edge are exact for any origin and spacing', () => {
  const layouts = [
    { origin: [0, 0], spacing: [30.87, 30.87] },
    { origin: [512345.678, 4903210.987], spacing: [30.87, -0.1] },
    { origin: [-72, 45], spacing: [-1 / 1200, -1 / 3600] },
    { origin: [1e-6, 3e-6], spacing: [-1.7e-7, 3e-9] },
  ];
  for (const { origin, spacing } of layouts) {
    const random = seeded(3);
    const grid = gridOf(38, 21, () => Math.floor(random(-50, 50)), { origin, spacing });
    const terrain = new Terrain(grid);
    for (const [index, height] of grid.heights.entries()) {
      const [c, r] = [index % 38, Math.floor(index / 38)];
      const at = (right, up) => [origin[0] + (c + right) * spacing[0], origin[1] + (r + up) * spacing[1]];
      assert.equal(terrain.heightAt(...at(0, 0)), height);
      assert.deepEqual([...terrain.heightsAt(at(0, 0))], [height]);
      assert.equal(terrain.raycast(down(...at(0, 0))).t, 100 - height);
      for (const [right, up] of [
        [1, 0],
        [0, 1],
        [1, 1],
      ]) {
        if (c + right > 37 || r + up > 20) continue;
        const middle = (height + grid.heights[index + right + 38 * up]) / 2;
        assertClose(terrain.raycast(down(...at(right / 2, up / 2))).t, 100 - middle, 1e-5);
      }
    }
  }
});

test('a void is a hole of six triangles, whose rim is ground', () => {
  const lowestFloat = -3.4028234663852886e38;
  for (const terrain of [holed(NaN), holed(-9999.9, -9999.9), holed(lowestFloat, lowestFloat)]) {
    assert.deepEqual([...terrain.heightsAt([2, 2, 2.5, 2.5, 3, 2, 2.5, 1.5, 2.9, 1.1])], [NaN, NaN, 7, 7, 7]);
    assert.equal(terrain.raycast(down(2.2, 2.1)), null);
    assert.equal(terrain.raycast(down(3, 2.5)).t, 93);
    assert.deepEqual(terrain.lineOfSight([0, 2, 8], [4, 2, 8]), { status: 'unknown' });
    assert.deepEqual(terrain.lineOfSight([0, 1, 8], [4, 1, 8]), { status: 'visible' });
    assertClose(terrain.lineOfSight([2, 2, 5], [4, 2, 5]).blockedAt, [3, 2, 5]);
    const { coords, offsets, ranges } = terrain.drape([
      [0, 2],
      [4, 2],
    ]);
    assert.deepEqual([...coords], [0, 2, 7, 1, 2, 7, 3, 2, 7, 4, 2, 7]);
    assert.deepEqual(
      [[...offsets], [...ranges]],
      [
        [0, 2, 4],
        [0, 2],
      ],
    );
    assert.deepEqual(
      [...terrain.viewshed([0, 2, 9])],
      Array.from({ length: 25 }, (_, index) => +(index !== 12)),
    );
  }
});

test('a grid of nothing but voids has no ground', () => {
  const terrain = new Terrain(gridOf(20, 20, () => NaN));
  assert.equal(terrain.raycast(down(3, 3)), null);
  assert.equal(terrain.lineOfSight([1, 1, 0], [9, 9, 0]).status, 'unknown');
  assert.equal(
    terrain.drape([
      [1, 1],
      [9, 9],
    ]).coords.length,
    0,
  );
  assert.ok(terrain.viewshed([3, 3, 1]).every((seen) => seen === 0));
});

test('a draped line goes over the ridge', () => {
  const terrain = new Terrain({ heights: [0, 3, 0, 0, 3, 0], columns: 3, rows: 2, spacing: 4 });
  assert.deepEqual(
    [
      ...terrain.drape([
        [0, 0],
        [8, 0],
      ]).coords,
    ],
    [0, 0, 0, 4, 0, 3, 8, 0, 0],
  );
  const across = [0, 1, 0, 1, 1, 0.75, 4, 1, 3, 5, 1, 2.25, 8, 1, 0];
  assert.deepEqual(
    [
      ...terrain.drape([
        [0, 1],
        [8, 1],
      ]).coords,
    ],
    across,
  );
  assert.deepEqual(
    [
      ...terrain.drape([
        [-1e30, 1],
        [1e30, 1],
      ]).coords,
    ],
    across,
  );
});

test('drape takes points, repeats, empty lines and lines that miss', () => {
  const lines = [
    [[1, 1]],
    [],
    [
      [20, 0],
      [20, 9],
    ],
    [
      [0, 0, 9],
      [0, 0, 9],
      [0, 5, 9],
      [0, 5, 9],
    ],
    [
      [2, 1],
      [2, 1],
    ],
  ];
  const { coords, offsets, ranges, stride } = slope().drape(lines);
  assertClose(coords, [1, 1, 3, 0, 0, 0, 0, 5, 10, 2, 1, 4]);
  assert.deepEqual([[...offsets], [...ranges], stride], [[0, 1, 3, 4], [0, 1, 1, 1, 2, 3], 3]);
});

test('a wall one sample thick blocks, and touching does not', () => {
  const terrain = new Terrain(gridOf(1001, 3, (c) => (c === 500 ? 10 : 0)));
  assertClose(terrain.lineOfSight([0, 1, 2], [1000, 1, 2]).blockedAt, [499.2, 1, 2]);
  assert.equal(terrain.lineOfSight([0, 1, 10], [1000, 1, 10]).status, 'visible');
  assert.equal(terrain.lineOfSight([0, 1, 9.9999], [1000, 1, 9.9999]).status, 'blocked');
  assert.equal(terrain.lineOfSight([0, 0, 0], [400, 2, 0]).status, 'visible');
  assert.equal(terrain.lineOfSight([-1, 1, 2], [400, 1, 2]).status, 'unknown');
  assert.deepEqual(terrain.lineOfSight([5, 1, -1], [5, 1, 3]).blockedAt, [5, 1, -1]);
  assert.equal(terrain.lineOfSight([5, 1, 1], [5, 1, 1]).status, 'visible');
});

test('a sight line may end on a height that float32 rounds up', () => {
  const terrain = new Terrain(gridOf(9, 9, (c, r) => 0.1 * c + 1000.7 * r));
  assert.equal(terrain.lineOfSight([0, 0, 0], [7, 5, 0.7 + 5003.5]).status, 'visible');
  assert.ok(terrain.viewshed([4, 4, 0.4 + 4002.8]).every((seen) => seen === 1));
});

test('a wall casts the shadow that similar triangles give', () => {
  const terrain = new Terrain(gridOf(60, 9, (c) => (c === 10 ? 3 : 0)));
  const hidden = (options) =>
    [...terrain.viewshed([0, 4, 4], options).subarray(240, 300).entries()]
      .filter(([, seen]) => !seen)
      .map(([column]) => column);
  const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
  assert.deepEqual(hidden(), range(11, 39));
  assert.deepEqual(hidden({ targetHeight: 2 }), range(11, 19));
  assert.deepEqual(hidden({ targetHeight: 3, radius: 50 }), range(51, 59));
  assert.ok(terrain.viewshed([0, 4, -1]).every((seen) => seen === 0));
});

test('on fractal ground, batches agree with a Mesh and a viewshed with its sight lines', () => {
  const grid = fractalGrid(150);
  const terrain = new Terrain(grid);
  const { positions, indices, bounds } = gridMesh(grid);
  const random = seeded(8);
  const inside = () => bounds.min.map((low, axis) => random(low, bounds.max[axis]));
  const rays = Array.from({ length: 9000 }, () => [
    ...inside(),
    random(-1, 1),
    random(-1, 1),
    random(-0.3, 0.3),
  ]).flat();
  const mesh = new Mesh(positions, indices);
  for (const options of [{}, { side: 'back' }, { side: 'front', near: 100, far: 900 }]) {
    const [ours, theirs] = [terrain, mesh].map((world) => world.raycastMany(rays, options));
    assert.ok(ours.index.filter((index) => index >= 0).length > 500);
    assert.deepEqual(ours.index, theirs.index);
    assertClose(ours.t, theirs.t, 1e-6);
    assert.deepEqual(terrain.occludedMany(rays, options), mesh.occludedMany(rays, options));
  }

  const points = Float32Array.from({ length: 10_000 }, () => random(-100, 4600));
  const out = new Float64Array(5000);
  assert.equal(terrain.heightsAt(points, { out }), out);
  assertClose(
    out.map((height) => height || 0),
    [...out.keys()].map((index) => mesh.heightAt(points[2 * index], points[2 * index + 1]) ?? 0),
  );

  const eye = [2000, 2222, terrain.heightAt(2000, 2222) + 30];
  const expected = Uint8Array.from(
    grid.heights,
    (_, index) => terrain.lineOfSight(eye, positions.subarray(3 * index, 3 * index + 3)).status === 'visible',
  );
  assert.deepEqual(terrain.viewshed(eye), expected);
  assert.ok(expected.includes(0) && expected.includes(1));
});

test('holds at most 8 bytes a sample, and gives them back', () => {
  for (const [columns, rows] of [
    [300, 300],
    [20_000, 3],
    [3, 20_000],
  ]) {
    const before = memoryUsage().liveBytes;
    const terrain = new Terrain({ heights: new Int16Array(columns * rows), columns, rows });
    terrain.viewshed([1, 1, 1]);
    assert.ok(memoryUsage().liveBytes - before <= 8 * columns * rows);
    terrain.dispose();
    assert.equal(memoryUsage().liveBytes, before);
    assertFails(() => terrain.heightAt(0, 0), 'disposed', /heightAt/);
  }
});

test('bad input is named, leaks nothing, and the next call works', () => {
  const terrain = slope();
  const before = memoryUsage().liveBytes;
  const build = (change) => () => new Terrain({ heights: [0, 0, 0, 0], columns: 2, rows: 2, ...change });
  const far = new Float64Array(10_000).fill(NaN, 9001);
  for (const [call, message] of [
    [() => new Terrain(), /Terrain: grid is undefined/],
    [build({ rows: 3 }), /heights has 4 items; 2 columns and 3 rows need 6/],
    [build({ columns: 4, rows: 1 }), /rows is 1/],
    [build({ heights: [0, 0, null, 0] }), /heights\[2\] is null/],
    [build({ heights: [0, -3.4e38, 0, 0] }), /heights\[1\].*noData/],
    [build({ spacing: [1, 0] }), /spacing is zero/],
    [build({ origin: [1e20, 0] }), /too small/],
    [build({ origin: [0, 0, 5] }), /origin has a z/],
    [build({ noData: '0' }), /noData is "0"/],
    [() => terrain.heightAt(0, NaN), /heightAt: y is NaN/],
    [() => terrain.heightsAt(far), /points\[9001\] is NaN/],
    [() => terrain.heightsAt([0, 0], { out: [] }), /out must be/],
    [() => terrain.lineOfSight([0, 0], [1, 1, 1]), /from is 2D/],
    [
      () =>
        terrain.drape([
          [0, 0],
          [1, NaN],
        ]),
      /drape: lines\[1\] is NaN/,
    ],
    [() => terrain.viewshed([0, 0, 1], { radius: -1 }), /radius must be 0 or more/],
    [() => terrain.viewshed([0, 0, 1], { targetHeight: -1 }), /targetHeight must be 0 or more/],
  ]) {
    assertFails(call, 'invalid-input', message);
  }
  assertFails(build({ columns: 1e5, rows: 1e5 }), 'limit-exceeded', /samples/);
  assert.ok(memoryUsage().liveBytes <= before);
  assert.equal(terrain.heightAt(1, 1), 3);
});
