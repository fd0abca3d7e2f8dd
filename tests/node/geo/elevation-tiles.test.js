import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { encode } from 'fast-png';
import { init, memoryUsage, RaystrokeError } from 'raystroke';
import { Elevation } from 'raystroke/geo';
import { assertClose } from '../../support/assertions.js';
import { serveTiles, tileBounds, tileCorner, tilePng } from '../../support/elevation-tiles.js';
import { seeded } from '../../support/random.js';

await init();

const level = (metres, size = 4) => tilePng(0, 0, () => metres, { size });
const four = { encoding: 'terrarium', zoom: 10, bounds: tileBounds(10, 300, 370, 302, 372) };
const middleOf = (x, y) => tileCorner(10, x + 0.5, y + 0.5);
const onlyTile = (bytes, options) =>
  Elevation.fromTiles({
    ...four,
    bounds: tileBounds(10, 300, 370, 301, 371),
    tiles: async () => bytes,
    ...options,
  });

async function served(context, answer) {
  const server = await serveTiles(answer);
  context.after(server.close);
  return server;
}

function assertRejects(promise, message, code = 'invalid-input') {
  return assert.rejects(promise, (error) => {
    assert.ok(error instanceof RaystrokeError, error.stack);
    assert.equal(error.code, code);
    assert.match(error.message, message);
    assert.doesNotMatch(error.message, /private/);
    return true;
  });
}

for (const [encoding, size] of [
  ['terrarium', 256],
  ['terrarium', 512],
  ['mapbox', 256],
  ['mapbox', 512],
]) {
  test(`${encoding} tiles of ${size} px join with no seam, with samples at pixel centres`, async (context) => {
    const plane = (column, row) => 2 * (column - 300 * size) - 0.5 * (row - 370 * size);
    const { tiles, requests } = await served(context, (_, x, y) => tilePng(x, y, plane, { size, encoding }));
    const progress = [];
    const elevation = await Elevation.fromTiles({
      ...four,
      tiles,
      encoding,
      onProgress: (...step) => progress.push(step),
    });
    assert.deepEqual(requests.sort(), ['10/300/370', '10/300/371', '10/301/370', '10/301/371']);
    assert.deepEqual(progress, [
      [1, 4],
      [2, 4],
      [3, 4],
      [4, 4],
    ]);

    const random = seeded(size);
    for (let trial = 0; trial < 300; trial++) {
      const reach = trial % 2 ? 0.99 : 1 / size;
      const [x, y] = [301 + random(-reach, reach), 371 + random(-reach, reach)];
      assertClose(elevation.heightAt(tileCorner(10, x, y)), plane(x * size - 0.5, y * size - 0.5), 1e-6);
    }
    assertClose(elevation.heightAt(tileCorner(10, 300, 370)), 0, 1e-6);
    assert.equal(elevation.heightAt(tileCorner(10, 299.99, 371)), null);
    const { points } = elevation.profile([middleOf(300, 370), middleOf(301, 371)]);
    for (const [lng, lat, height] of points) assertClose(elevation.heightAt([lng, lat]), height, 1e-6);
  });
}

test('pixels decode in every form that a PNG optimiser leaves', async () => {
  const heightOf = async (pixel, image, encoding = 'terrarium') => {
    const data = Uint8Array.from({ length: 16 * pixel.length }, (_, at) => pixel[at % pixel.length]);
    const bytes = encode({ width: 4, height: 4, channels: pixel.length, data, ...image });
    return (await onlyTile(bytes, { encoding })).heightAt(middleOf(300, 370));
  };
  assert.equal(await heightOf([128, 100, 128]), 100.5);
  assert.equal(await heightOf([128, 100, 128, 255]), 100.5);
  assert.equal(
    await heightOf([1], {
      palette: [
        [0, 0, 0],
        [128, 100, 128],
      ],
    }),
    100.5,
  );
  assert.equal(await heightOf([128]), 128.5);
  assert.equal(await heightOf([0, 0, 0]), null);
  assert.equal(await heightOf([128, 100, 128, 0]), null);
  assert.equal(await heightOf([1, 134, 160], {}, 'mapbox'), 0);
  assert.equal(await heightOf([0, 0, 0], {}, 'mapbox'), null);
});

