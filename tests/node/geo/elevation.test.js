import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromRings, init, memoryUsage } from 'raystroke';
import { Elevation } from 'raystroke/geo';
import { geosIsValid } from '../../peers/geos.js';
import { assertClose, assertFails } from '../../support/assertions.js';
import { tileBounds, tileCorner, tilePng } from '../../support/elevation-tiles.js';
import { seeded } from '../../support/random.js';
import { fractalGrid, gridOf } from '../../support/terrain.js';

await init();

const radius = 6_371_008.8;
const degree = (radius * Math.PI) / 180;
const line = (...coordinates) => ({ type: 'LineString', coordinates });
const sea = (origin = [-0.2, -0.2], size = 401) =>
  Elevation.fromGrid(gridOf(size, size, () => 0, { origin, spacing: 0.4 / (size - 1) }));

function haversine([lngA, latA], [lngB, latB]) {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => (degrees) => of((degrees * Math.PI) / 180));
  return (
    2 *
    radius *
    Math.asin(Math.sqrt(sin((latB - latA) / 2) ** 2 + cos(latA) * cos(latB) * sin((lngB - lngA) / 2) ** 2))
  );
}

const edgesOf = (ring) => ring.slice(1).map((point, index) => [ring[index], point]);
const areaOf = (ring) =>
  edgesOf(ring).reduce((sum, [a, b]) => sum + ((a[0] - b[0]) * (a[1] + b[1] - 2 * ring[0][1])) / 2, 0);

/** Checks RFC 7946's rules and the OGC's, and returns a test for points. */
function validRegion({ type, geometry }) {
  assert.deepEqual([type, geometry.type], ['Feature', 'MultiPolygon']);
  assert.ok(geosIsValid(fromRings(geometry.coordinates)));
  for (const polygon of geometry.coordinates) {
    for (const [index, ring] of polygon.entries()) {
      assert.deepEqual(ring[0], ring.at(-1));
      assert.equal(areaOf(ring) > 0, index === 0);
      assert.ok(ring.every(([lng]) => Math.abs(lng) <= 180));
    }
  }
  const edges = geometry.coordinates.flat().flatMap(edgesOf);
  const crosses = ([a, b], x, y) =>
    a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]);
  return ([lng, lat]) => {
    const x = Math.min(Math.max(lng - 360 * Math.round(lng / 360), 1e-9 - 180), 180 - 1e-9);
    return edges.filter((edge) => crosses(edge, x, lat)).length % 2 === 1;
  };
}

/** The viewshed holds just those of `places` to which a sight line is not blocked. */
function assertMatchesSightLines(elevation, eye, options, places) {
  const inside = validRegion(elevation.viewshed(eye, options));
  const sees = (place) =>
    haversine(eye, place) <= options.radius &&
    elevation.heightAt(place) !== null &&
    elevation.lineOfSight(eye, [...place, options.targetHeight ?? 0], options).status !== 'blocked';
  const expected = places.map(sees);
  assert.ok(expected.filter(Boolean).length > 30 && expected.includes(false));
  assert.deepEqual(
    places.filter((place, index) => inside(place) !== expected[index]),
    [],
  );
}

function hgt(size, samples) {
  const bytes = new DataView(new ArrayBuffer(2 * size * size + 1), 1);
  for (const [row, column, height] of samples) bytes.setInt16(2 * (row * size + column), height);
  return bytes;
}

