import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buffer, clip, difference, fromRings, init, intersection, toRings, union, xor } from 'raystroke';
import { geosIsValid } from '../../peers/geos.js';
import { assertClose, assertFails } from '../../support/assertions.js';
import { polygonsOf } from '../../support/globe.js';
import {
  counties,
  holds,
  mercatorBuildings,
  mercatorRoads,
  pointsOf,
  polygonArea,
  ringLength,
  sumOf,
} from '../../support/polygons.js';
import { pick, seeded, seeds } from '../../support/random.js';

await init();

const boxOf = (west, south, east, north) =>
  fromRings([[pointsOf(`${west} ${south}, ${east} ${south}, ${east} ${north}, ${west} ${north}`)]]);
const cornersOf = (polygons) =>
  toRings(polygons)
    .flatMap((rings) => rings.flatMap((ring) => ring.slice(1).map(String)))
    .sort();
const piecesOf = ({ coords, offsets, stride }) =>
  [...offsets.subarray(1)].map((end, index) => [...coords.subarray(stride * offsets[index], stride * end)]);

test('two boxes give the four textbook answers, in the very numbers that went in', () => {
  const [a, b] = [boxOf(0.1, 0.1, 0.7, 0.7), boxOf(0.3, 0.3, 1000.9, 0.9)];
  assert.deepEqual(cornersOf(intersection(a, b)), ['0.3,0.3', '0.3,0.7', '0.7,0.3', '0.7,0.7']);
  assert.deepEqual(cornersOf(difference(a, b)), [
    '0.1,0.1',
    '0.1,0.7',
    '0.3,0.3',
    '0.3,0.7',
    '0.7,0.1',
    '0.7,0.3',
  ]);
  assertClose([polygonArea(union(a, b)), polygonArea(xor(a, b))], [600.56, 600.4]);
  assert.deepEqual(Object.keys(union(a)), ['coords', 'ringOffsets', 'polygonOffsets']);
});

test('empty operands, and operands that only touch', () => {
  const [a, none] = [boxOf(0, 0, 1, 1), fromRings([])];
  const results = [
    union(none),
    intersection(a, none),
    difference(none, a),
    difference(a, a),
    xor(a, a),
    intersection(a, boxOf(1, 0, 2, 1)),
  ];
  for (const result of results) assert.deepEqual(toRings(result), []);
  assert.deepEqual(difference(a, none), union(a));
  assert.deepEqual(cornersOf(union(a, boxOf(1, 0, 2, 1))), ['0,0', '0,1', '2,0', '2,1']);
  assert.equal(toRings(union(a, boxOf(1, 1, 2, 2))).length, 2);
});

test("a vertex that lies on a neighbour's edge leaves no hairline between them", () => {
  for (const seed of seeds(100)) {
    const random = seeded(seed);
    const [from, to] = [
      [random(), random()],
      [random(5, 6), random(5, 6)],
    ];
    const along = (share) => from.map((value, axis) => value + (to[axis] - value) * share);
    const merged = union(fromRings([[[from, to, [0, 9]]], [[along(0.3), [9, 0], along(0.7)]]]));
    assert.deepEqual(
      toRings(merged).map((rings) => rings.length),
      [1],
      `seed ${seed}`,
    );
  }
});

/** Rings that cross themselves, on a lattice so that edges and corners coincide, then shaken, turned and moved. */
function awkwardOperands(random) {
  const size = pick(random, [3, 5, 1000]);
  const shake = pick(random, [0, 0, 1e-15, 1e-13, 1e-9]) * size;
  const angle = pick(random, [0, random(0, 7)]);
  const [scale, offset] = pick(random, [
    [1, 0],
    [0.1, 0],
    [1, 2e7],
    [1e-9, 0],
  ]);
  const place = (x, y) =>
    [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)].map(
      (value) => value * scale + offset,
    );
  const point = () =>
    place(
      Math.floor(random(0, size)) + random(-shake, shake),
      Math.floor(random(0, size)) + random(-shake, shake),
    );
  const some = (least, most, make) => Array.from({ length: Math.floor(random(least, most + 1)) }, make);
  const operand = () => some(1, 3, () => some(1, 2, () => some(3, 7, point)));
  return {
    a: operand(),
    b: operand(),
    probe: () => place(random(0, size - 1), random(0, size - 1)),
    slack: (size * scale + offset * 1e3) * size * scale * 1e-10,
  };
}

