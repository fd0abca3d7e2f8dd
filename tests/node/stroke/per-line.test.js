import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buffer, init, simplify, stroke } from 'raystroke';
import { geosIsValid } from '../../peers/geos.js';
import { assertClose, assertFails } from '../../support/assertions.js';
import { track } from '../../support/lines.js';
import { pointsOf, polygonArea, triangleArea } from '../../support/polygons.js';
import { pick, seeded, seeds } from '../../support/random.js';

await init();

const randomLine = (random, most = 7) =>
  Array.from({ length: Math.floor(random(0, most)) }, () => [random(0, 30), random(0, 30)]);
const randomOutline = (random) => ({
  join: pick(random, ['miter', 'bevel', 'round']),
  cap: pick(random, ['butt', 'square', 'round']),
});

test('a width and a colour per line give what a call for each line does', () => {
  for (const seed of seeds(60)) {
    const random = seeded(seed);
    const lines = [
      ...Array.from({ length: 5 }, () => randomLine(random)),
      ...(seed % 10 ? [] : [track(4000), track(3000, 2)]),
    ];
    const lineWidths = lines.map(() => pick(random, [0, 1, random(0.1, 5)]));
    const lineColors = Uint8Array.from({ length: 4 * lines.length }, () => random(0, 256));
    const style = {
      ...randomOutline(random),
      tolerance: pick(random, [undefined, 0.02]),
      dash: pick(random, [undefined, undefined, [3, 1]]),
      overlap: seed % 3 === 0 && seed % 10 ? 'once-per-line' : 'allow',
      precision: 'float64',
    };
    const all = stroke(lines, {
      ...style,
      lineWidths,
      lineColors,
      out: stroke(lines, { width: 1, ...style }),
    });
    for (const [index, line] of lines.entries()) {
      const range = all.ranges.subarray(index, index + 2);
      const expected = triangleArea(stroke([line], { ...style, width: lineWidths[index] }));
      assertClose(
        triangleArea(all, ...range),
        expected,
        style.overlap === 'allow' ? 1e-9 * expected : 0.02 * expected + 0.1,
        `seed ${seed}`,
      );
      const colors = new Uint32Array(all.colors.buffer);
      assert.ok(
        all.indices
          .subarray(...range)
          .every((vertex) => colors[vertex] === new Uint32Array(lineColors.buffer)[index]),
        `seed ${seed}`,
      );
    }
  }
});

test('per-line lists must fit the lines, and stand in place of those per point', () => {
  const lines = [pointsOf('0 0, 1 0'), pointsOf('0 1, 1 1')];
  assertFails(
    () => stroke(lines, { lineWidths: [1] }),
    'invalid-input',
    /lineWidths has 1 items; expected 2 for 2 lines/,
  );
  assertFails(() => stroke(lines, { lineWidths: [1, -1] }), 'invalid-input', /lineWidths\[1\] is negative/);
  assertFails(
    () => stroke(lines, { width: 1, lineColors: new Uint8Array(8), colors: new Uint8Array(16) }),
    'invalid-input',
    /lineColors/,
  );
});

test('the origin is where it is asked to be', () => {
  for (const overlap of ['allow', 'once']) {
    const { origin, positions } = stroke(pointsOf('100 50, 110 50'), {
      width: 2,
      origin: { x: 90, y: 0 },
      overlap,
    });
    assert.deepEqual(
      [origin, [...new Set(positions)].sort()],
      [
        [90, 0],
        [10, 20, 49, 51],
      ],
    );
  }
});

test('a stroke that gains a point on every frame seldom gets new storage', () => {
  const points = track(600);
  const buffers = new Set();
  let out;
  for (let count = 2; count <= points.length; count++) {
    out = stroke(points.slice(0, count), { width: 3, out });
    buffers.add(out.positions.buffer);
  }
  assert.deepEqual(out, stroke(points, { width: 3 }));
  assert.ok(buffers.size < 20);
});

test('a buffer with a distance per point is the outline of that stroke', () => {
  // The hull of two discs: a trapezoid on each side, and what shows of each disc.
  const lean = Math.asin(2 / 10);
  const hull = (3 + 1) * Math.sqrt(96) + 9 * (Math.PI / 2 + lean) + (Math.PI / 2 - lean);
  assertClose(polygonArea(buffer(pointsOf('0 0, 10 0'), [3, 1], { tolerance: 1e-6 })), hull, 1e-3);
  for (const seed of seeds(60)) {
    const random = seeded(seed);
    const lines = [randomLine(random), randomLine(random)];
    const distances = lines.flat().map(() => pick(random, [0, random(0.1, 4), random(0.1, 4)]));
    const style = { ...randomOutline(random), tolerance: 1e-3 };
    const outline = buffer(lines, distances, style);
    assert.ok(geosIsValid(outline));
    const covered = stroke(lines, {
      ...style,
      width: distances.map((distance) => 2 * distance),
      overlap: 'once',
      precision: 'float64',
    });
    assertClose(polygonArea(outline), triangleArea(covered), 1e-6, `seed ${seed}`);
    assert.equal(buffer(lines, distances, { dissolve: false }).ranges.length, 3);
  }
  assertFails(
    () => buffer(pointsOf('0 0, 10 0'), [1]),
    'invalid-input',
    /distances needs one value for each point/,
  );
});

function distanceToSegment([x, y], [ax, ay], [bx, by]) {
  const share = Math.max(
    0,
    Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0),
  );
  return Math.hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay));
}

test('simplify keeps the ends and a subset of the points, and strays no farther than the tolerance', () => {
  assert.deepEqual([...simplify(pointsOf('0 0, 5 0.1, 10 0, 4 0'), 0.2).coords], [0, 0, 10, 0, 4, 0]);
  const few = simplify([[], [[1, 2]], pointsOf('0 0, 1 0, 2 0')], 0);
  assert.deepEqual(
    [[...few.offsets], [...few.ranges]],
    [
      [0, 0, 1, 3],
      [0, 1, 2, 3],
    ],
  );
  const spiral = Array.from({ length: 20_000 }, (_, at) => [at * Math.cos(at), at * Math.sin(at)]);
  for (const [points, tolerance] of [
    [track(5000), 8],
    [track(5000, 2), 0.5],
    [spiral, 300],
  ]) {
    // Each point's z is its index.
    const { coords } = simplify(
      points.map((point, index) => [...point, index]),
      tolerance,
    );
    const kept = coords.filter((_, at) => at % 3 === 2);
    assert.deepEqual([kept[0], kept.at(-1)], [0, points.length - 1]);
    assert.ok(kept.length < points.length);
    for (let at = 1; at < kept.length; at++) {
      assert.deepEqual([...coords.subarray(3 * at, 3 * at + 2)], points[kept[at]]);
      for (let index = kept[at - 1]; index < kept[at]; index++) {
        assert.ok(
          distanceToSegment(points[index], points[kept[at - 1]], points[kept[at]]) <= tolerance * (1 + 1e-9),
        );
      }
    }
  }
  assertFails(() => simplify([], -1), 'invalid-input', /tolerance is negative/);
});
