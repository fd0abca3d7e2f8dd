// The lines figure's calls, on a real pool. The sphere's radius gives every expected value.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createPool } from 'raystroke/worker';
import { assertClose } from '../../support/assertions.js';
import { importPlayground } from '../playground/modules.js';

const from = (name) => importPlayground(`pages/sandbox/${name}`);
const { layerOf } = await from('lines/layer');
const { Sheet } = await from('lines/sheet');
const { perform } = await from('lines/jobs');
const { nonEmpty, resultFeatures } = await from('lines/exports');
const { typedNumber } = await from('measures');

const pool = await createPool({ size: 1 });
after(() => pool.dispose());

const earth = 6_371_008.8;
const degree = Math.PI / 180;
const line = (...coordinates) => ({ type: 'LineString', coordinates });
const box = (west, south, east, north) => ({
  type: 'Polygon',
  coordinates: [
    [
      [west, south],
      [east, south],
      [east, north],
      [west, north],
      [west, south],
    ],
  ],
});
const layer = (geographic, ...geometries) =>
  layerOf({
    geographic,
    geojson: {
      type: 'FeatureCollection',
      features: geometries.map((geometry, id) => ({ type: 'Feature', properties: { id }, geometry })),
    },
  });
const settings = {
  ...{ join: 'round', cap: 'round', closed: 'auto', side: 'both', overlap: 'once', miterLimit: 4 },
  ...{ largestError: 0, dashLength: 0, dissolve: true, areas: true, float64: true },
};

async function run(layers, state) {
  const answer = await perform({
    pool,
    control: {},
    sheet: new Sheet(layers),
    state: { ...settings, ...state },
  });
  const size = Number(/\*\*([\d.,]+) (km²|m²|square)/.exec(answer.words)?.[1].replaceAll(',', ''));
  return { ...answer, answer, size, exported: () => resultFeatures(answer, pool, {}) };
}

const pointsIn = (features) =>
  features.flatMap(({ geometry }) =>
    geometry.coordinates.flat({ Polygon: 1, MultiPolygon: 2, MultiLineString: 1 }[geometry.type] ?? 0),
  );

test('a line goes the short way over the antimeridian, and lies on the side where most of it is', () => {
  for (const [longitudes, ends] of [
    [
      [170, 178, -179],
      [170, 181],
    ],
    [
      [-179, 120, 30],
      [181, 30],
    ],
  ]) {
    const sheet = new Sheet([layer(true, line(...longitudes.map((longitude) => [longitude, 60])))]);
    const { coords } = sheet.outlines[0];
    assertClose(
      [0, -2].map((at) => sheet.unproject(coords.subarray(at))[0]),
      ends,
      1e-9,
    );
  }
});

test('a buffer, a stroke and an offset from 42°N to 70°N are as wide at both ends as they were asked to be', async () => {
  const meridian = layer(true, line([15, 42], [15, 70]));
  for (const state of [
    { job: 'buffer', radius: 5000, cap: 'butt' },
    { job: 'stroke', lineWidth: 10_000, cap: 'butt' },
    { job: 'offset', radius: 5000 },
  ]) {
    const { exported, words } = await run([meridian], state);
    assert.match(words, /^2 points along 3113 km/);
    const aside = pointsIn(await exported())
      .map(([longitude, latitude]) => [
        earth * Math.abs(longitude - 15) * degree * Math.cos(latitude * degree),
        latitude,
      ])
      .filter(([metres]) => metres > 4000);
    assert.ok(aside.some(([, latitude]) => latitude < 42.1) && aside.some(([, latitude]) => latitude > 69.9));
    for (const [metres] of aside) assert.ok(Math.abs(metres - 5000) < 15, `${state.job}: ${metres}`);
  }
  const { size } = await run([meridian], { job: 'buffer', radius: 50 });
  assert.ok(Math.abs(size - (28 * degree * earth * 100) / 1e6) < 0.5, `${size} km²`);
  assert.match(
    (await run([meridian], { job: 'offset', radius: 50, join: 'miter' })).words,
    /Choose round joins/,
  );
});

