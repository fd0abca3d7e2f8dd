import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromRings, init } from 'raystroke';
import { area, buffer, clip, difference, intersect, length, offset, union } from 'raystroke/geo';
import { createPool } from 'raystroke/worker';
import { edgeBetween, measureRing, metresBetween, metresToLine, travel } from '../../peers/geodesic.js';
import { geosIsValid } from '../../peers/geos.js';
import { turfDifference, turfIntersect, turfUnion } from '../../peers/turf.js';
import { assertClose, assertFails } from '../../support/assertions.js';
import { boundsOf, earthRadius, groundArea, polygonsOf } from '../../support/globe.js';
import { counties, pointsOf } from '../../support/polygons.js';
import { pick, seeded, seeds } from '../../support/random.js';

await init();

const feature = (type, coordinates, members) => ({
  type: 'Feature',
  properties: {},
  geometry: { type, coordinates },
  ...members,
});
const collection = (...features) => ({ type: 'FeatureCollection', features });
const box = (west, south, east, north, members) =>
  feature(
    'Polygon',
    [pointsOf(`${west} ${south}, ${east} ${south}, ${east} ${north}, ${west} ${north}, ${west} ${south}`)],
    members,
  );
const line = (places) => feature('LineString', typeof places === 'string' ? pointsOf(places) : places);
const sine = (degrees) => Math.sin((degrees * Math.PI) / 180);
const boxArea = (width, south, north) =>
  ((earthRadius ** 2 * width * Math.PI) / 180) * (sine(north) - sine(south));

test('union, intersect and difference give what turf gives', async () => {
  const all = await counties();
  const outline = (result) =>
    result && {
      ...result,
      geometry: [
        result.geometry.type,
        polygonsOf(result)
          .map((rings) => rings.length)
          .sort(),
      ],
    };
  for (const seed of seeds(12)) {
    const random = seeded(seed);
    const county = { ...pick(random, all), properties: { seed } };
    const [west, south, east, north] = boundsOf(county);
    const other = () => box(random(west, east), random(south, north), east + 1, north + 1);
    const features = collection(county, other(), other());
    const options = { properties: { name: 'result' } };
    for (const [ours, theirs] of [
      [union(features, options), turfUnion(features, options)],
      [intersect(features), turfIntersect(features)],
      [difference(features), turfDifference(features)],
    ]) {
      assert.deepEqual(outline(ours), outline(theirs), `seed ${seed}`);
      if (ours) assertClose(groundArea(ours) / groundArea(theirs), 1, 1e-7, `seed ${seed}`);
    }
  }
  assert.equal(intersect(collection(box(0, 0, 1, 1), box(2, 2, 3, 3))), null);
  assert.equal(difference(collection({ type: 'Feature', geometry: null }, box(0, 0, 1, 1))), null);
  assert.equal(union(collection()), null);
  assert.ok(geosIsValid(fromRings(polygonsOf(union(collection(...all))))));
});

test('overlays work across the antimeridian and round a pole, and keep their vertices', () => {
  const both = intersect(collection(box(170.1, 0.1, -170.1, 10.1), box(175.3, 5.3, 185.3, 20)));
  assertClose(area(both) / boxArea(10, 5.3, 10.1), 1);
  const kept = polygonsOf(union(collection(box(170.1, 0.1, -170.1, 10.1))))
    .flat(2)
    .map(String);
  assert.deepEqual([...new Set(kept)].sort(), [
    '-170.1,0.1',
    '-170.1,10.1',
    '-180,0.1',
    '-180,10.1',
    '170.1,0.1',
    '170.1,10.1',
    '180,0.1',
    '180,10.1',
  ]);
  const cap = (latitude) => feature('Polygon', [[0, 120, -120, 0].map((longitude) => [longitude, latitude])]);
  assertClose(area(difference(collection(cap(70), cap(80)))) / boxArea(360, 70, 80), 1);
  assertClose(area(intersect(collection(cap(-70), box(150, -90, -150, 0)))) / boxArea(60, -90, -70), 1);
});

