import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { decode, encode } from 'fast-png';
import { openPackagePage } from '../../support/browser.js';

export const size = { width: 400, height: 300 };
export const circumference = 2 * Math.PI * 6371008.8;

export const line = (coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'LineString', coordinates },
});
export const collection = (...features) => ({ type: 'FeatureCollection', features });

export function near(actual, expected, tolerance, what = 'value') {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected} ± ${tolerance}`);
}

/** From CSS pixels of an upright flat map of `size` to longitude and latitude. */
export function placer([lng, lat], zoom) {
  const scale = 512 * 2 ** zoom;
  const middle = Math.asinh(Math.tan((lat * Math.PI) / 180));
  return ([x, y, ...rest]) => [
    lng + ((x - size.width / 2) / scale) * 360,
    (Math.atan(Math.sinh(middle - ((y - size.height / 2) / scale) * 2 * Math.PI)) * 180) / Math.PI,
    ...rest,
  ];
}

/** A screenshot, read in device pixels. Ink is the darkness of the green channel, from 0 to 1. */
class Picture {
  constructor(png) {
    Object.assign(this, decode(png));
  }

  rgb(x, y) {
    const at = (Math.floor(y) * this.width + Math.floor(x)) * this.channels;
    return [...this.data.subarray(at, at + 3)];
  }

  ink(x, y) {
    return 1 - this.data[(Math.floor(y) * this.width + Math.floor(x)) * this.channels + 1] / 255;
  }

  /** The total ink of a column, and where its middle is. */
  column(x, top = 0, bottom = this.height) {
    const inks = Array.from({ length: bottom - top }, (_, step) => this.ink(x, top + step));
    const total = inks.reduce((sum, ink) => sum + ink);
    return { total, middle: inks.reduce((sum, ink, step) => sum + ink * (top + step + 0.5), 0) / total };
  }

  *pixels() {
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) yield [x, y, this.ink(x, y)];
  }

  get totalInk() {
    let sum = 0;
    for (const [, , ink] of this.pixels()) sum += ink;
    return sum;
  }
}

/** A ridge 1000 m high along the equator, whose sides reach the plain 0.02° away. */
export const ridgeHeight = (latitude) => 1000 * Math.max(0, 1 - Math.abs(latitude) / 0.02);

/** The Terrarium tile at /terrain/z/x/y.png of a height that is a function of longitude and latitude. */
export function terrainTile(path, heightAt = (_, latitude) => ridgeHeight(latitude)) {
  const [z, x, y] = path.match(/\d+/g).map(Number);
  const data = new Uint8Array(256 * 256 * 3);
  for (let row = 0; row < 256; row++) {
    const latitude = (Math.atan(Math.sinh(Math.PI * (1 - (2 * (y + row / 256)) / 2 ** z))) * 180) / Math.PI;
    for (let column = 0; column < 256; column++) {
      const value = heightAt((360 * (x + column / 256)) / 2 ** z - 180, latitude) + 32768;
      data.set([value / 256, value % 256, (value % 1) * 256], 3 * (256 * row + column));
    }
  }
  return encode({ width: 256, height: 256, channels: 3, data });
}

/** With SCREENSHOTS set to a folder, the pictures that were given a name are saved there. */
export async function lookAt(page, name) {
  const png = await page.screenshot();
  if (name && process.env.SCREENSHOTS) {
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    writeFileSync(`${process.env.SCREENSHOTS}/${name}.png`, png);
  }
  assert.deepEqual(page.errors.splice(0), []);
  return new Picture(png);
}

/** A page with a white map of 'maplibre6', 'maplibre5', 'maplibre5.0' or 'leaflet'; page.js lists what its window holds. */
export async function openMap(name, { route, imports, ...options } = {}) {
  const opened = await openPackagePage({
    imports: { leaflet: '/node_modules/leaflet/dist/leaflet-src.esm.js', ...imports },
    route: (path) => (path.startsWith('/terrain/') ? terrainTile(path) : route?.(path)),
    viewport: size,
    ...options,
  });
  const { page } = opened;
  page.on('console', (message) => {
    const text = message.text();
    if (/GL_INVALID|INVALID_|Raystroke|shader/.test(text)) page.errors.push(text);
  });
  try {
    await page.evaluate(async (name) => (await import('/tests/browser/maps/page.js')).start(name), name);
  } catch (error) {
    // An open browser would keep the test's process alive.
    await opened.close();
    throw error;
  }
  const look = (label) => lookAt(page, label && `${name}-${label}`);
  /** Shows one layer and looks at it. A width or colour of 'own' is read from each feature's properties. */
  const draw = async (view, data, style, label) => {
    const problems = await page.evaluate(
      async (json) => {
        const [view, data, style] = JSON.parse(json);
        for (const key of ['width', 'color']) if (style[key] === 'own') style[key] = (f) => f.properties[key];
        jump(...view);
        await show(data, style);
        return problems.map(({ message }) => message);
      },
      JSON.stringify([view, data, style]),
    );
    assert.deepEqual(problems, []);
    return look(label);
  };
  return { ...opened, look, draw, run: (work, argument) => page.evaluate(work, argument) };
}

export async function withMap(name, options, work) {
  const map = await openMap(name, options);
  try {
    return await work(map);
  } finally {
    await map.close();
  }
}

/** Makes the ridge a MapLibre map's terrain, and looks at it. */
export const addRidge = (driver, view, terrainOptions = {}) =>
  driver.run(
    async ([view, terrainOptions]) => {
      const tiles = [`${location.origin}/terrain/{z}/{x}/{y}.png`];
      map.addSource('ridge', {
        type: 'raster-dem',
        tiles,
        encoding: 'terrarium',
        tileSize: 256,
        maxzoom: 10,
      });
      jump(...view);
      map.setTerrain({ source: 'ridge', ...terrainOptions });
      // A coarse mesh keeps software rendering quick.
      map.terrain.meshSize = 32;
      await idle();
    },
    [view, terrainOptions],
  );
