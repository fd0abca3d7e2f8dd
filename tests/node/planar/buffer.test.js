import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buffer, fromRings, init, toRings, triangulate } from 'raystroke';
import { assertClose, assertFails } from '../../support/assertions.js';
import { polygonArea, ringArea, ringsOf, scribble, triangleArea } from '../../support/polygons.js';

await init();

const points = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, at) => numbers.slice(2 * at, 2 * at + 2));
const square = (x, y, side) => points(x, y, x + side, y, x + side, y + side, x, y + side, x, y);
const ringCounts = (polygons) => toRings(polygons).map((rings) => rings.length);
const fine = { tolerance: 1e-5 };
const corner = points(0, 0, 10, 0, 10, 10);

test('a round buffer of a bent line has the area of its closed form', () => {
  const result = buffer(points(-100, 0, -100, 100, 100, 100), 10, fine);
  assert.deepEqual(ringCounts(result), [1]);
  assertClose(polygonArea(result), 6292.7, 0.01);
});

test('a ring keeps its hole until the distance closes it', () => {
  const [open, closed] = [4, 6].map((distance) => buffer(square(0, 0, 10), distance, fine));
  assert.deepEqual([ringCounts(open), ringCounts(closed)], [[2], [1]]);
  assertClose([polygonArea(open), polygonArea(closed)], [306.265, 453.097], 0.002);
});

test('each join, cap and side adds its own area', () => {
  const areaWith = (distance, options) => polygonArea(buffer(corner, distance, { ...fine, ...options }));
  const joins = ['miter', 'bevel', 'round'].map((join) => areaWith(1, { join, cap: 'butt' }));
  assertClose(joins, [40, 39.5, 39 + Math.PI / 4], 1e-4);
  const caps = ['square', 'round'].map((cap) => areaWith(1, { join: 'miter', cap }));
  assertClose(caps, [44, 40 + Math.PI], 1e-4);
  assertClose(
    ['left', 'right'].map((side) => areaWith(2, { join: 'miter', side })),
    [36, 44],
  );
});

test('a point is a disc, a square or nothing, by its cap', () => {
  const areas = ['round', 'square', 'butt'].map((cap) => polygonArea(buffer([[3, 4]], 1, { ...fine, cap })));
  assertClose(areas, [Math.PI, 4, 0], 1e-4);
});

test('a GPS fix that stands still gives one polygon and no hole, in Web Mercator metres too', () => {
  for (const shift of [0, 1e7]) {
    const result = buffer(
      scribble(5000, 5).map(([x, y]) => [x - shift, y + shift]),
      50,
    );
    assert.deepEqual(ringCounts(result), [1]);
    assert.ok(polygonArea(result) > Math.PI * 50 ** 2 && polygonArea(result) < Math.PI * 55 ** 2);
  }
});

test('inputs are dissolved, or kept apart with their ranges', () => {
  const lines = [points(0, 0, 10, 0), [], points(5, -5, 5, 5)];
  const merged = buffer(lines, 1, { cap: 'butt' });
  assert.deepEqual([ringCounts(merged), polygonArea(merged), merged.ranges], [[1], 36, undefined]);
  const apart = buffer(lines, 1, { cap: 'butt', dissolve: false });
  assert.deepEqual([polygonArea(apart), [...apart.ranges]], [40, [0, 1, 1, 2]]);
});

test('polygons grow and shrink, whichever way their rings wind', () => {
  for (const wind of [(ring) => ring, (ring) => ring.toReversed()]) {
    const frame = fromRings([[wind(square(0, 0, 10)), wind(square(3, 3, 4))]]);
    const areas = [2.5, 1, 0, -1, -2].map((distance) =>
      polygonArea(buffer(frame, distance, { join: 'miter' })),
    );
    assertClose(areas, [225, 140, 84, 28, 0], 1e-6);
  }
});

test('shrinking cuts a dumbbell in two, each hole under its own shell', () => {
  const outline = points(
    0,
    0,
    10,
    0,
    10,
    4.5,
    20,
    4.5,
    20,
    0,
    30,
    0,
    30,
    10,
    20,
    10,
    20,
    5.5,
    10,
    5.5,
    10,
    10,
    0,
    10,
  );
  const parts = toRings(buffer(fromRings([[outline, square(4, 4, 2), square(24, 4, 2)]]), -1));
  const halves = parts.map((rings) => rings.map((ring) => Math.sign(ring[0][0] - 15)));
  assert.deepEqual(halves.map(String).sort(), ['-1,-1', '1,1']);
});

test('distance 0 repairs a bow tie into two closed, counter-clockwise triangles', () => {
  const repaired = buffer(fromRings([[points(0, 0, 4, 4, 4, 0, 0, 4)]]), 0);
  assert.deepEqual(ringsOf(repaired).map(ringArea), [4, 4]);
  for (const [ring] of toRings(repaired)) assert.deepEqual([ring.length, ring[0]], [4, ring[3]]);
});

test('triangles cover each polygon, relative to an origin that keeps map coordinates precise', () => {
  const polygons = fromRings([[square(2e7, 0, 10), square(2e7 + 3, 3, 4)], [square(2e7 + 20, 0, 0.25)]]);
  for (const [precision, Type] of [
    ['float32', Float32Array],
    ['float64', Float64Array],
  ]) {
    const triangles = triangulate(polygons, { precision });
    const [first, second, end] = triangles.ranges;
    assert.ok(triangles.positions instanceof Type);
    assert.deepEqual(
      [triangleArea(triangles, first, second), triangleArea(triangles, second, end)],
      [84, 0.0625],
    );
  }
});

test('rings go to the flat layout and back', () => {
  const nested = [[square(0, 0, 10), square(3, 3, 4)], [square(20, 0, 1)]];
  const flat = fromRings(nested);
  assert.deepEqual(
    [[...flat.ringOffsets], [...flat.polygonOffsets]],
    [
      [0, 5, 10, 15],
      [0, 2, 3],
    ],
  );
  assert.deepEqual(toRings(flat), nested);
  const signed = {
    ...flat,
    ringOffsets: Int32Array.from(flat.ringOffsets),
    polygonOffsets: Int32Array.of(0, 2, 3),
  };
  assert.equal(polygonArea(buffer(signed, 0)), 85);
});

test('empty input gives empty output', () => {
  for (const result of [buffer([], 1), buffer(fromRings([]), 1), buffer(corner, 0), buffer(corner, -1)])
    assert.deepEqual(toRings(result), []);
  assert.equal(triangulate(fromRings([])).indices.length, 0);
});

test('bad input is named, and an output past the limit is refused', () => {
  assertFails(
    () => buffer([corner, points(0, 0, 1, Number.NaN)], 1),
    'invalid-input',
    /input\[1\]\[1\] is NaN/,
  );
  assertFails(() => buffer(corner, Number.NaN), 'invalid-input', /distance is NaN/);
  assertFails(() => buffer(corner, 1, { side: 'up' }), 'invalid-input', /side is "up"/);
  const short = { ...fromRings([[square(0, 0, 1)]]), polygonOffsets: Uint32Array.of(0, 2) };
  assertFails(() => triangulate(short), 'invalid-input', /polygonOffsets\[1\] is past the last ring/);
  assertFails(() => buffer(scribble(5000, 5), 1, { tolerance: 1e-12 }), 'limit-exceeded', /vertices/);
});