function winds(ring, [x, y]) {
  return (
    sumOf([...ring.keys()], (at) => {
      const [from, to] = [ring[at], ring[(at + 1) % ring.length]];
      const way = Number(to[1] > y) - Number(from[1] > y);
      return way * ((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])) > 0 ? way : 0;
    }) !== 0
  );
}

const fills = (polygons, point) =>
  polygons.some(([shell, ...holes]) => winds(shell, point) && !holes.some((hole) => winds(hole, point)));

const operations = [
  [union, (a, b) => a || b],
  [intersection, (a, b) => a && b],
  [difference, (a, b) => a && !b],
  [xor, (a, b) => a !== b],
];

test('results are valid, hold the right points, and have areas that add up', () => {
  for (const seed of seeds(300)) {
    const { a, b, probe, slack } = awkwardOperands(seeded(seed));
    const [first, second] = [fromRings(a), fromRings(b)];
    const [either, both, less, alone] = operations.map(([operation, expected]) => {
      const result = operation(first, second);
      assert.ok(geosIsValid(result), `seed ${seed}, ${operation.name}`);
      const rings = toRings(result);
      for (const point of Array.from({ length: 20 }, probe)) {
        assert.equal(
          holds(rings, point),
          expected(fills(a, point), fills(b, point)),
          `seed ${seed}, ${operation.name}`,
        );
      }
      return polygonArea(result);
    });
    const [areaA, areaB] = [first, second].map((operand) => polygonArea(union(operand)));
    assertClose(
      [either + both, less + both, alone + both],
      [areaA + areaB, areaA, either],
      slack,
      `seed ${seed}`,
    );

    for (const operation of [intersection, difference]) {
      const each = operation(first, second, { dissolve: false });
      for (const [index, polygon] of a.entries()) {
        const range = each.ranges.subarray(index, index + 2);
        assert.ok(geosIsValid(each, ...range), `seed ${seed}`);
        assertClose(
          polygonArea(each, ...range),
          polygonArea(operation(fromRings([polygon]), second)),
          slack,
          `seed ${seed}`,
        );
      }
    }
  }
});

test('counties dissolve along their shared borders, and keep their vertices', async () => {
  const polygons = (await counties()).flatMap(polygonsOf);
  const [all, given] = [fromRings(polygons), new Set(polygons.flat(2).map(String))];
  const country = union(all);
  assert.ok(geosIsValid(country));
  assertClose(polygonArea(country) / polygonArea(buffer(all, 0, { dissolve: false })), 1, 1e-4);
  // Borders that cross give new corners, but none that is a given one with other last digits.
  const rough = (corner) => String(corner.split(',').map((value) => Number(value).toFixed(8)));
  const roughlyGiven = new Set([...given].map(rough));
  const kept = cornersOf(country).filter((corner) => roughlyGiven.has(rough(corner)));
  assert.ok(kept.length > 3000);
  assert.deepEqual(
    kept.filter((corner) => !given.has(corner)),
    [],
  );
  const shifted = fromRings(
    polygons.map((rings) => rings.map((ring) => ring.map(([x, y]) => [x + 0.3, y + 0.2]))),
  );
  for (const [operation] of operations) assert.ok(geosIsValid(operation(all, shifted)), operation.name);
});

test('each building meets a corridor by itself, and its two parts add up to it', async () => {
  const houses = fromRings(await mercatorBuildings());
  const [x, y] = houses.coords;
  const corridor = buffer(
    Array.from({ length: 400 }, (_, at) => [
      x + 1500 * Math.cos(at / 9) + 3 * at,
      y + 1500 * Math.sin(at / 7),
    ]),
    40,
  );
  const [inside, outside] = [intersection, difference].map((operation) =>
    operation(houses, corridor, { dissolve: false }),
  );
  const whole = buffer(houses, 0, { dissolve: false });
  const areaOf = (result, index) => polygonArea(result, result.ranges[index], result.ranges[index + 1]);
  let cut = 0;
  for (let index = 0; index + 1 < whole.ranges.length; index++) {
    assertClose(areaOf(inside, index) + areaOf(outside, index), areaOf(whole, index), 1e-4);
    if (areaOf(inside, index) > 0 && areaOf(outside, index) > 0) cut++;
  }
  assert.ok(cut > 100);
  assertClose(polygonArea(union(inside)), polygonArea(intersection(houses, corridor)), 1e-2);
});