test('clip keeps the part of each point, line and polygon, with its id and properties', () => {
  const members = (id) => ({ id, properties: { id } });
  const features = collection(
    feature('Point', [5, 5, 70], members('in')),
    feature('Point', [15, 5], members('out')),
    feature('MultiPoint', pointsOf('0 5, 20 20'), members('points')),
    feature(
      'LineString',
      [
        [-10, 5, 0],
        [20, 5, 30],
      ],
      members(0),
    ),
    box(5, 5, 15, 15, members('box')),
    {
      type: 'Feature',
      ...members('mixed'),
      geometry: {
        type: 'GeometryCollection',
        geometries: [line('1 1, 2 2').geometry, box(1, 1, 2, 2).geometry],
      },
    },
    { type: 'Feature', geometry: null },
  );
  const mask = collection(box(0, 0, 6, 10), box(4, 0, 10, 10));
  const inside = clip(features, mask).features;
  assert.deepEqual(
    inside.map(({ id }) => id),
    ['in', 'points', 0, 'box', 'mixed'],
  );
  assert.deepEqual(inside[0], features.features[0]);
  assert.deepEqual(inside[1].geometry, { type: 'MultiPoint', coordinates: [[0, 5]] });
  assertClose(inside[2].geometry.coordinates, [
    [0, 5, 10],
    [10, 5, 20],
  ]);
  assert.deepEqual(boundsOf(inside[3]), [5, 5, 10, 10]);
  assert.deepEqual(
    inside[4].geometry.geometries.map(({ type }) => type),
    ['LineString', 'Polygon'],
  );
  const outside = clip(features, mask, { keep: 'outside' }).features;
  assert.deepEqual(
    outside.map(({ geometry }) => geometry.type),
    ['Point', 'MultiPoint', 'MultiLineString', 'Polygon'],
  );
  assertClose((area(inside[3]) + area(outside[3])) / area(features.features[4]), 1);

  const ferry = clip(
    collection(line('170 0, -170 10'), feature('Point', [-180, 1])),
    box(175, -20, 180, 20),
  ).features;
  assert.deepEqual(ferry[0].geometry.coordinates, pointsOf('175 2.5, 180 5'));
  assert.equal(ferry.length, 2);
  assert.deepEqual(clip(line('170 0, -170 10'), box(175, -20, -175, 20)).features[0].geometry.coordinates, [
    pointsOf('175 2.5, 180 5'),
    pointsOf('-180 5, -175 7.5'),
  ]);
});

const awkwardPlace = (random) => [
  pick(random, [random(-180, 180), 180]),
  pick(random, [random(-80, 80), random(-80, 80), random(88, 90), -90, 0]),
];

