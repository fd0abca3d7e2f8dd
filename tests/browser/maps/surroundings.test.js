// The layers on other screens and pages than the plain one.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { root, serve } from '../../support/browser.js';
import { line, near, withMap } from './support.js';

const view = [[0, 0], 16];
const equator = (points) =>
  line(Array.from({ length: points }, (_, at) => [0.02 * (at / (points - 1) - 0.5), 0]));

for (const [name, ratio] of [
  ['maplibre6', 2],
  ['leaflet', 2],
  ['leaflet', 1.5],
]) {
  test(`${name} is sharp and to scale at ${ratio} device pixels to a CSS pixel`, () =>
    withMap(name, { deviceScaleFactor: ratio }, async (map) => {
      const widths = [
        [{ width: 0.2 }, 0.2],
        [{ width: 10, widthUnits: 'meters' }, 8.38],
        [{ width: 8 }, 8],
      ];
      for (const [style, pixels] of widths) {
        const { total, middle } = (await map.draw(view, equator(2), style)).column(100);
        near(total, ratio * pixels, 0.05, `the width of ${JSON.stringify(style)}`);
        near(middle, ratio * 150, 0.05, 'the middle');
      }
      const picture = await map.look();
      assert.deepEqual([picture.ink(100, ratio * 154 - 1), picture.ink(100, ratio * 154)], [1, 0]);
      const hits = await map.run(() => [153, 158].map((y) => Boolean(layer.pick({ x: 200, y }))));
      assert.deepEqual(hits, [true, false]);
    }));
}

/** Draws a line that is too long for the main thread, and gives the number of answers from workers. */
async function drawLong(map, { forbidden }) {
  await map.run((forbidden) => {
    window.answers = 0;
    window.Worker = class extends Worker {
      constructor(...args) {
        if (forbidden) throw new DOMException('No workers here', 'SecurityError');
        super(...args);
        this.addEventListener('message', () => answers++);
      }
    };
  }, forbidden);
  near((await map.draw(view, equator(9000), { width: 8 })).column(100).total, 8, 0.05, 'the width');
  return map.run(() => answers);
}

test('a long line is packed in a worker, also when the package comes from another origin', async () => {
  const elsewhere = await serve(root, { headers: { 'access-control-allow-origin': '*' } });
  try {
    for (const imports of [{}, { 'raystroke/leaflet': `${elsewhere.url}/dist/leaflet.js` }]) {
      await withMap('leaflet', { imports }, async (map) => assert.ok((await drawLong(map, {})) > 0));
    }
  } finally {
    elsewhere.close();
  }
});

test('a page that forbids workers still gets its line', () =>
  withMap('leaflet', {}, async (map) => assert.equal(await drawLong(map, { forbidden: true }), 0)));
