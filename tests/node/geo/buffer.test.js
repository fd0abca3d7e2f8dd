import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fromRings, init } from 'raystroke';
import bufferByDefault, { buffer } from 'raystroke/geo';
import { feature as fromTopology } from 'topojson-client';
import { geosIsValid } from '../../peers/geos.js';
import { turfBuffer } from '../../peers/turf.js';
import { assertClose, assertFails } from '../../support/assertions.js';
import { boundsOf, earthRadius, groundArea, polygonsOf } from '../../support/globe.js';
import { roads } from '../../support/lines.js';

await init();

const point = (...coordinates) => ({ type: 'Point', coordinates });
const line = (...coordinates) => ({ type: 'LineString', coordinates });
const polygon = (...coordinates) => ({ type: 'Polygon', coordinates });
const feature = (geometry, properties = {}) => ({ type: 'Feature', properties, geometry });
const collection = (...features) => ({ type: 'FeatureCollection', features });
const square = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
  [x, y],
];
const capArea = (metres) => 2 * Math.PI * earthRadius ** 2 * (1 - Math.cos(metres / earthRadius));
const assertArea = (result, expected, share = 0.002) =>
  assertClose(groundArea(result) / expected, 1, share, 'area ratio');
const assertValid = (result) =>
  assert.ok(geosIsValid(fromRings(polygonsOf(result))), JSON.stringify(result.properties));

test('a point at 60°N reaches a true kilometre each way', () => {
  assertClose(boundsOf(bufferByDefault(point(0, 60), 1)), [-0.017986, 59.991007, 0.017986, 60.008993], 1e-6);
});

test('a line over the antimeridian goes the short way, and is cut there', () => {
  for (const east of [-179.9, 180.1]) {
    const result = buffer(line([179.9, 0], [east, 0]), 1, { tolerance: 0.1 });
    assertClose(groundArea(result) / 1e6, 47.62, 0.005);
    assert.equal(polygonsOf(result).length, 2);
    assertClose(boundsOf(result), [-180, -0.008993, 180, 0.008993], 1e-6);
  }
});

test('a line from 70°S to 70°N keeps its width, where turf is over a fifth off', () => {
  const meridian = line(...Array.from({ length: 141 }, (_, index) => [0, index - 70]));
  const widths = (result) =>
    polygonsOf(result)
      .flat(2)
      .filter(([, latitude]) => Math.abs(latitude) < 70)
      .map((place) => place.map((degrees) => (degrees * Math.PI) / 180))
      .map(
        ([longitude, latitude]) =>
          Math.abs(Math.asin(Math.sin(longitude) * Math.cos(latitude))) * earthRadius,
      );
  for (const width of widths(buffer(meridian, 10, { tolerance: 1 }))) assertClose(width, 10_000, 1);
  assert.ok(Math.min(...widths(turfBuffer(meridian, 10))) < 8000);
});

test('circles round one pole, both poles and the whole earth have the area of their cap', () => {
  for (const [place, kilometres] of [
    [[0, 90], 100],
    [[40, -89.5], 100],
    [[180, 80], 3000],
    [[10, 0], 12_000],
    [[0, 20], 19_900],
  ]) {
    const result = buffer(point(...place), kilometres, { tolerance: kilometres / 10 });
    assertArea(result, capArea(1000 * kilometres));
    assertValid(result);
  }
  assertArea(buffer(point(0, 0), 1e9), 4 * Math.PI * earthRadius ** 2, 1e-12);
});

test('a region that was cut at the antimeridian or a pole shrinks from its real edge only', () => {
  for (const place of [
    [180, 10],
    [0, -90],
    [170, 88],
  ]) {
    const shrunk = buffer(buffer(point(...place), 500, { tolerance: 50 }), -200, { tolerance: 50 });
    assertArea(shrunk, capArea(300_000));
    assertValid(shrunk);
  }
});

const inputs = {
  Point: point(14, 45, 300),
  MultiPoint: {
    type: 'MultiPoint',
    coordinates: [
      [14, 45],
      [14.001, 45],
      [14.2, 45.1],
    ],
  },
  LineString: line([14, 45], [14.05, 45.02], [14.01, 45.08]),
  MultiLineString: {
    type: 'MultiLineString',
    coordinates: [
      [
        [14, 45],
        [14.1, 45],
      ],
      [
        [14, 45.2],
        [14.1, 45.3],
      ],
    ],
  },
  Polygon: polygon(square(14, 45, 0.1), square(14.03, 45.03, 0.04)),
  MultiPolygon: { type: 'MultiPolygon', coordinates: [[square(14, 45, 0.1)], [square(15, 45, 0.005)]] },
};
inputs.GeometryCollection = { type: 'GeometryCollection', geometries: [inputs.Point, inputs.Polygon] };
inputs.Feature = feature(inputs.Polygon, { name: 'yard' });
inputs.FeatureCollection = collection(
  feature(inputs.LineString, { lanes: 2 }),
  inputs.Feature,
  feature(inputs.Point, null),
);