test('an SRTM tile is placed by its name, at both resolutions', () => {
  for (const scale of [1, 3]) {
    const bytes = hgt(1200 * scale + 1, [
      [875 * scale, 836 * scale, 1908],
      [0, 0, -86],
      [1200 * scale, 1200 * scale, 7],
      [600 * scale, 600 * scale, -32768],
    ]);
    const names = [
      ['N44W072.hgt', -72, 44],
      ['C:\\N10E010\\s01e179.SRTMGL1.HGT', 179, -1],
    ];
    for (const [name, west, south] of names) {
      const elevation = Elevation.fromHgt(bytes, name);
      const heights = [
        [836 / 1200, 1 - 875 / 1200],
        [0, 1],
        [1, 0],
        [0.5, 0.5],
        [1.001, 0],
      ].map(([east, north]) => elevation.heightAt([west + east, south + north]));
      assert.deepEqual(heights, [1908, -86, 7, null, null]);
      elevation.dispose();
    }
  }
  assertFails(() => Elevation.fromHgt(hgt(1200, []), 'N44W072.hgt'), 'invalid-input', /has 2880000 bytes/);
  assertFails(
    () => Elevation.fromHgt(Uint8Array.of(80, 75, 3, 4), 'N44W072.hgt.zip'),
    'invalid-input',
    /unzip/,
  );
  assertFails(
    () => Elevation.fromHgt(hgt(1201, []), 'N95W072.hgt'),
    'invalid-input',
    /name is "N95W072.hgt"/,
  );
});

test('over a smooth earth, two eyes 2 m up lose sight at the distance of their two horizons', () => {
  const elevation = sea();
  const sight = (metres, options) => elevation.lineOfSight([0, 0, 2], [metres / degree, 0, 2], options);
  assert.deepEqual(sight(10_095, { refraction: 0 }), { status: 'visible' });
  assert.equal(sight(10_097, { refraction: 0 }).status, 'blocked');
  assert.deepEqual([sight(10_823).status, sight(10_826).status], ['visible', 'blocked']);
  assert.equal(sight(20_000, { refraction: 1 }).status, 'visible');
  // The line is at sea level where x (20000 - x) / 2R = 2.
  const [lng, lat, height] = sight(20_000, { refraction: 0 }).blockedAt;
  assertClose([lng * degree, lat, height], [10_000 - Math.sqrt(1e8 - 4 * radius), 0, 0], 0.1);
  assert.equal(sight(30_000).status, 'unknown');
  assert.equal(sight(0).status, 'visible');
});

test('a high eye sees as far as the tangent to the sphere', () => {
  const globe = Elevation.fromGrid(gridOf(360, 181, () => 0, { origin: [-179.5, -90] }));
  const horizon = (Math.acos(radius / (radius + 35_786_000)) * 180) / Math.PI;
  const status = (lng) =>
    globe.lineOfSight([150, 0, 35_786_000], [150 + lng, 0, 0], { refraction: 0 }).status;
  assert.deepEqual([status(horizon - 0.1), status(horizon + 0.1)], ['visible', 'blocked']);
  assert.equal(globe.lineOfSight([10, 89.99, 50], [-170, 89.99, 50]).status, 'visible');
});

test('a profile has every kink of the ground, and true distances', () => {
  const ridge = Elevation.fromGrid(
    gridOf(5, 3, (c) => [0, 30, 10, 50, 45][c], { origin: [10, -0.001], spacing: 0.001 }),
  );
  const profile = ridge.profile({ type: 'Feature', geometry: line([10, 0], [10.004, 0]) });
  assertClose(
    profile.points,
    [0, 30, 10, 50, 45].map((height, c) => [10 + c / 1000, 0, height]),
  );
  assertClose(
    profile.distances,
    [0, 1, 2, 3, 4].map((c) => (c * degree) / 1000),
    1e-6,
  );
  assertClose([profile.length, profile.ascent, profile.descent], [0.004 * degree, 70, 25], 1e-6);

  const parts = [
    [
      [10, 0],
      [10, 0],
      [10.001, 0],
    ],
    [
      [10.003, 0, 9],
      [10.004, 0, 9],
    ],
  ];
  const waypoint = { type: 'Feature', geometry: { type: 'Point', coordinates: [0, 0] } };
  const track = { type: 'Feature', geometry: { type: 'MultiLineString', coordinates: parts } };
  const broken = ridge.profile({ type: 'FeatureCollection', features: [waypoint, track] });
  assertClose(
    [broken.points.length, broken.length, broken.ascent, broken.descent],
    [4, 0.002 * degree, 30, 5],
    1e-6,
  );
  assert.deepEqual(ridge.profile(line()), { points: [], distances: [], length: 0, ascent: 0, descent: 0 });
});

