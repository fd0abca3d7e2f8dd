// One set of rules at every size: against GeographicLib's distances, against the plane, and against itself.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fromRings, init, buffer as planarBuffer } from 'raystroke';
import { buffer } from 'raystroke/geo';
import { feature as fromTopology } from 'topojson-client';
import { metresToLine, travel } from '../../peers/geodesic.js';
import { geosIsValid } from '../../peers/geos.js';
import { assertClose } from '../../support/assertions.js';
import { boundsOf, earthRadius, groundArea, polygonsOf } from '../../support/globe.js';
import { holds, pointsOf, polygonArea } from '../../support/polygons.js';
import { pick, seeded, seeds } from '../../support/random.js';

await init();

const line = (coordinates) => ({ type: 'LineString', coordinates });
const polygon = (...coordinates) => ({ type: 'Polygon', coordinates });
const boxRing = (west, south, east, north) =>
  pointsOf(`${west} ${south}, ${east} ${south}, ${east} ${north}, ${west} ${north}, ${west} ${south}`);
const covers = (result, place) => holds(polygonsOf(result), place);
const pointCount = (result) => polygonsOf(result).flat(2).length;
const metresPerDegree = (earthRadius * Math.PI) / 180;

function country(scale, name) {
  const world = JSON.parse(readFileSync(`node_modules/world-atlas/countries-${scale}.json`, 'utf8'));
  return fromTopology(
    world,
    world.objects.countries.geometries.find((each) => each.properties.name === name),
  );
}

test("a polygon's edges are straight in longitude and latitude, unless they are asked to be geodesic", () => {
  for (const [box, kilometres, south, geodesicSouth] of [
    [[-109.05, 37, -102.05, 41], 1, 36.991, 37.042],
    [[-125, 25, -66, 49], 10, 24.91, 28.09],
  ]) {
    const middle = (box[0] + box[2]) / 2;
    for (const [edges, expected] of [
      [undefined, south],
      ['geodesic', geodesicSouth],
    ]) {
      const result = buffer(polygon(boxRing(...box)), kilometres, { edges });
      const slack = kilometres / 1000;
      assert.deepEqual(
        [covers(result, [middle, expected + slack]), covers(result, [middle, expected - slack])],
        [true, false],
      );
    }
  }
  const parallel = line(pointsOf('-125 49, -66 49'));
  assertClose(boundsOf(buffer(parallel, 0.1, { units: 'degrees', edges: 'straight' }))[3], 49.1, 1e-3);
  assert.ok(boundsOf(buffer(parallel, 0.1, { units: 'degrees' }))[3] > 52);
  assertClose(
    boundsOf(buffer(line(pointsOf('-180 10, 180 10')), 1, { units: 'degrees', edges: 'straight' })),
    [-180, 9, 180, 11],
    0.01,
  );
});

test('each polygon shrinks by itself, but parts that were cut at the antimeridian stay one', () => {
  const pair = (west, south, side) => [
    [boxRing(west, south, west + side, south + side)],
    [boxRing(west + side, south, west + 2 * side, south + side)],
  ];
  const shrunk = buffer({ type: 'MultiPolygon', coordinates: pair(0, 45, 0.1) }, -1);
  assertClose(groundArea(shrunk) / 1e6, 106.8, 0.02);
  for (const side of [0.001, 0.1, 10]) {
    const features = pair(0, 45, side).map((rings) => ({ type: 'Feature', geometry: polygon(...rings) }));
    const dissolved = buffer({ type: 'FeatureCollection', features }, -10 * side, { dissolve: true });
    assert.equal(polygonsOf(dissolved.features[0]).length, 2);
  }
  const cut = { type: 'MultiPolygon', coordinates: [[boxRing(179, 0, 180, 1)], [boxRing(-180, 0, -179, 1)]] };
  for (const options of [{}, { join: 'miter' }, { join: 'bevel' }]) {
    for (const radius of [-10, 10]) {
      assertClose(
        groundArea(buffer(cut, radius, options)) /
          groundArea(buffer(polygon(boxRing(-1, 0, 1, 1)), radius, options)),
        1,
        1e-4,
      );
    }
  }
});

