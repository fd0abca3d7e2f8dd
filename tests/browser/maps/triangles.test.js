import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { openPackagePage } from '../../support/browser.js';

let page;
let close;
before(async () => {
  ({ page, close } = await openPackagePage());
  await page.evaluate(async () => {
    const { Renderer, orthographic } = await import('raystroke/webgl');
    const canvas = Object.assign(document.createElement('canvas'), { width: 40, height: 40 });
    const gl = canvas.getContext('webgl2', { antialias: false });
    const far = 2e7;
    const boxes = [
      [0, 10, 30, 20],
      [20, 10, 40, 20],
      [22, 0, 28, 40],
    ];
    // Two lines: the first is two boxes that overlap, and the second crosses that overlap.
    const triangles = {
      origin: [far, far],
      positions: new Float32Array(boxes.flatMap(([a, b, c, d]) => [a, b, c, b, c, d, a, d])),
      normals: new Float32Array(boxes.flatMap(() => [0, -1, 0, -1, 0, 1, 0, 1])),
      colors: new Uint8Array(boxes.flatMap(() => Array(4).fill([0, 255, 0, 255]).flat())),
      indices: new Uint32Array(boxes.flatMap((_, box) => [0, 1, 2, 0, 2, 3].map((at) => 4 * box + at))),
      ranges: new Uint32Array([0, 12, 18]),
    };
    const renderer = new Renderer(gl);
    const buffer = renderer.upload(triangles);
    const matrix = orthographic(far, far + 40, far, far + 40);
    const paint = (options, places) => {
      gl.clear(gl.COLOR_BUFFER_BIT);
      renderer.draw(buffer, { matrix, ...options });
      return places.map(([x, y]) => {
        const pixel = new Uint8Array(4);
        gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return [...pixel];
      });
    };
    Object.assign(window, { paint, renderer, buffer, gl });
  });
});
after(() => close());

const paint = (options, ...places) => page.evaluate((args) => paint(...args), [options, places]);
const eighths = async (...args) => (await paint(...args)).map((pixel) => Math.round((pixel[3] / 255) * 8));

test('each overlap mode gives its tone, far from the origin', async () => {
  const places = [5, 21, 25].map((x) => [x, 15]).concat([[5, 20]]);
  assert.deepEqual(await eighths({ opacity: 0.5 }, ...places), [4, 6, 7, 0]);
  assert.deepEqual(await eighths({ opacity: 0.5, overlap: 'once-per-line' }, ...places), [4, 4, 6, 0]);
  assert.deepEqual(await eighths({ opacity: 0.5, overlap: 'once' }, ...places), [4, 4, 4, 0]);
});

test('colours come from the vertices unless one is given', async () => {
  assert.deepEqual(await paint({}, [5, 15]), [[0, 255, 0, 255]]);
  assert.deepEqual(await paint({ color: 'rebeccapurple' }, [5, 15]), [[102, 51, 153, 255]]);
});

test('widen moves the edges along the normals, and range picks triangles', async () => {
  assert.deepEqual(await eighths({ widen: 3 }, [5, 6], [5, 7], [5, 22], [5, 23]), [0, 8, 8, 0]);
  assert.deepEqual(await eighths({ range: [12, 18] }, [5, 15], [25, 15]), [0, 8]);
});

test('overdraw counts triangles, and wireframe leaves their insides empty', async () => {
  const overdrawColors = ['#010000', '#020000', '#030000', '#040000'];
  const counts = await paint({ view: 'overdraw', overdrawColors }, [5, 30], [5, 15], [21, 15], [25, 15]);
  assert.deepEqual(
    counts.map(([red]) => red),
    [0, 1, 2, 3],
  );
  assert.deepEqual(await eighths({ view: 'wireframe' }, [3, 17], [13, 14]), [0, 8]);
});

test('bad options and disposed triangles give typed errors', async () => {
  await assert.rejects(paint({ view: 'solid' }), /draw: view is "solid"/);
  await assert.rejects(paint({ color: 'blurple' }), /"blurple", which is not a colour/);
  assert.equal(await page.evaluate(() => gl.getError()), 0);
  await page.evaluate(() => renderer.dispose());
  await assert.rejects(paint({}), /disposed/);
});