test('a missing tile is no data', async (context) => {
  const { tiles, requests } = await served(context, (_, x, y) =>
    x === 300 ? level(5) : y === 370 ? 404 : 204,
  );
  const elevation = await Elevation.fromTiles({ ...four, tiles });
  const heights = [middleOf(300, 371), middleOf(301, 370), middleOf(301, 371)].map((at) =>
    elevation.heightAt(at),
  );
  assert.deepEqual([heights, requests.length], [[5, null, null], 4]);
});

test('a corrupt tile is an error that names it, and nothing is left behind', async (context) => {
  const flipped = level(5);
  flipped[45] ^= 1;
  const webp = new TextEncoder().encode('RIFF\0\0\0\0WEBPVP8L');
  for (const [bytes, cause] of [
    [level(5).subarray(0, 50), /./],
    [flipped, /./],
    [new TextEncoder().encode('<html>Sign in</html>'), /not a PNG or a WebP/],
    [webp, /WebP, which this platform does not decode/],
    [level(5, 8), /8 px wide, and another is 4/],
    [level(5, 6), /6 x 6 px/],
    [encode({ width: 4, height: 4, depth: 16, channels: 1, data: new Uint16Array(16) }), /16 bits/],
  ]) {
    const { tiles } = await served(context, (_, x, y) => (x === 301 && y === 371 ? bytes : level(5)));
    const before = memoryUsage().liveBytes;
    const loading = Elevation.fromTiles({ ...four, tiles, concurrency: 1 });
    await assertRejects(loading, /tile 10\/301\/371 could not be decoded/);
    await assertRejects(loading, cause);
    assert.ok(memoryUsage().liveBytes <= before);
  }
});

test('passing failures are tried again, and lasting ones are not', async (context) => {
  const failures = { '300/370': [503, 429], '301/371': ['reset'] };
  const flaky = await served(context, (_, x, y, response) => {
    const failure = failures[`${x}/${y}`]?.shift();
    return failure === 'reset' ? void response.destroy() : (failure ?? level(7));
  });
  const elevation = await Elevation.fromTiles({ ...four, tiles: flaky.tiles });
  assert.deepEqual([elevation.heightAt(tileCorner(10, 301, 371)), flaky.requests.length], [7, 7]);

  for (const [status, attempts] of [
    [401, 1],
    [500, 2],
  ]) {
    const { tiles, requests } = await served(context, () => status);
    await assertRejects(
      onlyTile(null, { tiles, retries: 1 }),
      new RegExp(`tile 10/300/370 .*HTTP ${status}`),
    );
    assert.equal(requests.length, attempts);
  }
  await assertRejects(
    onlyTile(null, { tiles: () => Promise.reject(new Error('disk')), retries: 0 }),
    /10\/300\/370.*disk/,
  );
});

test('no more tiles load at once than is allowed', async () => {
  for (const [concurrency, expected] of [
    [undefined, 6],
    [2, 2],
  ]) {
    let [active, most] = [0, 0];
    const tiles = async () => {
      most = Math.max(most, ++active);
      await sleep(1);
      active--;
      return level(1);
    };
    await Elevation.fromTiles({ ...four, bounds: tileBounds(10, 0, 0, 5, 5), tiles, concurrency });
    assert.equal(most, expected);
  }
});

test('an abort rejects at once, drops open requests and starts no more', async (context) => {
  const controller = new AbortController();
  let dropped;
  const { tiles, requests } = await served(context, (_, x, _y, response) => {
    if (x === 300) return level(1);
    dropped = new Promise((resolve) => response.on('close', resolve));
    controller.abort();
  });
  const before = memoryUsage().liveBytes;
  const options = { ...four, tiles, concurrency: 1, signal: controller.signal };
  await assert.rejects(Elevation.fromTiles(options), { name: 'AbortError' });
  await dropped;
  await assert.rejects(Elevation.fromTiles(options), { name: 'AbortError' });
  assert.equal(requests.length, 2);
  assert.ok(memoryUsage().liveBytes <= before);

  const stuck = new AbortController();
  const loading = onlyTile(null, { tiles: () => new Promise(() => {}), signal: stuck.signal });
  stuck.abort('enough');
  await assert.rejects(loading, (reason) => reason === 'enough');
});