function assertLikeTurf(ours, theirs) {
  assert.equal(ours?.type, theirs?.type);
  if (theirs === undefined) return;
  if (theirs.features) {
    assert.equal(ours.features.length, theirs.features.length);
    for (const [index, each] of theirs.features.entries()) assertLikeTurf(ours.features[index], each);
    return;
  }
  const outline = (result) => ({
    ...result,
    geometry: [
      result.geometry.type,
      polygonsOf(result)
        .map((rings) => rings.length)
        .sort(),
    ],
  });
  assert.deepEqual(outline(ours), outline(theirs));
  assertArea(ours, Math.abs(groundArea(theirs)), 0.003);
}

for (const [name, input] of Object.entries(inputs)) {
  test(`a ${name} gives what turf gives`, () => {
    for (const radius of [0.5, 3, 0, -0.5, -50])
      assertLikeTurf(buffer(input, radius), turfBuffer(input, radius));
  });
}

test("turf's units and steps mean the same", () => {
  for (const units of 'meters metres m millimeters centimetres km miles mi nauticalmiles inches yards feet degrees radians'.split(
    ' ',
  )) {
    const radius =
      { degrees: 0.01, radians: 1e-4, millimeters: 1e4, centimetres: 1e3, inches: 500 }[units] ?? 20;
    const north = (result) => boundsOf(result)[3];
    assertClose(
      north(buffer(point(0, 0), radius, { units })) / north(turfBuffer(point(0, 0), radius, { units })),
      1,
      1e-6,
      units,
    );
  }
  for (const steps of [undefined, 1, 2, 8, 64]) {
    const corners = (result) => result.geometry.coordinates[0].length;
    assert.equal(
      corners(buffer(point(5, 50), 1, { steps })),
      corners(turfBuffer(point(5, 50), 1, { steps })),
    );
  }
});

test('joins, caps, one side and dissolve have their plane areas on a small scale', () => {
  const metre = 180 / Math.PI / earthRadius;
  const corner = line([0, 0], [10 * metre, 0], [10 * metre, 10 * metre]);
  const options = { units: 'meters', cap: 'butt', join: 'miter' };
  assertArea(buffer(corner, 1, options), 40, 1e-6);
  assertArea(buffer(corner, 1, { ...options, join: 'bevel' }), 39.5, 1e-6);
  assertArea(buffer(corner, 2, { ...options, side: 'left' }), 36, 1e-6);
  assertArea(buffer(corner, 2, { ...options, side: 'right' }), 44, 1e-6);
  const yard = polygon(square(0, 0, 10 * metre));
  const { features } = buffer(collection(feature(corner), feature(yard), feature(yard)), 1, {
    ...options,
    dissolve: true,
  });
  assert.equal(features.length, 1);
  assertArea(features[0], 144, 1e-6);
});

test('messy input just works', () => {
  const clean = groundArea(buffer(polygon(square(14, 45, 0.01)), 0.1));
  for (const ring of [
    square(14, 45, 0.01).slice(1),
    square(14, 45, 0.01).reverse(),
    square(374, 45, 0.01).map((place) => [...place, 9, 1]),
  ]) {
    assertArea(buffer(polygon(ring, []), 0.1), clean, 1e-6);
  }
  assert.equal(buffer(feature(null), 1), undefined);
  assert.equal(buffer(line(), 1), undefined);
  assert.deepEqual(buffer(collection(), 1), collection());
  assert.deepEqual(buffer(collection(feature(null), feature(point()), feature(polygon())), 1), collection());
  const nested = buffer(feature(inputs.GeometryCollection, { kept: true }), 1);
  assert.deepEqual(
    nested.features.map(({ properties }) => properties),
    [{ kept: true }, { kept: true }],
  );
});

