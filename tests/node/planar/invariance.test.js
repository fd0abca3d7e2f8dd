// Changes to the input that must not change the answer, and the cases that once did.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  buffer,
  fromRings,
  init,
  memoryUsage,
  offset,
  stroke,
  Terrain,
  toRings,
  triangulate,
} from 'raystroke';
import { geosIsValid } from '../../peers/geos.js';
import { assertClose, assertFails } from '../../support/assertions.js';
import { borders } from '../../support/lines.js';
import {
  holds,
  pointsOf,
  polygonArea,
  ringLength,
  scribble,
  sumOf,
  triangleArea,
} from '../../support/polygons.js';
import { pick, seeded, seeds } from '../../support/random.js';

await init();

const fine = { tolerance: 1e-5 };
const polygonOf = (text) => fromRings([[pointsOf(text)]]);

test('one side of a sharp turn stays on its side, with or without a point on a segment', () => {
  for (const line of ['0 0, 20 0, 4 12', '0 0, 18 0, 20 0, 4 12']) {
    assertClose(polygonArea(buffer(pointsOf(line), 3, { side: 'left' })), 93);
  }
  // The strip stops under the short last segment: 18 by 3, and a triangle of 2 by 0.5.
  assertClose(polygonArea(buffer(pointsOf('0 0, 20 0, 18 0.5'), 3, { side: 'left' })), 54.5);
});

test("a ring's inner side is its polygon less the shrunk polygon", async () => {
  assertClose(polygonArea(buffer(pointsOf('0 0, 10 0, 10 2, 0 2, 0 0'), 3, { side: 'left' })), 20);
  let tried = 0;
  for (const [line, points] of (await borders('110m')).entries()) {
    const area = buffer(fromRings([[points]]), 0);
    if (area.ringOffsets.length !== 2 || area.coords.length < 40) continue;
    const distance = Math.sqrt(polygonArea(area)) / 5;
    const options = { tolerance: distance * 1e-4 };
    const inner = buffer({ coords: area.coords }, distance, { ...options, side: 'left' });
    const outer = buffer({ coords: area.coords }, distance, { ...options, side: 'right' });
    const [shrunk, whole, grown] = [-distance, 0, distance].map((by) =>
      polygonArea(buffer(area, by, options)),
    );
    assertClose(
      [polygonArea(inner) / (whole - shrunk), polygonArea(outer) / (grown - whole)],
      [1, 1],
      1e-4,
      `line ${line}`,
    );
    tried++;
  }
  assert.ok(tried > 10);
});

test('the parts of a polygon that have no area still grow', () => {
  const spiked = (width) => polygonOf(`0 0, 10 0, 10 5, 30 5, 10 ${5 + width}, 10 10, 0 10`);
  assertClose(polygonArea(buffer(spiked(0), 1, fine)), 182.71, 0.01);
  for (const join of ['round', 'miter', 'bevel']) {
    assertClose(
      polygonArea(buffer(spiked(0), 1, { join })),
      polygonArea(buffer(spiked(1e-9), 1, { join })),
      0.02,
      join,
    );
  }
  assertClose(polygonArea(buffer(polygonOf('0 0, 10 0, 10 0, 0 0'), 1, fine)), 20 + Math.PI, 1e-3);
  assertClose(polygonArea(buffer(polygonOf('3 3, 3 3, 3 3'), 1, fine)), Math.PI, 1e-3);
  assertClose(
    polygonArea(buffer(polygonOf('0 0, 0.1 0.3, 0.7 2.1'), 1, fine)),
    2 * Math.hypot(0.7, 2.1) + Math.PI,
    1e-3,
  );
  assertClose(polygonArea(buffer(spiked(0), -1)), 64);
});

test("a ring's offset starts at its first vertex, on either side", () => {
  const square = pointsOf('0 0, 10 0, 10 10, 0 10, 0 0');
  for (const [ring, options] of [
    [square, {}],
    [square.slice(0, 4), { closed: true }],
  ]) {
    assertClose(offset(ring, 1, { ...options, join: 'miter' }).coords.subarray(0, 4), [1, 1, 9, 1]);
    assertClose(offset(ring, -1, { ...options, join: 'miter' }).coords.subarray(0, 4), [-1, -1, 11, -1]);
    assertClose(Math.hypot(...offset(ring, -1, options).coords.subarray(0, 2)), 1);
  }
});