for (const earth of ['sphere', 'wgs84']) {
  test(`on the ${earth}, areas and lengths agree with GeographicLib to a part in a million`, () => {
    for (const seed of seeds(60)) {
      const random = seeded(seed);
      const [centre, size] = [awkwardPlace(random), 10 ** random(2, 6.7)];
      const ring = Array.from({ length: 6 }, (_, corner) =>
        travel(earth, centre, 60 * (corner + random(0, 0.8)), size * random(0.5, 1)),
      );
      const polygon = feature('Polygon', [seed % 2 ? ring : ring.toReversed()]);
      const expected = measureRing(earth, ring);
      const options = { earth, edges: 'geodesic' };
      // GeographicLib's own areas are good to 0.1 m².
      assertClose(area(polygon, options), expected.area, Math.max(1e-6 * expected.area, 0.1), `seed ${seed}`);
      assertClose(
        length(polygon, { ...options, units: 'meters' }) / expected.perimeter,
        1,
        1e-6,
        `seed ${seed}`,
      );

      // A straight edge is the limit of many short geodesics. Round a pole it need not make a simple ring.
      if (Math.abs(centre[1]) > 60 || size > 2e6) continue;
      const dense = ring.flatMap((from, at) => {
        const edge = edgeBetween(earth, 'straight', from, ring[(at + 1) % ring.length]);
        return Array.from({ length: 600 }, (_, step) => edge(step / 600));
      });
      const straight = measureRing(earth, dense);
      assertClose(
        [area(polygon, { earth }) / straight.area, (1000 * length(polygon, { earth })) / straight.perimeter],
        [1, 1],
        1e-6,
        `seed ${seed}`,
      );
    }
  });

  test(`on the ${earth}, lengths hold from centimetres to antipodes`, () => {
    const random = seeded(1);
    const pairs = [
      pointsOf('0 0, 180 0'),
      pointsOf('0 0, 179.7 0'),
      pointsOf('10 -90, 70 90'),
      pointsOf('0 30, 180 -30'),
      pointsOf('0 0, 90 0'),
    ];
    for (const _ of seeds(300)) {
      const from = awkwardPlace(random);
      const far = pick(random, [10 ** random(-1, 7.3), 2.0004e7 - 10 ** random(0, 5)]);
      pairs.push([from, travel(earth, from, random(0, 360), far)]);
    }
    for (const pair of pairs) {
      assertClose(
        length(line(pair), { earth, units: 'meters' }) / metresBetween(earth, ...pair),
        1,
        1e-6,
        String(pair),
      );
    }
  });

  test(`on the ${earth}, an offset is the distance from its line, on its side and in its direction`, () => {
    for (const seed of seeds(24)) {
      const random = seeded(seed);
      const distance = 10 ** random(0, 5.5) * (seed % 2 ? 1 : -1);
      const [radius, bearing] = [Math.abs(distance), random(0, 360)];
      const places = [[random(-180, 180), random(-60, 60)]];
      for (let leg = 0; leg < 4; leg++)
        places.push(travel(earth, places.at(-1), bearing + random(-30, 30), radius * random(2, 3)));
      const tolerance = radius / 1000;
      const { geometry } = offset(line(places), distance, { earth, units: 'meters', tolerance });
      const pieces = geometry.type === 'LineString' ? [geometry.coordinates] : geometry.coordinates;
      assert.equal(
        pieces.length,
        1 + pieces.slice(1).filter(([[longitude]]) => Math.abs(longitude) === 180).length,
        `seed ${seed}`,
      );
      const [first, ...rest] = pieces.flat();
      for (const place of [first, rest.at(-1), pick(random, rest), pick(random, rest)]) {
        assertClose(metresToLine(earth, 'geodesic', places, place), radius, tolerance, `seed ${seed}`);
      }
      assertClose(metresBetween(earth, rest.at(-1), places.at(-1)), radius, tolerance, `seed ${seed}`);
      assert.ok(
        metresBetween(earth, first, travel(earth, places[0], bearing - 90 * Math.sign(distance), radius)) <
          0.6 * radius,
        `seed ${seed}`,
      );
    }
  });
}

test('an offset has the shape of the planar one: rings close, long tracks stay whole, and a way back is kept', () => {
  const options = { units: 'degrees', edges: 'straight' };
  const inner = offset(box(0, 0, 1, 1, { id: 7 }), 0.1, options);
  assert.equal(inner.id, 7);
  assertClose(
    [inner.geometry.coordinates[0], inner.geometry.coordinates.at(-1)],
    pointsOf('0.1 0.1, 0.1 0.1'),
    1e-3,
  );
  assert.equal(offset(box(0, 0, 1, 1), 0.6, options), undefined);
  assertClose(length(offset(box(0, 0, 1, 1), -0.1, options), options), 4 + 0.2 * Math.PI, 5e-3);
  for (const side of [0.1, -0.1]) {
    const round = offset(line('0 0, 1 0.5, 0 0'), side, options);
    assert.equal(round.geometry.type, 'LineString');
    assertClose(length(round, options), 2 * Math.hypot(1, 0.5) + 0.1 * Math.PI, 5e-3);
  }
  const wiggle = Array.from({ length: 3000 }, (_, at) => [
    at / 1000,
    0.002 * Math.sin(at * 2.1) + 0.1 * Math.sin(at / 200),
  ]);
  assert.equal(offset(line(wiggle), 3).geometry.type, 'LineString');
  assert.deepEqual(
    offset(collection(feature('Point', [0, 0]), line('0 0, 1 1')), 0),
    collection(line('0 0, 1 1')),
  );
});

