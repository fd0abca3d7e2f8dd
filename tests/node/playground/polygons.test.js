// The polygons lesson draws the sweep from its trace. Brute force checks what it would show.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buffer, difference, fromRings, init, toRings, triangulate, union } from 'raystroke';
import * as explain from 'raystroke/explain';
import { pick, seeded, seeds } from '../../support/random.js';
import { importPlayground } from './modules.js';

await Promise.all([init(), explain.init()]);
const { placed, replay } = await importPlayground('pages/polygons/replay');
const { areasByWinding, bandsOf, labelPlaces, trapezoidsOf, xAt } =
  await importPlayground('pages/polygons/faces');
const { areaOf, signedArea } = await importPlayground('lessons/polygons');

const near = (actual, expected, why) =>
  assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}: ${why}`);
const edgesOf = (ring) => ring.map((from, at) => [from, ring[(at + 1) % ring.length]]);
const side = ([a, b], p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
const stepsOf = (work) => explain.record(work).steps;

/** On a small grid of whole numbers, edges often overlap, lie level and meet at corners. */
function pointsFor(seed, most = 9) {
  const random = seeded(seed);
  const step = pick(random, [2, 1, 0.25]);
  const coordinate = () => Math.round(random(-4, 4) / step) * step + 0;
  return Array.from({ length: Math.floor(random(3, most)) }, () => [coordinate(), coordinate()]);
}

/** By adding up angles, which shares nothing with counting crossings. */
function turnsRound([middleX, middleY], ring) {
  // An edge that is retraced leaves no mark on a face, so a face's middle may lie on one.
  const [x, y] = [middleX + 1e-8, middleY + 1e-8 * Math.PI];
  const angles = edgesOf(ring).map(([a, b]) =>
    Math.atan2(side([[x, y], a], b), (a[0] - x) * (b[0] - x) + (a[1] - y) * (b[1] - y)),
  );
  return Math.round(angles.reduce((sum, angle) => sum + angle) / (2 * Math.PI)) + 0;
}

function* middlesOf(moments) {
  for (const { corners, edge } of trapezoidsOf(bandsOf(moments))) {
    if (signedArea(corners) < 1e-6) continue;
    yield [[0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4), edge];
  }
}

test('the sweep line is in order, and each face has its true winding number', () => {
  for (const seed of seeds(300)) {
    const ring = pointsFor(seed);
    const { result, steps } = explain.record(() => union(fromRings([[ring]])));
    const [[{ moments, corners }]] = replay(steps);
    assert.deepEqual(
      corners.slice(0, ring.length).map(({ point }) => point),
      ring,
    );
    assert.deepEqual(moments.at(-1)?.active ?? [], []);
    for (const { bottom, top, active } of bandsOf(moments)) {
      const places = active.map((edge) => xAt(edge, (bottom + top) / 2));
      assert.deepEqual(
        places,
        places.toSorted((a, b) => a - b),
        `seed ${seed}`,
      );
    }
    for (const [middle, edge] of middlesOf(moments)) {
      assert.equal(edge.winding, turnsRound(middle, ring), `seed ${seed}`);
      assert.equal(edge.isInside, edge.winding !== 0);
    }
    for (const { at, room, winding } of labelPlaces(moments))
      if (room > 1e-3) assert.equal(winding, turnsRound(at, ring), `seed ${seed}`);
    const areas = areasByWinding(trapezoidsOf(bandsOf(moments)));
    near(
      areas.reduce((sum, [winding, area]) => sum + winding * area, 0),
      signedArea(ring),
      `seed ${seed}`,
    );
    near(
      areas.reduce((sum, [, area]) => sum + area, 0),
      areaOf(toRings(result)),
      `seed ${seed}`,
    );
  }
});

test('in general position there is one swap for each pair of edges that cross, and each was foreseen', () => {
  for (const seed of seeds(100)) {
    const random = seeded(seed);
    const ring = Array.from({ length: 8 }, () => [random(-4, 4), random(-4, 4)]);
    const parts = (edge, [p, q]) => side(edge, p) * side(edge, q) < 0;
    const edges = edgesOf(ring);
    const pairs = edges.flatMap((one, at) =>
      edges.slice(at + 1).filter((other) => parts(one, other) && parts(other, one)),
    );
    const [[{ moments }]] = replay(stepsOf(() => union(fromRings([[ring]]))));
    const swaps = moments.filter(({ kind }) => kind === 'swap');
    assert.equal(swaps.length, pairs.length, `seed ${seed}`);
    for (const { at, foreseen } of swaps)
      assert.ok(
        foreseen.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < 1e-6),
        `seed ${seed}`,
      );
  }
});

test('a line’s ring names its sides rightly, and goes round just its buffer', () => {
  for (const seed of seeds(150)) {
    const line = pointsFor(seed, 8).slice(1);
    const options = {
      join: ['bevel', 'miter', 'round'][seed % 3],
      cap: 'butt',
      closed: false,
      tolerance: 0.04,
    };
    const { result, steps } = explain.record(() => buffer(line, 1, options));
    const [[{ moments }]] = replay(steps);
    const areas = areasByWinding(trapezoidsOf(bandsOf(moments)));
    assert.ok(
      areas.every(([winding]) => winding > 0),
      `seed ${seed}`,
    );
    // The buffer closes the pinholes that chords leave, which are within its tolerance.
    const covered = areas.reduce((sum, [, area]) => sum + area, 0);
    assert.ok(Math.abs(covered - areaOf(toRings(result))) < 0.01, `seed ${seed}`);
  }
  const [[{ corners }]] = replay(
    stepsOf(() =>
      buffer(
        [
          [0, 0],
          [9, 0],
          [9, 0.5],
        ],
        1,
        { join: 'bevel', cap: 'butt' },
      ),
    ),
  );
  const partFrom = (x, y) =>
    corners.find(({ point }) => Math.hypot(point[0] - x, point[1] - y) < 1e-9).label >>> 28;
  assert.deepEqual([partFrom(9, 0), partFrom(0, 1), partFrom(0, -1), partFrom(9, 1)], [0, 1, 2, 3]);
});

test('the third resolve of a difference has both shapes, each with its own count', () => {
  for (const seed of seeds(150)) {
    const [a, b] = [pointsFor(seed), pointsFor(-seed)];
    const [, , [{ moments }]] = replay(stepsOf(() => difference(fromRings([[a]]), fromRings([[b]]))));
    for (const [middle, edge] of middlesOf(moments)) {
      const [inA, inB] = [a, b].map((ring) => turnsRound(middle, ring) !== 0);
      assert.deepEqual([edge.winding, edge.isInside], [2 ** 16 * inA + inB, inA && !inB], `seed ${seed}`);
    }
  }
});

test('far from the origin crossings go to whole numbers, and the last pass has none', () => {
  const far = 2 ** 52;
  for (const seed of seeds(200)) {
    const ring = pointsFor(seed).map((point) => point.map((value) => far + Math.round(value)));
    const [passes] = replay(
      stepsOf(() => buffer(fromRings([[ring]]), 0)),
      far,
    );
    assert.deepEqual(
      passes.map(({ isClean }) => isClean),
      passes.map((_, at) => at === passes.length - 1),
    );
    for (const { exact, rounded } of passes[0].roundings)
      assert.ok(
        rounded.every((value, axis) => Number.isInteger(value) && Math.abs(value - exact[axis]) <= 0.5),
      );
    const { output } = passes.at(-1);
    for (const one of output) {
      for (const other of output)
        assert.ok(
          side(one, other[0]) * side(one, other[1]) >= 0 || side(other, one[0]) * side(other, one[1]) >= 0,
        );
    }
  }
});

test('the reported triangles are those that come out', () => {
  for (const seed of seeds(50)) {
    const outline = buffer(pointsFor(seed), 0.5, { tolerance: 0.05 });
    const { result, steps } = explain.record(() => triangulate(outline, { precision: 'float64' }));
    const reported = placed(steps).filter(({ step }) =>
      ['planar.triangle', 'planar.ear'].includes(step.name),
    );
    const { positions, origin, indices } = result;
    const cornerAt = (at) => [0, 1].map((axis) => origin[axis] + positions[2 * indices[at] + axis]).join();
    assert.deepEqual(
      reported.map(({ point }) => [0, 2, 4].map((at) => point(at).join()).sort()),
      Array.from({ length: indices.length / 3 }, (_, at) =>
        [0, 1, 2].map((next) => cornerAt(3 * at + next)).sort(),
      ),
    );
  }
});