test('over a void, distance runs on while ascent and descent skip it', () => {
  const holed = Elevation.fromGrid(
    gridOf(5, 3, (c) => [0, 30, NaN, 500, 490][c], { origin: [0, -0.001], spacing: 0.001 }),
  );
  const { points, length, ascent, descent } = holed.profile([
    [-0.001, 0],
    [0.005, 0],
  ]);
  assert.deepEqual(
    points.map((point) => point[2]),
    [null, 0, 30, null, 500, 490, null],
  );
  assertClose([length, ascent, descent], [0.006 * degree, 30, 10], 1e-6);
  assert.deepEqual(
    holed
      .profile([
        [0.001, 0],
        [0.003, 0],
      ])
      .points.map((point) => point[2]),
    [30, null, 500],
  );
  assert.equal(holed.lineOfSight([0, 0, 900], [0.004, 0, 900]).status, 'unknown');
});

test('a long profile follows the great circle, across the antimeridian too', () => {
  const regional = { ...fractalGrid(65), origin: [178, 59], spacing: 1 / 16 };
  const global = gridOf(360, 30, (c, r) => ((c * 7 + r * 13) % 11) * 100, { origin: [-180, 50] });
  const [start, end] = [
    [178.2, 60],
    [-178.3, 60.5],
  ];
  for (const elevation of [regional, global].map(Elevation.fromGrid)) {
    const { points, distances, length } = elevation.profile(line(start, end));
    assertClose(length, haversine(start, end), 1e-6);
    for (const [index, point] of points.entries()) {
      assert.ok(Math.abs(point[0]) <= 180 && (index === 0 || distances[index] >= distances[index - 1]));
      assertClose(
        [haversine(start, point), haversine(point, end)],
        [distances[index], length - distances[index]],
        0.05,
      );
      assertClose(point[2], elevation.heightAt(point), 1e-6);
    }
  }
});

test('over a smooth earth, a viewshed is the disc inside the horizon', () => {
  const areaSeen = (elevation, eye, options) => {
    const feature = elevation.viewshed(eye, options);
    validRegion(feature);
    const { coordinates } = feature.geometry;
    return [
      coordinates.length,
      Math.sqrt(coordinates.flat().reduce((sum, ring) => sum + areaOf(ring), 0) / Math.PI) * degree,
    ];
  };
  const horizon = Math.sqrt(2 * radius * 2);
  const expectDisc = ([parts, reach], expectedParts, expected) => {
    assert.equal(parts, expectedParts);
    assertClose(reach, expected, 80);
  };
  expectDisc(areaSeen(sea(), [0, 0, 2], { radius: 15_000, refraction: 0 }), 1, horizon);
  expectDisc(
    areaSeen(sea(), [0, 0, 2], { radius: Infinity, targetHeight: 2 }),
    1,
    (2 * horizon) / Math.sqrt(0.87),
  );
  expectDisc(areaSeen(sea(), [0, 0, 2], { radius: 3000 }), 1, 3000);
  for (const west of [179.8, 179.8003, -180.2])
    expectDisc(areaSeen(sea([west, -0.2]), [-179.99, 0, 2], { radius: 3000 }), 2, 3000);
  expectDisc(areaSeen(sea([179.6, -0.2]), [180, 0, 2], { radius: 3000 }), 1, 3000 / Math.SQRT2);
  assert.deepEqual(sea().viewshed([0, 0, -1], { radius: 3000 }).geometry.coordinates, []);
});