test('the pieces of an offset that the antimeridian cuts follow one another', () => {
  for (const seed of seeds(40)) {
    const random = seeded(seed);
    const places = [
      [random(177, 179.9), random(-40, 40)],
      [random(-179.9, -177), 0],
      [-170, 0],
    ];
    places[1][1] = places[2][1] = places[0][1] + random(-2, 2);
    for (const way of [places, places.toReversed()]) {
      const { geometry } = offset(line(way), random(-100, 100));
      const pieces = geometry.type === 'LineString' ? [geometry.coordinates] : geometry.coordinates;
      for (const [at, [start]] of pieces.slice(1).entries()) {
        const end = pieces[at].at(-1);
        assert.deepEqual([Math.abs(start[0]), ...start], [180, -end[0], end[1]], `seed ${seed}`);
      }
    }
  }
});

test('an area counts what a polygon fills, and sums over a collection', () => {
  const bowTie = feature('Polygon', [pointsOf('0 -1, 2 1, 2 -1, 0 1')]);
  assertClose(area(bowTie) / boxArea(1, -1, 1), 1, 1e-4);
  assertClose(area(collection(box(0, 0, 1, 1), box(0, 0, 1, 1), line('0 0, 1 1'))) / boxArea(2, 0, 1), 1);
  assertClose(area(box(-180, -90, 180, 90), { earth: 'wgs84' }) / 510_065_621_724_088, 1);
  assertClose(
    area(buffer(feature('Point', [3, 89.999]), 1, { earth: 'wgs84', tolerance: 1e-3 }), { earth: 'wgs84' }) /
      1e6,
    Math.PI,
    1e-5,
  );
  assert.deepEqual([area(collection()), length(feature('Point', [0, 0]))], [0, 0]);
});

test('bad input names the feature', () => {
  const features = collection(box(0, 0, 1, 1), { ...line('0 0, 1 1'), id: 'road' });
  assertFails(() => union(features), 'invalid-input', /union: features\[1\] \(id "road"\) is a LineString/);
  assertFails(() => intersect(collection(box(0, 0, 1, 1))), 'invalid-input', /at least 2/);
  assertFails(() => difference(box(0, 0, 1, 1)), 'invalid-input', /expected a FeatureCollection/);
  assertFails(() => clip(features, features), 'invalid-input', /clip: mask\.features\[1\]/);
  assertFails(
    () => area(collection(box(0, 0, 1, 91))),
    'invalid-input',
    /area: geojson\.features\[0\] position 2/,
  );
  assertFails(() => length(features, { earth: 'flat' }), 'invalid-input', /earth is "flat"/);
});

test('a pool gives the same answers', async () => {
  const pool = await createPool({ size: 1 });
  const direct = {
    ...(await import('raystroke')),
    geoUnion: union,
    geoIntersect: intersect,
    geoDifference: difference,
    geoClip: clip,
    geoArea: area,
    geoLength: length,
    geoOffset: offset,
  };
  const features = collection(box(0, 0, 2, 2), box(1, 1, 3, 3));
  const [a, b] = features.features.map((each) => fromRings(polygonsOf(each)));
  const calls = {
    union: [a, b],
    intersection: [a, b, { dissolve: false }],
    difference: [a, b, {}],
    xor: [a, b],
    clip: [pointsOf('-1 1, 9 1'), a, { keep: 'outside' }],
    geoUnion: [features, {}],
    geoIntersect: [features, {}],
    geoDifference: [features],
    geoClip: [line('-1 1, 9 1'), features, {}],
    geoArea: [features, { earth: 'wgs84' }],
    geoLength: [features, {}],
    geoOffset: [features, 1, {}],
  };
  try {
    for (const [name, parameters] of Object.entries(calls)) {
      assert.deepEqual(await pool[name](...parameters), direct[name](...parameters), name);
      await assert.rejects(
        pool[name](...parameters, { signal: AbortSignal.abort() }),
        { name: 'AbortError' },
        name,
      );
    }
  } finally {
    pool.dispose();
  }
});