test('a buffer over the antimeridian is drawn round its line', async () => {
  const { polygons } = await run([layer(true, line([179, 0], [-179, 0]))], { job: 'buffer', radius: 1000 });
  assertClose([Math.min(...polygons.coords), Math.max(...polygons.coords)], [-504.5, 504.5], 0.01);
});

test('a buffer keeps the points and lines that stand beside polygons, on the globe and in the plane', async () => {
  const shapes = [line([0, 0], [0, 1]), box(2, 0, 3, 1), { type: 'Point', coordinates: [5, 0] }];
  for (const dissolve of [true, false]) {
    const plain = await run([layer(false, ...shapes)], { job: 'buffer', radius: 0.25, dissolve });
    assert.match(plain.words, /3 polygons/);
    assertClose(plain.size, 0.5 + 2 + (3 * Math.PI) / 16, 0.003);
    const onGlobe = await run([layer(true, ...shapes)], { job: 'buffer', radius: 100, dissolve });
    assert.match(onGlobe.words, /3 polygons/);
    if (!dissolve)
      assert.deepEqual(
        (await onGlobe.exported()).map(({ properties }) => properties.id),
        [0, 1, 2],
      );
  }
});

test('two files are united, intersected and subtracted either way round', async () => {
  const squareKilometres = (turn) =>
    (earth / 1000) ** 2 * turn * degree * (Math.sin(61 * degree) - Math.sin(60 * degree));
  for (const geographic of [true, false]) {
    // The first file's polygons overlap each other.
    const pair = [
      layer(geographic, box(0, 60, 2, 61), box(1, 60, 3, 61)),
      layer(geographic, box(2.5, 60, 4, 61)),
    ];
    for (const [job, swap, width] of [
      ['union', false, 4],
      ['intersection', false, 0.5],
      ['difference', false, 2.5],
      ['difference', true, 1],
    ]) {
      assertClose(
        (await run(pair, { job, swap })).size / (geographic ? squareKilometres(width) : width),
        1,
        1e-3,
      );
    }
  }
  assert.match(
    (await run([layer(true, box(0, 0, 1, 1)), layer(false, box(0, 0, 1, 1))], { job: 'union' })).words,
    /cannot be overlaid/,
  );
  assert.match((await run([layer(true, box(0, 0, 1, 1))], { job: 'union' })).words, /^Open two files/);
});

test('an empty result says so, and is not exported', async () => {
  for (const geographic of [true, false]) {
    for (const [layers, state] of [
      [[layer(geographic, line([0, 0], [1, 1]))], { job: 'buffer', radius: -1 }],
      [[layer(geographic, line([0, 0], [1, 1]))], { job: 'buffer', radius: 0 }],
      [[layer(geographic, { type: 'Point', coordinates: [1, 1] })], { job: 'offset', radius: 1 }],
      [[layer(geographic, box(0, 0, 1, 1)), layer(geographic, box(2, 0, 3, 1))], { job: 'intersection' }],
    ]) {
      const { words, answer } = await run(layers, state);
      assert.match(words, /an empty result/);
      assert.throws(() => nonEmpty(answer), /The result is empty/);
    }
  }
});

test('a typed number may have a unit or a decimal comma, and an unclear one is refused', () => {
  for (const [text, unit, value] of [
    [' 50 ', 'm', 50],
    ['1,5 km', 'm', 1500],
    ['100ft', 'm', 30.48],
    ['−2e3', '', -2000],
    ['5.8 GHz', 'MHz', 5800],
    ['71°18′W', '°', -71.3],
    ['44,270', '°', 44.27],
  ]) {
    assert.equal(typedNumber(text, unit), value);
  }
  assert.throws(() => typedNumber('1,500', 'm'), /^Error: "1,500" could hold a decimal mark or a thousands/);
  for (const text of ['', 'wide', '5 kg', '5 s', '5 constructor'])
    assert.throws(() => typedNumber(text, 'm'), /is not a/);
});