test('one side stays on its side, and a notch is not mitred through the far side', () => {
  assert.ok(boundsOf(buffer(line(pointsOf('0 0, 1 0, 0 0.333')), 11.1, { side: 'left' }))[1] > -1e-6);
  const notched = polygon(pointsOf('0 0, 2 0, 2 1, 1.3 1, 1 0.05, 0.7 1, 0 1'));
  assertClose(boundsOf(buffer(notched, 11.12, { join: 'miter' }))[1], -0.1, 1e-4);
});

test('a shell with no area grows as a line does', () => {
  assertClose(groundArea(buffer(polygon(pointsOf('0 0, 0 0.04, 0 0.1, 0 0')), 1)) / 1e6, 25.36, 0.01);
});

test('a polygon whose shell and hole both go round a pole lies between them', () => {
  const result = buffer(country('50m', 'Antarctica'), 1);
  assert.deepEqual([covers(result, [106.8, -78.46]), covers(result, [106.8, -50])], [true, false]);
});

test('a mitred band reaches across the pole', () => {
  const result = buffer(polygon(boxRing(-180, 88, 180, 89)), 200, { join: 'miter' });
  for (const latitude of [86.3, 89.3, 89.99]) assert.ok(covers(result, [33, latitude]));
});

test('a latitude that rounding left past 90 counts as 90', () => {
  assert.deepEqual(
    buffer({ type: 'Point', coordinates: [5, 90.0000001] }, 1),
    buffer({ type: 'Point', coordinates: [5, 90] }, 1),
  );
});

test('a result has as many points as its tolerance needs, and not many more', () => {
  const canada = country('110m', 'Canada');
  for (const metres of [1, 0.01]) assert.ok(pointCount(buffer(canada, metres, { units: 'meters' })) < 50_000);
  assert.ok(pointCount(buffer({ type: 'Point', coordinates: [10, 45] }, 1000, { tolerance: 0.1 })) < 30_000);
  assert.ok(pointCount(buffer(line(pointsOf('-0.46 51.47, -73.78 40.64')), 1000, { tolerance: 1 })) < 40_000);
  assert.equal(
    pointCount(buffer(polygon(pointsOf('5 50, 5.001 50.0003, 5.0004 50.001')), 0.01, { join: 'miter' })),
    4,
  );
});

function randomStyle(random) {
  return {
    join: pick(random, ['round', 'miter', 'bevel']),
    cap: pick(random, ['round', 'butt', 'square']),
    side: pick(random, ['both', 'left', 'right']),
    miterLimit: 3,
  };
}

test('at every size and with every option, the globe agrees with the plane as far as curvature allows', () => {
  for (const seed of seeds(60)) {
    const random = seeded(seed);
    const points = Array.from({ length: 6 }, () => [random(-0.5, 0.5), random(-0.5, 0.5)]);
    const isPolygon = seed % 2 === 0;
    if (seed % 4 === 1) points.push(points[0]);
    const distance = isPolygon ? random(-0.05, 0.2) : random(0.02, 0.3);
    const style = randomStyle(random);
    // Curvature may carry a corner over the miter limit, either way.
    const planar = [2.9, 3.1].map((miterLimit) =>
      polygonArea(
        planarBuffer(isPolygon ? fromRings([[points]]) : points, distance, {
          ...style,
          miterLimit,
          tolerance: 1e-5,
        }),
      ),
    );
    for (const size of [0.001, 0.03, 1, 10]) {
      const west = pick(random, [0, 180]);
      const places = points.map(([x, y]) => [west + x * size, y * size]);
      const options = {
        ...style,
        units: 'degrees',
        tolerance: 1e-5 * size * metresPerDegree,
        edges: pick(random, ['straight', 'geodesic']),
      };
      const result = buffer(isPolygon ? polygon(places) : line(places), distance * size, options);
      const area = result ? groundArea(result) / (size * metresPerDegree) ** 2 : 0;
      assertClose(
        area,
        (planar[0] + planar[1]) / 2,
        Math.abs(planar[1] - planar[0]) / 2 + 2e-4 + size ** 2 * 2e-4,
        `seed ${seed}, size ${size}`,
      );
      assert.ok(!result || geosIsValid(fromRings(polygonsOf(result))));
    }
  }
});