test('on rough ground, a viewshed is valid and holds the samples that sight lines reach', () => {
  const layouts = [
    { origin: [-71.3, 44.3], spacing: [1 / 1200, -1 / 1200] },
    { origin: [179.98, -17], spacing: [0.001, 0.001] },
    { origin: [-179.9803, 10], spacing: [-0.001, -0.0004] },
    { origin: [15, 78], spacing: [-0.02, 0.01] },
  ];
  for (const [seed, { origin, spacing }] of layouts.entries()) {
    const grid = { ...fractalGrid(49, { seed, roughness: 0.75 }), origin, spacing };
    if (seed % 2) grid.heights.fill(NaN, 700, 710);
    const place = (c, r) => [origin[0] + c * spacing[0], origin[1] + r * spacing[1]];
    const places = Array.from(grid.heights, (_, index) => place(index % 49, Math.floor(index / 49)));
    const options = { radius: 25 * degree * Math.abs(spacing[1]), targetHeight: seed === 1 ? 5 : 0 };
    assertMatchesSightLines(
      Elevation.fromGrid(grid),
      [...(seed ? place(22.3, 25.6) : place(24, 24)), 80],
      options,
      places,
    );
  }
});

test('so does a viewshed on tiles, and one across the seam of a whole-earth grid', async () => {
  const { heights } = fractalGrid(64, { roughness: 0.75 });
  const tiles = async (_, x, y) => tilePng(x, y, (c, r) => heights[(r % 64) * 64 + (c % 64)], { size: 32 });
  const bounds = tileBounds(12, 2100, 1200, 2102, 1202);
  const elevation = await Elevation.fromTiles({ tiles, bounds, zoom: 12, encoding: 'terrarium' });
  const random = seeded(4);
  const centre = () => (Math.floor(random(0, 64)) + 0.5) / 32;
  const places = Array.from({ length: 1500 }, () => tileCorner(12, 2100 + centre(), 1200 + centre()));
  assertMatchesSightLines(elevation, [...tileCorner(12, 2101.1, 1200.9), 90], { radius: 4000 }, places);

  const belt = Elevation.fromGrid(
    gridOf(36_000, 21, () => random(0, 200), { origin: [-180, -0.1], spacing: 0.01 }),
  );
  const near = Array.from({ length: 21 * 31 }, (_, index) => [
    179.85 + (index % 31) / 100,
    Math.floor(index / 31) / 100 - 0.1,
  ]);
  assertMatchesSightLines(belt, [179.972, 0.003, 500], { radius: 12_000 }, near);
});

test('bad input is named, leaks nothing, and the next call works', () => {
  const elevation = sea([0, 89.5], 5);
  const before = memoryUsage().liveBytes;
  for (const [call, message] of [
    [() => new Elevation(), /use fromGrid/],
    [() => Elevation.fromGrid(gridOf(2, 2, () => 0, { origin: [512_000, 4_900_000] })), /must be in degrees/],
    [() => Elevation.fromHgt('N44W072.hgt'), /bytes is "N44W072.hgt"/],
    [() => elevation.heightAt([37, -122]), /axes swapped/],
    [() => elevation.profile({ type: 'Polygon', coordinates: [] }), /holds "Polygon"/],
    [() => elevation.profile(line([0, 0], [0, 91])), /point 1 of the line is off the globe/],
    [() => elevation.profile(line([0, 0], [180, 0])), /opposite points/],
    [() => elevation.lineOfSight([0, 89.5], [0, 89.6, 2]), /from has no height/],
    [
      () => elevation.lineOfSight([0, 89.5, 2], [0, 89.6, 2], { refraction: 4 / 3 }),
      /four-thirds earth is 0.25/,
    ],
    [() => elevation.viewshed([0, 89.5, 2], {}), /radius is undefined/],
    [() => elevation.viewshed([5, 5, 2], { radius: 1 }), /eye is over a void or outside/],
  ]) {
    assertFails(call, 'invalid-input', message);
  }
  assertFails(
    () => elevation.viewshed([0, 89.5, 2], { radius: 40_000 }),
    'limit-exceeded',
    /too large for this latitude/,
  );
  assert.ok(memoryUsage().liveBytes <= before);
  assert.equal(elevation.heightAt([0.1, 89.6]), 0);
  elevation.dispose();
  assert.ok(memoryUsage().liveBytes < before);
  assertFails(() => elevation.heightAt([0, 0]), 'disposed', /heightAt/);
});