test('bad input is named', () => {
  const swapped = collection(feature(point(0, 0)), {
    ...feature(line([0, 0], [41.9, -97.6])),
    id: 'route 9',
  });
  assertFails(
    () => buffer(swapped, 1),
    'invalid-input',
    /features\[1\] \(id "route 9"\) position 1 .* swapped.* projected/,
  );
  assertFails(() => buffer(point(0, NaN), 1), 'invalid-input', /position 0 is NaN/);
  assertFails(() => buffer({ type: 'Circle' }, 1), 'invalid-input', /"Circle"/);
  assertFails(() => buffer(point(0, 0)), 'invalid-input', /radius is undefined/);
  assertFails(() => buffer(point(0, 0), 1, { units: 'leagues' }), 'invalid-input', /"leagues"/);
  assertFails(() => buffer(point(0, 0), 1, { steps: -1 }), 'invalid-input', /steps/);
  assertFails(() => buffer(point(0, 0), 5000, { cap: 'square' }), 'invalid-input', /2,500 km/);
  assertFails(() => buffer(line([0, 0], [170, 0]), 9000, { tolerance: 1e-5 }), 'limit-exceeded', /tolerance/);
});

test('every road and every country comes out valid', async () => {
  const world = JSON.parse(readFileSync('node_modules/world-atlas/countries-110m.json', 'utf8'));
  const countries = fromTopology(world, world.objects.countries);
  const results = [
    buffer(await roads(), 0.03),
    buffer(countries, 100),
    buffer(countries, -100),
    buffer(countries, 50, { join: 'miter', dissolve: true }),
  ];
  assert.equal(results[1].features.length, countries.features.length);
  for (const result of results.flatMap(({ features }) => features)) {
    assertValid(result);
    assert.ok(groundArea(result) > 0);
  }
});

const box = (west, south, east, north) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];

test('a mask of the whole world keeps its hole', () => {
  const mask = buffer(polygon(box(-180, -90, 180, 90), square(5, 5, 1)), 1);
  assertClose(boundsOf(mask), [-180, -90, 180, 90]);
  assert.deepEqual(
    polygonsOf(mask).map((rings) => rings.length),
    [2],
  );
  assertValid(mask);
});

test('the box round a point, or round a line due north, grows as in turf', () => {
  for (const collapsed of [polygon(box(5, 5, 5, 5)), polygon(box(5, 5, 5, 6))]) {
    assertArea(buffer(collapsed, 1), groundArea(turfBuffer(collapsed, 1)));
    assert.equal(buffer(collapsed, -1), undefined);
    assert.equal(buffer(collapsed, 0), undefined);
  }
});

test('a polygon with many points along a parallel follows the parallel', () => {
  const row = (latitude) => Array.from({ length: 701 }, (_, index) => [index / 100, latitude]);
  const state = polygon([...row(45), ...row(49).reverse()]);
  for (const radius of [-0.01, 0.01]) {
    const result = buffer(state, radius, { units: 'degrees' });
    assert.deepEqual(
      polygonsOf(result).map((rings) => rings.length),
      [1],
    );
    const [, south, , north] = boundsOf(result);
    assertClose([south, north], [45 - radius, 49 + radius], 1e-4);
  }
});

test('a box from -180 to 180 is a band, a cap or the world', () => {
  const sine = (degrees) => Math.sin((Math.max(-90, Math.min(90, degrees)) * Math.PI) / 180);
  const bandArea = (south, north) => 2 * Math.PI * earthRadius ** 2 * (sine(north) - sine(south));
  const bands = [
    [-90, 90],
    [-85, 85],
    [-90, -60],
    [-60, 90],
    [10, 20],
  ];
  for (const [south, north] of bands) {
    for (const radius of [-1, 0, 1]) {
      const result = buffer(polygon(box(-180, south, 180, north)), radius, { units: 'degrees' });
      const edges = [south === -90 ? -90 : south - radius, north === 90 ? 90 : north + radius];
      assertClose(boundsOf(result), [-180, edges[0], 180, edges[1]], 0.01);
      assertArea(result, bandArea(...edges));
      assertValid(result);
    }
  }
});

test('hair-thin slits stay valid when they are rounded to degrees', () => {
  const doubledBack = line(
    [30.001, 0.003],
    [30.003, 0.001],
    [30.002, 0.002],
    [30.002, 0],
    [30, 0],
    [30.004, 0.002],
  );
  assertValid(buffer(doubledBack, 1, { units: 'meters' }));
  assertValid(
    buffer(
      polygon([
        [30.002, 49],
        [30.002, 49.003],
        [30.004, 49.001],
        [30.001, 49.004],
      ]),
      0,
    ),
  );
});
