// What the playground's map page says and shows. tests/browser/playground walks it as it does every page.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { FigureDriver, openSite, servedFile } from '../playground/site.js';
import { lookAt, near } from './support.js';

let [site, page] = [];
before(async () => {
  site = await openSite();
  page = await site.open('map');
});
after(() => site.close());

/** Opens a share link of format 1. */
async function open(id, state) {
  const hash = `#/map?v=1&figure=${id}&state=${Buffer.from(JSON.stringify(state)).toString('base64url')}`;
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => resolve(), { once: true });
        location.hash = hash;
      }),
    hash,
  );
  const figure = new FigureDriver(page, id);
  await figure.settle();
  assert.equal(await page.locator('.link-notice').count(), 0);
  return figure;
}

/** The maps draw in their own time, so a check is tried until it passes. */
async function eventually(check) {
  for (let tries = 0; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries === 60) throw error;
    }
  }
}

const route = [
  [-300, 0],
  [300, 0],
];

test('the area read-out is that of the drawn route, with its taper, its units and the zoom', async () => {
  for (const [units, taper, zoom] of [
    ['pixels', false, 1],
    ['pixels', true, 3],
    ['meters', true, 2],
  ]) {
    // These are all the inputs that the figure's first links had.
    const inputs = { route, width: 40, units, overlap: 'once', taper };
    const figure = await open('maplibre', { inputs, camera: { zoom }, step: null });
    const [from, to] = await Promise.all(
      [0, 1].map((at) => figure.centerOf(figure.find('.handle:not(.gone)').nth(at))),
    );
    const large = 20 * (units === 'pixels' ? 600 / (to.x - from.x) : 6);
    const small = taper ? 0.15 * large : large;
    // The hull of two discs.
    const tilt = Math.asin((large - small) / 600);
    const area =
      600 * (large + small) * Math.cos(tilt) +
      large ** 2 * (Math.PI / 2 + tilt) +
      small ** 2 * (Math.PI / 2 - tilt);
    const [, hectares] = (await figure.find('.readout').textContent()).match(/([\d.]+) hectares/);
    near(1e4 * hectares, area, 0.01 * area, `the area in ${units}`);
  }
});

test('a picked name goes when the pointer leaves, or the line does', async () => {
  const figure = await open('maplibre', { inputs: { route }, camera: { zoom: 3 } });
  const { x, y } = await figure.centerOf(figure.find('.pane').last());
  const name = () => figure.find('.map-pick').textContent();
  const point = () =>
    eventually(async () => {
      await page.mouse.move(x + 41, y);
      await page.mouse.move(x + 40, y);
      assert.match(await name(), /^Your route, \d+ m along$/);
    });
  await point();
  await page.mouse.move(2, y);
  assert.equal(await name(), '');
  await point();
  await figure.press('Reset');
  await page.waitForFunction(() => !document.querySelector('[data-figure=maplibre] .map-pick').textContent);
});

test('a double click on a zoom button zooms, though a handle is pinned in its corner', async () => {
  const line = [...route, [40_000, 40_000]];
  const figure = await open('leaflet', { inputs: { line } });
  const { x, y } = await figure.centerOf(figure.find('.zoom button').first());
  await page.mouse.dblclick(x + 6, y - 6);
  const { inputs, camera } = await figure.state();
  assert.deepEqual(inputs.line, line);
  assert.ok(camera.zoom > 2);
});

test("the tube's routes are as long as the real ones", async () => {
  const { features } = JSON.parse(await servedFile('/courses/geometry/samples/routes.json'));
  const published = { Bakerloo: 23.2, Circle: 27, 'Hammersmith & City': 25.5, Jubilee: 36.2 };
  for (const [name, kilometres] of Object.entries(published)) {
    const [points] = features.find(({ properties }) => properties.name === name).geometry.coordinates;
    const steps = points
      .slice(1)
      .map(([x, y], at) => Math.hypot(69.2 * (x - points[at][0]), 111.2 * (y - points[at][1])));
    near(
      steps.reduce((sum, step) => sum + step),
      kilometres,
      0.04 * kilometres,
      name,
    );
  }
});

test('three lines on one track lie side by side, a lane apart, at every zoom', async () => {
  const colors = { '176,26,107': 'Metropolitan', '245,137,166': 'Hammersmith & City', '245,196,0': 'Circle' };
  for (const zoom of [1, 4, 30]) {
    // The track runs due east here, between Farringdon and Barbican.
    const figure = await open('transit', {
      inputs: { width: 6, casing: 2 },
      camera: { center: [2520, 911, 0], zoom },
    });
    await eventually(async () => {
      const { x, y } = await figure.centerOf(figure.find('.pane'));
      const picture = await lookAt(page);
      const rows = Array.from({ length: 80 }, (_, step) => colors[picture.rgb(x, y - 40 + step)]);
      const names = Object.values(colors);
      assert.deepEqual([...new Set(rows.filter(Boolean))], names, `at zoom ${zoom}`);
      const [first, second, third] = names.map((name) => (rows.indexOf(name) + rows.lastIndexOf(name)) / 2);
      for (const step of [second - first, third - second]) near(step, 8, 1, `a lane at zoom ${zoom}`);
    });
  }
});

test('the fleet draws and counts the flights that are in the air', async () => {
  const flights = JSON.parse(
    readFileSync(new URL('../../../node_modules/vega-datasets/data/flights-2k.json', import.meta.url)),
  );
  const inkAt = [];
  for (const time of [3.01, 14.01]) {
    const figure = await open('fleet', { inputs: { time, trail: 30, fade: false } });
    const flying = flights.filter(({ date, distance }) => {
      const hours = time - date.slice(11, 13) - date.slice(14) / 60;
      return hours >= 0 && 800 * hours < 1.609344 * distance;
    });
    assert.match(await figure.find('.readout').textContent(), new RegExp(`: ${flying.length} flights`));
    await eventually(async () => {
      const { x, y, width, height } = await figure.find('.pane').boundingBox();
      const picture = await lookAt(page);
      const isTrail = ([column, row]) => {
        const rgb = picture.rgb(column, row);
        return (
          column > x &&
          column < x + width &&
          row > y &&
          row < y + height &&
          Math.max(...rgb) - Math.min(...rgb) > 100
        );
      };
      const ink = [...picture.pixels()].filter(isTrail).length;
      // Half an hour is 400 km, or about 60 px of a line that is 2 px wide.
      assert.ok(
        ink > 20 * flying.length && ink < 400 * flying.length,
        `${ink} px for ${flying.length} flights`,
      );
      inkAt.push(ink);
    });
  }
  assert.ok(inkAt[1] > 5 * inkAt[0]);
});
