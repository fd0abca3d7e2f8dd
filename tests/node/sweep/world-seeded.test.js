// Each World query against a loop of pairwise queries, which tests/core/sweep holds to an independent static test.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, Mesh, penetration, sweep, Terrain } from 'raystroke';
import { assertClose } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';
import { moved, plus, randomVector, shapesOf, sheet, trianglesOf } from './scenes.js';

await init();

function boxes(dimensions) {
  return (random, place) => {
    const parts = Array.from({ length: 40 }, () => {
      const min = randomVector(random, 9, dimensions);
      return { min: place(min), max: place(min.map((low) => low + random(0, dimensions === 2 ? 1 : 3))) };
    });
    return { world: new BoxSet(parts), parts };
  };
}

function soup(random, place) {
  const parts = Array.from({ length: 60 }, (_, index) => {
    const center = randomVector(random, 9);
    const vertices = [0, 1, 2].map(() => place(plus(center, randomVector(random, 3))));
    return { vertices: index % 10 === 0 ? vertices.with(2, vertices[1]) : vertices };
  });
  return { world: new Mesh(parts.flatMap(({ vertices }) => vertices.flat())), parts };
}

function hills(random, place, scale) {
  const grid = sheet(6, 6, (column, row) => {
    const [x, y] = place([9 - 3 * column, 3 * row - 9, 0]);
    return [x, y, random() < 0.06 ? NaN : Math.fround(random(-7, -1) * scale)];
  });
  const heights = grid.positions.filter((_, at) => at % 3 === 2);
  const parts = trianglesOf(grid).map((top) =>
    top.flat().includes(NaN) ? null : { vertices: [...top, ...top.map(([x, y]) => [x, y, -60 * scale])] },
  );
  const origin = grid.positions.slice(0, 2);
  return {
    world: new Terrain({ heights, columns: 7, rows: 7, origin, spacing: [-3 * scale, 3 * scale] }),
    parts,
  };
}

function checkSweep({ world, parts }, shape, motion, slack) {
  const each = parts.map((part) => part && sweep(shape, motion, part));
  const hit = world.sweep(shape, motion);
  const overlap = each.some((one) => one?.status === 'overlap');
  assertClose(hit?.time ?? Infinity, Math.min(...each.map((one) => one?.time ?? Infinity)), slack);
  if (!hit) return hit;
  assert.equal(hit.status, overlap ? 'overlap' : 'hit');
  assert.equal(each[hit.index].status, hit.status);
  if (overlap) {
    const freed = moved(shape, hit.normal, hit.depth);
    assert.equal(
      world.sweep(
        freed,
        hit.normal.map(() => 0),
      ),
      null,
    );
    assert.equal(world.sweep(moved(shape, hit.normal, hit.depth * 0.99), hit.normal).status, 'overlap');
  } else {
    assertClose([hit.time, hit.normal], [each[hit.index].time, each[hit.index].normal], 1e3 * slack);
  }
  return hit;
}

const builders = { 'a Mesh': soup, 'a 3D BoxSet': boxes(3), 'a 2D BoxSet': boxes(2), 'a Terrain': hills };
for (const [name, build] of Object.entries(builders)) {
  for (const [seed, scale, offset] of [
    [1, 1, 0],
    [2, 2 ** -20, 0],
    [3, 2 ** 20, 0],
    [4, 1, 2e7],
  ]) {
    test(`${name} answers as its parts do: seed ${seed}, scale ${scale}, offset ${offset}`, () => {
      const random = seeded(seed);
      const place = (point) => point.map((value, axis) => value * scale + (axis < 2 ? offset : 0));
      const scene = build(random, place, scale);
      const { world, parts } = scene;
      const slack = offset ? 1e-5 : 1e-9;
      const seen = new Set();
      for (let trial = 0; trial < 10; trial++) {
        for (const model of shapesOf(random, scale, world.dimensions)) {
          const shift = place(randomVector(random, 10, world.dimensions));
          const shape = moved(model, shift);
          const translation = randomVector(random, 20 * scale, world.dimensions);
          const hit = checkSweep(scene, shape, translation, slack);
          seen.add(hit?.status);
          const many = world.sweepMany(model, [...shift, ...translation]);
          assertClose(many.t[0], hit?.time ?? Infinity, slack);
          assert.equal(many.index[0] >= 0, hit !== null);

          const spin = world.dimensions === 2 ? random(-9, 9) : randomVector(random, 6);
          checkSweep(scene, shape, { translation, spin }, slack);
          if (world instanceof Terrain) continue;
          const inside = [...parts.keys()].filter((index) => penetration(shape, parts[index]));
          assert.deepEqual([...world.overlapping(shape)], inside);
        }
      }
      assert.deepEqual(seen, new Set(['hit', 'overlap', undefined]));
    });
  }
}

test('sweepMany writes into `out`, and takes float32', () => {
  const wall = new BoxSet([4, -1, 5, 1], { dimensions: 2 });
  const out = { t: new Float64Array(3), index: new Int32Array(3) };
  const moves = new Float32Array([0, 0, 6, 0, 0, 9, 6, 0, 4, 0, 1, 0]);
  assert.equal(wall.sweepMany({ center: [0, 0], radius: 1 }, moves, { out }), out);
  assert.deepEqual(
    [[...out.t], [...out.index]],
    [
      [0.5, Infinity, 0],
      [0, -1, 0],
    ],
  );
});