test('bounds may span the antimeridian, or the whole world', async () => {
  const tiles = async (_, x) => level(x === 0 ? 30 : 10);
  for (const bounds of [
    [179.9, -0.1, -179.9, 0.1],
    [179.9, -0.1, 180.1, 0.1],
    [-180.1, -0.1, -179.9, 0.1],
  ]) {
    const elevation = await Elevation.fromTiles({ ...four, bounds, tiles });
    assertClose(
      [179.9, 180, -180, -179.9, 180.1].map((lng) => elevation.heightAt([lng, 0])),
      [10, 20, 20, 30, 30],
    );
  }
  const world = await Elevation.fromTiles({ ...four, zoom: 1, bounds: [-180, -90, 180, 90], tiles });
  assertClose(
    [170, 180, -180, 0].map((lng) => world.heightAt([lng, -85])),
    [20 - 200 / 45, 20, 20, 20],
  );
});

test('bad options are refused before anything loads', async () => {
  const load = (change) => Elevation.fromTiles({ ...four, tiles: assert.fail, ...change });
  await assertRejects(
    load({ bounds: [0, 0, 20, 20] }),
    /3363 tiles at zoom 10; the limit is 1024/,
    'limit-exceeded',
  );
  await assertRejects(load({ bounds: [44, 100, 45, 101] }), /axes swapped/);
  await assertRejects(load({ bounds: [0, 1, 1, 0] }), /south, 1, above its north/);
  await assertRejects(load({ zoom: 2.5 }), /zoom is 2.5/);
  await assertRejects(load({ encoding: undefined }), /encoding is missing/);
  await assertRejects(load({ tiles: 'tiles.json' }), /expected a URL with/);
  await assertRejects(Elevation.fromTiles(), /options is undefined/);
});

for (const [width, size] of [
  [257, 256],
  [258, 256],
  [260, 256],
  [514, 512],
  [516, 512],
]) {
  test(`tiles of ${width} px have their samples in their true places`, async () => {
    const plane = (x, y) => 512 * (x - 300) - 256 * (y - 370);
    // From a pixel's index to its place, in pixels from the tile's corner.
    const shift = width === 257 ? 0 : 0.5 - (width - size) / 2;
    const tiles = async (_, x, y) =>
      tilePng(0, 0, (column, row) => plane(x + (column + shift) / size, y + (row + shift) / size), {
        size: width,
      });
    const elevation = await Elevation.fromTiles({ ...four, tiles });
    for (const place of [
      [300.3, 370.6],
      [301, 371],
      [301.001, 370.999],
      [301.9, 371.9],
    ]) {
      assertClose(elevation.heightAt(tileCorner(10, ...place)), plane(...place), 1e-3);
    }
    elevation.dispose();
  });
}

test('an empty answer is no data, and nothing but missing tiles is an error', async (context) => {
  const { tiles } = await served(context, (_, x) => (x === 300 ? level(7) : new Uint8Array(0)));
  const elevation = await Elevation.fromTiles({ ...four, tiles: [tiles, tiles] });
  assert.deepEqual(
    [300, 301].map((x) => elevation.heightAt(middleOf(x, 370))),
    [7, null],
  );
  elevation.dispose();
  await assertRejects(Elevation.fromTiles({ ...four, tiles: async () => null }), /every tile is missing/);
});

test("a map's own bounds and a custom encoding are taken", async () => {
  const [west, south, east, north] = tileBounds(10, 300, 370, 301, 371);
  const mapBounds = {
    getSouthWest: () => ({ lng: west, lat: south }),
    getNorthEast: () => ({ lng: east, lat: north }),
  };
  const custom = {
    encoding: 'custom',
    redFactor: 512,
    greenFactor: 2,
    blueFactor: 1 / 128,
    baseShift: 65536,
  };
  for (const bounds of [
    mapBounds,
    [
      [west, south],
      [east, north],
    ],
  ]) {
    const elevation = await onlyTile(level(21.5), { bounds, ...custom });
    assert.equal(elevation.heightAt(middleOf(300, 370)), 43);
    elevation.dispose();
  }
});
