// The sandbox as a reader uses it. What each reader accepts is in tests/node/sandbox.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { writeArrayBuffer } from 'geotiff';
import { assertClose } from '../../support/assertions.js';
import { sampleFiles } from '../../support/sample-files.js';
import { drop, FigureDriver, openSite, outcomeOf, stallWorkers } from './site.js';

const site = await openSite();
after(() => site.close());

async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
  return outcomeOf(page);
}

async function readout(page, id) {
  const figure = new FigureDriver(page, id);
  await figure.settle();
  assert.equal(await figure.find('.figure-problem').textContent(), '');
  return figure.find('.readout').textContent();
}

async function exported(page, id, format) {
  const button = page.locator(`[data-exports=${id}]`).getByRole('button', { name: `Export ${format}` });
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  assert.equal(download.suggestedFilename(), `raystroke-${id}.${format.toLowerCase()}`);
  return readFile(await download.path(), 'utf8');
}

const rowsOf = (obj, kind) =>
  obj
    .split('\n')
    .flatMap((line) => (line.startsWith(`${kind} `) ? [line.split(' ').slice(1).map(Number)] : []));

function extentOf(points) {
  const along = (axis) => points.map((point) => point[axis]);
  return [Math.min, Math.max].flatMap((pick) => [0, 1].map((axis) => pick(...along(axis))));
}

test('a file of each format can be dropped', async (t) => {
  const page = await site.visit(t, 'sandbox');
  for (const [name, content] of Object.entries(sampleFiles)) {
    assert.match(await drop(page, name, content), /^Opened /);
    const [id, words] = name.startsWith('route') ? ['lines', /^2 points/] : ['mesh', /over 1 triangle /];
    assert.equal(await page.locator(`[data-exports=${id}] .source-name`).textContent(), name);
    assert.match(await readout(page, id), words);
  }
  assert.equal(await drop(page, 'N00E010.HGT', Buffer.alloc(2 * 1201 ** 2)), 'Opened N00E010.HGT as SRTM.');
  assert.match(await readout(page, 'terrain'), /1201 × 1201, 111\skm across/);
});

test('a file can be chosen, and text pasted', async (t) => {
  const page = await site.visit(t, 'sandbox');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByText('Open a file').click(),
  ]);
  await chooser.setFiles({
    name: 'WALK.GPX',
    mimeType: 'text/xml',
    buffer: Buffer.from(sampleFiles['route.gpx']),
  });
  assert.equal(await outcomeOf(page), 'Opened WALK.GPX as GPX.');
  const sheet = 'My walk\r\n\r\nLAT;Lon\r\n45,5;14,1\r\n45,6;14,2\r\n45,7;14,1\r\n';
  assert.equal(await paste(page, sheet), 'Opened the pasted text as table.');
  assert.match(await readout(page, 'lines'), /^3 points/);
});

test('a very long line opens in the fast mode', async (t) => {
  const page = await site.visit(t, 'sandbox');
  await paste(page, Array.from({ length: 100_001 }, (_, at) => `${at},${at % 2}`).join('\n'));
  assert.match(await readout(page, 'lines'), /^100,001 points/);
  assert.equal((await new FigureDriver(page, 'lines').state()).inputs.overlap, 'allow');
});

test('a refusal names its cause as text, and leaves the data that was there', async (t) => {
  const page = await site.visit(t, 'sandbox');
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const said = await drop(page, '<img id=a>.csv', 'lon,lat\n1,<b id=a>2</b>');
  assert.equal(said, 'Could not open <img id=a>.csv. Line 2: "<b id=a>2</b>" is not a decimal number.');
  assert.ok((await page.locator('.intake-status').boundingBox()).y >= 0, 'the refusal is off screen');
  assert.match(await readout(page, 'lines'), /^7,934 points/);
  assert.match(await drop(page, '<img id=a>.csv', sampleFiles['route.csv']), /^Opened/);
  assert.equal(await page.locator('#a').count(), 0);
});

test('a file that is being read shows progress and can be cancelled; one too big is never read', async (t) => {
  const page = await site.visit(t, 'sandbox', { prepare: stallWorkers });
  const reading = drop(page, 'long.csv', sampleFiles['route.csv']);
  await page.getByRole('progressbar').waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  assert.equal(await reading, 'Stopped reading long.csv.');
  assert.ok(await page.getByRole('progressbar').isHidden());

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(201).fill(new Blob([new Uint8Array(2 ** 20)])), 'huge.obj'));
    document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  assert.match(await outcomeOf(page), /huge\.obj\. It is 201 MB, and the sandbox takes up to 200 MB/);
  assert.deepEqual(await page.evaluate(() => window.workers), { started: 1, ended: 1 });
});

test('lines export as SVG, GeoJSON and OBJ, in the coordinates of the file', async (t) => {
  const page = await site.visit(t, 'sandbox');
  await paste(page, 'x,y\n100,7\n2100,7');
  await page.locator('[data-figure=lines]').getByRole('radio', { name: 'butt' }).check();
  await readout(page, 'lines');

  // The width is 5 thousandths of the extent.
  const band = [100, 2, 2100, 12];
  const { geometry } = JSON.parse(await exported(page, 'lines', 'GeoJSON'));
  assert.equal(geometry.coordinates.length, 1);
  assertClose(extentOf(geometry.coordinates.flat(2)), band, 1e-3);
  const obj = await exported(page, 'lines', 'OBJ');
  assertClose(extentOf(rowsOf(obj, 'v')), band, 1e-3);
  const drawn = await page.evaluate(
    (text) => {
      const picture = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
      const { x, y, width, height } = document.body.appendChild(picture).getBBox();
      return [x, y, width, height];
    },
    await exported(page, 'lines', 'SVG'),
  );
  assertClose(drawn, [-500, -2.5, 1000, 5], 1e-3);

  await paste(page, 'lon,lat\n10,0\n11,0');
  await readout(page, 'lines');
  const { coordinates } = JSON.parse(await exported(page, 'lines', 'GeoJSON')).geometry;
  assertClose(extentOf(coordinates.flat(2)), [10, -0.0025, 11, 0.0025], 1e-6);

  assert.match(await drop(page, 'back.obj', obj), /^Opened back\.obj as OBJ/);
});

test('a mesh and a height grid export as OBJ', async (t) => {
  const page = await site.visit(t, 'sandbox');
  await drop(page, 'model.stl', sampleFiles['binary.stl']);
  const mesh = await exported(page, 'mesh', 'OBJ');
  assert.deepEqual(rowsOf(mesh, 'v').flat(), [0, 0, 0, 4, 0, 0, 0, 3, 0]);
  assert.deepEqual(rowsOf(mesh, 'f'), [[1, 2, 3]]);

  const place = { ModelPixelScale: [30, 20, 0], ModelTiepoint: [0, 0, 0, 5e5, 4e6, 0] };
  const keys = { GTModelTypeGeoKey: 1, ProjectedCSTypeGeoKey: 32619 };
  const tiff = await writeArrayBuffer([1, 2, 3, 4], { width: 2, height: 2, ...place, ...keys });
  assert.equal(await drop(page, 'dem.tif', tiff), 'Opened dem.tif as GeoTIFF.');
  assert.match(await readout(page, 'terrain'), /grid of 2 × 2/);
  const ground = await exported(page, 'terrain', 'OBJ');
  assert.deepEqual(rowsOf(ground, 'v').flat(), [0, -20, 3, 30, -20, 4, 0, 0, 1, 30, 0, 2]);
  assert.equal(rowsOf(ground, 'f').length, 2);
});