const changes = {
  'a point added on each segment': (points, random) =>
    points.flatMap((point, at) => {
      const share = pick(random, [0.5, 0.125, 0.9375]);
      return at === 0
        ? [point]
        : [point.map((value, axis) => value + (points[at - 1][axis] - value) * share), point];
    }),
  'each point repeated': (points) => points.flatMap((point) => [point, point]),
  reversed: (points) => points.toReversed(),
  mirrored: (points) => points.map(([x, y]) => [-x, y]),
  'turned and moved': (points, random) => {
    const angle = random(0, 7);
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    return points.map(([x, y]) => [x * cosine - y * sine + 500, x * sine + y * cosine - 300]);
  },
  'a ring started elsewhere': (points) =>
    points[0] === points.at(-1) ? [...points.slice(2), ...points.slice(1, 3)] : points,
};
const swapsSides = new Set(['reversed', 'mirrored']);

function randomCase(seed) {
  const random = seeded(seed);
  const points = Array.from({ length: Math.floor(random(3, 9)) }, () => [random(0, 20), random(0, 20)]);
  if (seed % 2) points.push(points[0]);
  const join = pick(random, ['round', 'miter', 'bevel']);
  const cap = pick(random, ['round', 'butt', 'square']);
  return {
    random,
    points,
    distance: random(0.3, 6),
    outline: { join, cap, miterLimit: random(1, 6), tolerance: 1e-4 },
  };
}

const areaOfValid = (polygons) => {
  assert.ok(geosIsValid(polygons));
  return polygonArea(polygons);
};

/** Each gives a measure of its result. `flip` says that left and right have changed places. */
const operations = {
  'buffer of a line': (points, { distance, outline }) => areaOfValid(buffer(points, distance, outline)),
  'buffer of one side': (points, { distance, outline }, flip) =>
    areaOfValid(buffer(points, distance, { ...outline, side: flip ? 'right' : 'left' })),
  'a polygon grown': (points, { distance, outline }) =>
    areaOfValid(buffer(fromRings([[points]]), distance, outline)),
  'a polygon shrunk': (points, { distance, outline }) =>
    areaOfValid(buffer(fromRings([[points]]), -distance / 4, outline)),
  triangulate: (points) => triangleArea(triangulate(fromRings([[points]]), { precision: 'float64' })),
  'a stroke covered once': (points, { distance, outline }) =>
    triangleArea(stroke(points, { ...outline, width: distance, overlap: 'once', precision: 'float64' })),
  offset: (points, { distance }, flip) => {
    const { coords, offsets } = offset(points, flip ? -distance : distance, { tolerance: 1e-7 });
    return sumOf([...offsets.keys()].slice(1), (end) =>
      ringLength(coords.subarray(2 * offsets[end - 1], 2 * offsets[end])),
    );
  },
};

for (const [operation, measure] of Object.entries(operations)) {
  test(`${operation} is the same however the line is written down`, () => {
    for (const seed of seeds(operation === 'offset' ? 8 : 40)) {
      const given = randomCase(seed);
      const expected = measure(given.points, given, false);
      for (const [name, change] of Object.entries(changes)) {
        const actual = measure(change(given.points, given.random), given, swapsSides.has(name));
        assertClose(actual, expected, 0.01, `seed ${seed}, ${name}`);
      }
    }
  });
}

test('a round buffer holds every point of its input, even of a polygon on a lattice, which is full of spikes', () => {
  for (const seed of seeds(200)) {
    const random = seeded(seed);
    const points = Array.from({ length: 7 }, () => [Math.floor(random(0, 4)), Math.floor(random(0, 3))]);
    const grown = toRings(buffer(fromRings([[points]]), 0.1));
    for (const [at, from] of points.entries()) {
      const to = points[(at + 1) % points.length];
      for (const share of [0, 0.2, 0.4, 0.6, 0.8]) {
        assert.ok(
          holds(
            grown,
            from.map((value, axis) => value + (to[axis] - value) * share),
          ),
          `seed ${seed}`,
        );
      }
    }
  }
});

test('input far past a limit is refused before it fills the heap', () => {
  assertFails(() => buffer(fromRings([[scribble(30_000, 1000)]]), 0), 'limit-exceeded', /crosses itself/);
  const roads = Array.from({ length: 8000 }, (_, at) => [
    pointsOf(`0 ${at}, 8000 ${at}`),
    pointsOf(`${at} 0, ${at} 8000`),
  ]).flat();
  assertFails(() => buffer(roads, 0.1), 'limit-exceeded', /crosses itself/);
  assertFails(() => stroke(roads, { width: 0.2, overlap: 'once' }), 'limit-exceeded', /crosses itself/);
  const ground = new Terrain({ heights: new Float32Array(1e6), columns: 1000, rows: 1000 });
  const zigzag = Array.from({ length: 40_000 }, (_, at) => (at % 2 ? [0.3, 900.1] : [998.2, 300.7]));
  assertFails(() => ground.drape(zigzag), 'limit-exceeded', /100,000,000/);
  assert.ok(memoryUsage().heapBytes < 2e8);
});
