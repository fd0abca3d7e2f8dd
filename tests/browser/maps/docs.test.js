// Runs the ```html blocks of docs/maps.md and docs/webgl.md as they stand. Their screenshots are the docs' pictures.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launch, newPage, root, serve } from '../../support/browser.js';
import { circumference, lookAt, near, terrainTile } from './support.js';

const pagesIn = (file) =>
  [...readFileSync(join(root, 'docs', file), 'utf8').matchAll(/^```html\n([\s\S]*?)^```/gm)].map(
    ([, html]) => html,
  );
const [mapLibrePage, leafletPage] = pagesIn('maps.md');
const [webglPage] = pagesIn('webgl.md');

const hills = (lng, lat) =>
  45 * Math.sin(520 * lng) * Math.cos(640 * lat) + 25 * Math.sin(300 * lng - 900 * lat) + 70;

/** A figure of eight that is quickest where it crosses itself. */
const fixes = Array.from({ length: 300 }, (_, index) => {
  const angle = 0.3 + (5.9 * index) / 300;
  return [0.044 + 0.008 * Math.cos(angle), 0.044 + 0.0035 * Math.sin(2 * angle)];
});
const trackPoints = fixes.map(
  ([lng, lat], index) =>
    `<trkpt lon="${lng}" lat="${lat}"><time>${new Date(8000 * index).toISOString()}</time></trkpt>`,
);
const gpx = `<gpx><trk><name>Eight</name><trkseg>${trackPoints.join('')}</trkseg></trk></gpx>`;

async function withPage(html, viewport, work) {
  const route = (path) => {
    if (path.startsWith('/node_modules/raystroke/')) return readFileSync(join(root, path.slice(24)));
    if (path.startsWith('/terrain/')) return terrainTile(path, hills);
    return { '/index.html': html, '/track.gpx': gpx }[path];
  };
  const [server, browser] = [await serve(root, { route }), await launch()];
  try {
    const page = await newPage(browser, { viewport });
    await page.goto(server.url);
    await page.waitForFunction(() => window.example);
    await work(page);
  } finally {
    await browser.close();
    server.close();
  }
}

/** Lets the test see these variables of the page's module. */
const exposing = (html, names) => html.replace(/<\/script>\n$/, `window.example = { ${names} };</script>`);

test('the MapLibre example drapes a track coloured by speed, and answers a click', () =>
  withPage(exposing(mapLibrePage, 'map, track, corridor'), { width: 720, height: 360 }, async (page) => {
    const [slow, fast] = [143, 64];
    const points = await page.evaluate(
      async (places) => {
        const { map, track, corridor } = example;
        await Promise.all([track.ready(), corridor.ready()]);
        map.triggerRepaint();
        await map.once('idle');
        return places.map((place) => ({ ...map.project(place) }));
      },
      [fixes[slow], fixes[fast]],
    );
    const picture = await lookAt(page, 'maps-terrain');
    const [cool, hot] = points.map(({ x, y }) => picture.rgb(x, y));
    assert.ok(hot[0] > cool[0] + 80 && cool[1] > hot[1], `slow is ${cool} and fast is ${hot}`);

    await page.mouse.click(points[0].x, points[0].y);
    const [, name, meters] = (await page.locator('.maplibregl-popup-content').textContent()).match(
      /(\w+): (\d+) m/,
    );
    const steps = fixes
      .slice(1, slow + 1)
      .map(([x, y], at) => Math.hypot(x - fixes[at][0], y - fixes[at][1]));
    assert.equal(name, 'Eight');
    near(Number(meters), (steps.reduce((sum, step) => sum + step) * circumference) / 360, 15, 'the distance');
  }));

test('the Leaflet example draws its corridor in one tone, and opens a popup', () =>
  withPage(exposing(leafletPage, 'map, corridor, ants'), { width: 500, height: 400 }, async (page) => {
    const { x, y } = await page.evaluate(async () => {
      await Promise.all([example.corridor.ready(), example.ants.ready()]);
      return { ...example.map.latLngToContainerPoint([45.4, 14.105]) };
    });
    const picture = await lookAt(page, 'maps-leaflet');
    assert.deepEqual(picture.rgb(x + 4, y + 4), picture.rgb(x + 40, y + 4));
    assert.notDeepEqual(picture.rgb(x + 4, y + 4), picture.rgb(x + 40, y + 40));
    await page.mouse.click(x, y);
    assert.equal(await page.locator('.leaflet-popup-content').textContent(), 'Loop');
  }));

test('the WebGL example doubles the tone at the crossing, unless it covers once', () =>
  withPage(exposing(webglPage, 'renderer'), { width: 816, height: 220 }, async (page) => {
    const picture = await lookAt(page, 'webgl-views');
    const plain = picture.ink(48, 128);
    near(picture.ink(88, 128), 1.5 * plain, 0.01, 'the plain crossing');
    near(picture.ink(288, 128), plain, 0.01, 'the crossing covered once');
    near(plain, (1 - 105 / 255) / 2, 0.01, 'half of royal blue');
  }));
