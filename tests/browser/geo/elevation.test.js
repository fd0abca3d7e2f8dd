import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { crc32 } from 'node:zlib';
import { assertClose } from '../../support/assertions.js';
import { openPackagePage } from '../../support/browser.js';
import { serveTiles, tileBounds, tileCorner, tilePixels, tilePng } from '../../support/elevation-tiles.js';

const { page, close } = await openPackagePage();
after(close);

const rough = (column, row) => ((column * 37 + row * 101) % 4001) / 4;
const samples = [
  [0, 0],
  [255, 17],
  [256, 17],
  [300, 255],
  [511, 99],
].map(([c, r]) => [300 * 256 + c, 370 * 256 + r]);

/** The heights at the samples, or the message of the error. */
async function loadInPage(answer) {
  const { tiles, close } = await serveTiles(answer);
  const options = { tiles, encoding: 'terrarium', zoom: 10, bounds: tileBounds(10, 300, 370, 302, 371) };
  const places = samples.map(([column, row]) => tileCorner(10, (column + 0.5) / 256, (row + 0.5) / 256));
  const load = async ([options, places]) => {
    await (await import('raystroke')).init();
    const { Elevation } = await import('raystroke/geo');
    return Elevation.fromTiles(options).then(
      (elevation) => places.map((place) => elevation.heightAt(place)),
      (error) => error.message,
    );
  };
  return page.evaluate(load, [options, places]).finally(close);
}

/** Chromium's encoder is lossless at a quality of 1. */
async function webpOf(x, y, quality) {
  const encode = async ([pixels, quality]) => {
    const canvas = new OffscreenCanvas(256, 256);
    const data = Uint8ClampedArray.from(atob(pixels), (byte) => byte.charCodeAt(0));
    canvas.getContext('2d').putImageData(new ImageData(data, 256), 0, 0);
    return new Uint8Array(await (await canvas.convertToBlob({ type: 'image/webp', quality })).arrayBuffer());
  };
  return page.evaluate(encode, [Buffer.from(tilePixels(x, y, rough).data).toString('base64'), quality]);
}

function withLinearGamma(png) {
  const chunk = Buffer.from('\0\0\0\x04gAMA\0\x01\x86\xa0\0\0\0\0', 'latin1');
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 12)), 12);
  return Buffer.concat([png.subarray(0, 33), chunk, png.subarray(33)]);
}

const expected = samples.map((sample) => rough(...sample));

test('PNG tiles keep their values, though they declare a gamma', async () => {
  assertClose(await loadInPage((_, x, y) => withLinearGamma(tilePng(x, y, rough))), expected, 1e-6);
});

test('lossless WebP tiles keep their values, and lossy or corrupt ones are refused', async () => {
  assertClose(await loadInPage((_, x, y) => webpOf(x, y, 1)), expected, 1e-6);
  assert.match(
    await loadInPage((_, x, y) => (x === 301 ? webpOf(x, y, 0.8) : 404)),
    /10\/301\/370.*lossy WebP/,
  );
  const cut = (await webpOf(0, 0, 1)).subarray(0, 40);
  assert.match(await loadInPage((_, x) => (x === 301 ? cut : 404)), /10\/301\/370 could not be decoded/);
});

test('a passing failure is tried again, and a missing tile is no data', async () => {
  const failures = [503];
  const heights = await loadInPage((_, x, y) => (x === 301 ? 404 : (failures.pop() ?? tilePng(x, y, rough))));
  assertClose(heights[1], expected[1], 1e-6);
  assert.equal(heights[4], null);
  assert.deepEqual(page.errors, []);
});

test('WebP is refused where a canvas adds noise to its pixels', async () => {
  const tile = await webpOf(300, 370, 1);
  await page.evaluate(() => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { getImageData } = prototype;
    prototype.getImageData = function (...area) {
      prototype.getImageData = getImageData;
      const image = getImageData.apply(this, area);
      image.data[4000] ^= 1;
      return image;
    };
  });
  assert.match(await loadInPage(() => tile), /adds noise/);
});