test('clip gives the stretches of a line in order, with z, and counts the boundary as inside', () => {
  const ring = difference(boxOf(0.1, 0, 10, 10), boxOf(4, 4, 6, 6));
  const line = [
    [-9.9, 5, 0],
    [20.1, 5, 30],
  ];
  assertClose(piecesOf(clip(line, ring)), [
    [0.1, 5, 10, 4, 5, 13.9],
    [6, 5, 15.9, 10, 5, 19.9],
  ]);
  assert.equal(clip(line, ring).coords[0], 0.1);
  assert.equal(piecesOf(clip(line, ring, { keep: 'outside' })).length, 3);
  const alongEdge = pointsOf('-5 0, 5 0, 15 0');
  assert.deepEqual(piecesOf(clip(alongEdge, ring)), [[0.1, 0, 5, 0, 10, 0]]);
  assert.deepEqual(piecesOf(clip(alongEdge, ring, { keep: 'outside' })), [
    [-5, 0, 0.1, 0],
    [10, 0, 15, 0],
  ]);
  const grazing = pointsOf('9 11, 11 9');
  assert.deepEqual(
    [piecesOf(clip(grazing, ring)), piecesOf(clip(grazing, ring, { keep: 'outside' }))],
    [[], [[9, 11, 11, 9]]],
  );
  assert.deepEqual([...clip([[[1, 1]], [], [[5, 5]], [[4, 5]]], ring).ranges], [0, 1, 1, 1, 2]);
});

test('the inside and the outside of a line add up to it, and each lies where it should', async () => {
  const lengthOf = (lines) => sumOf(piecesOf(lines), ringLength);
  for (const seed of seeds(200)) {
    const { a, b, probe } = awkwardOperands(seeded(seed));
    const lines = [...a.flat(), [probe(), probe(), probe()]];
    const [inside, outside] = ['inside', 'outside'].map((keep) => clip(lines, fromRings(b), { keep }));
    const whole = sumOf(lines, (line) => ringLength(line.flat()));
    assertClose((lengthOf(inside) + lengthOf(outside)) / whole, 1, 1e-6, `seed ${seed}`);
    for (const [result, expected] of [
      [inside, true],
      [outside, false],
    ]) {
      for (const [x, y, nextX, nextY] of piecesOf(result).slice(result.ranges.at(-2))) {
        if (Math.hypot(nextX - x, nextY - y) < whole * 1e-6) continue;
        assert.equal(fills(b, [x + (nextX - x) * 0.382, y + (nextY - y) * 0.382]), expected, `seed ${seed}`);
      }
    }
  }
  const roads = (await mercatorRoads()).slice(0, 500);
  assertClose(
    lengthOf(clip(roads, buffer(roads, 5))),
    sumOf(roads, (line) => ringLength(line.flat())),
    1e-3,
  );
});

test('bad input names its operand', () => {
  const box = boxOf(0, 0, 1, 1);
  assertFails(
    () => union(box, { ...box, coords: box.coords.with(3, NaN) }),
    'invalid-input',
    /union: b\.coords\[3\]/,
  );
  assertFails(
    () => xor({ ...box, polygonOffsets: [0, 9] }, box),
    'invalid-input',
    /xor: a\.polygonOffsets\[1\]/,
  );
  assertFails(() => intersection(box), 'invalid-input', /b is undefined/);
  assertFails(
    () => clip([[0, 0]], { ...box, ringOffsets: [0, 99] }),
    'invalid-input',
    /mask\.ringOffsets\[1\]/,
  );
  assertFails(() => clip([[0, 0]], box, { keep: 'both' }), 'invalid-input', /keep is "both"/);
});
