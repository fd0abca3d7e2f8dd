// The height-grid figure's calls, on a real pool and on grounds whose answers have a closed form.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createPool } from 'raystroke/worker';
import { assertClose } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';
import { importPlayground } from '../playground/modules.js';

const from = (name) => importPlayground(`pages/sandbox/${name}`);
const { Land } = await from('terrain/land');
const { answer, placed } = await from('terrain/queries');
const { trackOn } = await from('terrain/track');
const { layerOf } = await from('lines/layer');

const pool = await createPool({ size: 1 });
after(() => pool.dispose());

const earth = 6_371_008.8;
const perDegree = (earth * Math.PI) / 180;
const side = 201;

function landOf(site, spacing, heightAt = () => 0) {
  const heights = Float32Array.from({ length: side * side }, (_, at) =>
    heightAt(at % side, Math.floor(at / side)),
  );
  return new Land({ heights, columns: side, rows: side, spacing, site }, pool);
}
/** A degree square from 60°N, across 180°; and 100 km of UTM zone 19, round its meridian of 69°W. */
const inDegrees = (heightAt) =>
  landOf(
    { origin: [179.5, 61], step: [0.005, -0.005], system: 'degrees' },
    [0.4924 * 0.005 * perDegree, 0.005 * perDegree],
    heightAt,
  );
const inUtm = (heightAt) =>
  landOf({ origin: [450e3, 5000e3], step: [500, -500], system: 'EPSG:32619' }, [500, 500], heightAt);

const settings = { eyeHeight: 20, targetHeight: 20, refraction: 'radio', frequency: 2400, corridor: 0 };
const ask = (land, state, track) =>
  answer({ pool, control: {}, land, state: { ...settings, ...state }, track: () => track });
const typed = (land, ...numbers) => land.coordinates.take([0, 0], numbers);

test('a link over the sea meets the earth’s bulge, in degrees and in a projection', async () => {
  for (const land of [inDegrees(), inUtm()]) {
    const ends = (metres) => ({
      query: 'lineOfSight',
      eye: [0, -metres / 2 / land.metres],
      target: [0, metres / 2 / land.metres],
    });
    const far = await ask(land, ends(80_000));
    const bulge = (0.75 * 80_000 ** 2) / (8 * earth);
    assert.match(far.words, /\*\*blocked\*\*: 80 km on a bearing of 0\.0°.*74\.2 m under the ground/);
    assertClose(far.features[0].properties.least, 20 - bulge, 0.01);
    assert.equal(
      far.section.wordsAt(40_000),
      'At 40 km: ground 0 m, clearance −74.2 m, Fresnel radius 50 m, the earth’s curve adds 94.2 m.',
    );
    assert.match(
      (await ask(land, { ...ends(80_000), refraction: 'flat' })).words,
      /visible.*keeps 0\.4 of.*fails/,
    );
    assert.match((await ask(land, ends(10_000))).words, /visible.*keeps 1\.04 of.*meets/);
  }
});

test('a viewshed over the sea ends at the horizon, and is exported round the typed place', async () => {
  for (const [land, latitude, longitude] of [
    [inDegrees(), 60.5, -179.9],
    [inUtm(), 44.7, -69],
  ]) {
    const eye = typed(land, latitude, longitude);
    assert.deepEqual(land.coordinates.show(eye), [latitude, longitude]);
    const { features, words } = await ask(land, {
      query: 'viewshed',
      eye,
      eyeHeight: 10,
      targetHeight: 0,
      range: 20_000,
    });
    // The sea is flat within a cell, which lets the eye see half a cell farther.
    const horizon = Math.sqrt((2 * earth * 10) / 0.75) + 250;
    const [{ geometry, properties }] = placed(land, features);
    assert.doesNotMatch(words, /past the data/);
    assertClose(properties.area / (Math.PI * horizon ** 2), 1, 0.02);
    for (const [east, north] of geometry.coordinates.flat(2).filter(([east]) => Math.abs(east) !== 180)) {
      const across = (((east - longitude + 540) % 360) - 180) * Math.cos((latitude * Math.PI) / 180);
      assertClose((perDegree * Math.hypot(across, north - latitude)) / horizon, 1, 0.04);
    }
    assert.throws(() => typed(land, 10, 10), /outside the grid, which runs from/);
  }
});

test('a projected grid is placed where its zone says, with true north', () => {
  const land = inUtm();
  // On the zone's meridian, 45°N is 0.9996 of WGS 84's meridian arc of 4,984,944.378 m from the equator.
  assertClose(
    typed(land, 45, -69).map((each) => each * land.metres),
    [0, 0.9996 * 4_984_944.378 - 4_950_000],
    0.01,
  );
  const [x, y] = land.northAt(typed(land, 45, -68.5));
  assertClose((Math.atan2(-x, y) * 180) / Math.PI, 0.5 * Math.SQRT1_2, 1e-3);
});

test('the ground that is drawn is the ground that the kernel has', async () => {
  const random = seeded(3);
  const land = inDegrees(() => random(0, 1000));
  const { value: ground } = await land.elevation.ready({});
  for (let count = 0; count < 50; count++) {
    const point = land.reach.map((half) => random(-half, half));
    assertClose(land.heightAt(...point), await ground.heightAt(land.toKernel(point)), 1e-3);
  }
  assert.match((await ask(land, { query: 'viewshed', eye: [99, 0] })).words, /no ground under the eye/);
});

test('a track gives its length, climb, corridor and clearance', async () => {
  // A slope that rises 1 m in 10 to the east, and 1 m in 100 to the north.
  const land = inUtm((column, row) => 50 * column + 5 * (200 - row));
  const lay = (geographic, ...coordinates) =>
    trackOn(land, layerOf({ geographic, geojson: { type: 'LineString', coordinates } }));
  const track = lay(false, [500e3, 4950e3, 5600], [500e3, 4960e3, 5650]);
  const fly = (state) => ask(land, { query: 'track', ...state }, track);
  const { words, features } = await fly({ above: 'ground', lift: 50, corridor: 200 });
  assert.match(words, /runs \*\*10 km\*\*, climbs \*\*100 m\*\*.*covers \*\*2\.031 km²/);
  assertClose(features[1].properties.least, 50 - 100 * Math.hypot(0.1, 0.01), 0.2);
  assert.match(
    (await fly({ above: 'sea', altitude: 5570 })).words,
    /30 m under the ground.*10 km from the start/,
  );
  assert.match((await fly({ above: 'recorded' })).words, /clears the ground by \*\*50 m/);

  const bare = lay(true, [-69, 44.7], [-69, 44.8]);
  assert.match(
    (await ask(land, { query: 'track', above: 'recorded' }, bare)).words,
    /11\.11 km.*does not record a height/,
  );
  assert.equal(lay(true, [14, 45], [15, 46]), 'The track lies outside this grid.');
});