/** Often at or near a pole or the antimeridian. */
function randomLine(random, earth, step) {
  const places = [
    [
      pick(random, [random(-180, 180), 180, 179.99]),
      pick(random, [random(-80, 80), random(-80, 80), random(87, 90), -90]),
    ],
  ];
  for (let more = Math.floor(random(1, 5)); more > 0; more--)
    places.push(travel(earth, places.at(-1), random(0, 360), step * random(0.05, 1)));
  return places;
}

for (const earth of ['sphere', 'wgs84']) {
  test(`on the ${earth}, a round buffer's edge is the radius from its line, within the tolerance`, () => {
    for (const seed of seeds(30)) {
      const random = seeded(seed);
      const radius = 10 ** random(0, 7.2);
      const tolerance = radius * 10 ** random(-4, -2);
      const places = randomLine(random, earth, Math.min(5e6, radius * 10 ** random(-1, 2)));
      const edges = pick(random, ['straight', 'geodesic']);
      const result = buffer(line(places), radius, { units: 'meters', tolerance, earth, edges });
      const rings = polygonsOf(result).flat();
      for (let probe = 0; probe < 12; probe++) {
        const ring = pick(random, rings);
        const at = Math.floor(random(1, ring.length));
        const middle = [0, 1].map((axis) => (ring[at - 1][axis] + ring[at][axis]) / 2);
        if (Math.abs(middle[0]) !== 180 && Math.abs(middle[1]) !== 90) {
          assertClose(metresToLine(earth, edges, places, middle), radius, tolerance, `seed ${seed}`);
        }
        const place = travel(earth, pick(random, places), random(0, 360), random(0, 2 * radius));
        const distance = metresToLine(earth, edges, places, place);
        if (Math.abs(distance - radius) > tolerance)
          assert.equal(covers(result, place), distance < radius, `seed ${seed}`);
      }
    }
  });
}

test('a line has the same buffer when it is reversed, mirrored, or moved to any other part of the sphere', () => {
  for (const seed of seeds(60)) {
    const random = seeded(seed);
    const radius = 10 ** random(1, 6);
    const legs = Array.from({ length: 4 }, () => [
      random(0, 360),
      Math.min(3e6, radius * 10 ** random(-0.5, 1)),
    ]);
    const around = (centre, turn) =>
      legs.map(([bearing, metres]) => travel('sphere', centre, bearing + turn, metres));
    const style = { ...randomStyle(random), units: 'meters', tolerance: radius * 1e-4 };
    const flipped = { ...style, side: { left: 'right', right: 'left' }[style.side] };
    const areaOf = (places, options) => groundArea(buffer(line(places), radius, options));
    const places = around([0, 0], 0);
    const others = {
      reversed: areaOf(places.toReversed(), flipped),
      mirrored: areaOf(
        places.map(([x, y]) => [x, -y]),
        flipped,
      ),
      'on the antimeridian': areaOf(around([180, 55], 40), style),
      'round a pole': areaOf(around([20, -90], 10), style),
    };
    const expected = areaOf(places, style);
    for (const [name, area] of Object.entries(others))
      assertClose(area / expected, 1, 1e-3, `seed ${seed}, ${name}`);
  }
});

test('a grown polygon holds its input, with any join', () => {
  for (const seed of seeds(60)) {
    const random = seeded(seed);
    const size = 10 ** random(-3, 1.6);
    const [x, y] = [
      pick(random, [random(-180, 180), 180 - size / 2]),
      pick(random, [random(-90, 90 - size), 90 - size]),
    ];
    const ring = Array.from({ length: 5 }, () => [
      x + random(0, size),
      Math.min(90, y + random(0, 1.2 * size)),
    ]);
    const result = buffer(polygon(ring), size * 10 ** random(-3, -0.5), {
      units: 'degrees',
      join: randomStyle(random).join,
    });
    assert.ok(geosIsValid(fromRings(polygonsOf(result))), `seed ${seed}`);
    for (let probe = 0; probe < 100; probe++) {
      const place = [x + random(0, size), y + random(0, size)];
      if (holds([[ring]], place))
        assert.ok(covers(result, [((place[0] + 180) % 360) - 180, place[1]]), `seed ${seed}`);
    }
  }
});
