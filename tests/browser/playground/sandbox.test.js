// The sandbox as a reader uses it. What each reader accepts is in tests/node/sandbox.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { decode } from 'fast-png';
import { writeArrayBuffer } from 'geotiff';
import { assertClose } from '../../support/assertions.js';
import { sampleFiles } from '../../support/sample-files.js';
import { choose, exported, field, follow, paste, readout, type } from './sandbox.js';
import { drop, FigureDriver, openSite, outcomeOf, skipRasterizing, stallWorkers } from './site.js';

const site = await openSite();
after(() => site.close());

const sizeOfGrid = (page) => page.locator('[data-figure=terrain] .source-size').textContent();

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
  assert.match(await sizeOfGrid(page), /1201 × 1201 samples, 111.2 km × 111.2 km/);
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

/** For `prepare`: while `window.holding` is set, workers do not get the calls of a buffer. */
function holdBuffers() {
  const { postMessage, terminate } = Worker.prototype;
  window.stopped = 0;
  Worker.prototype.postMessage = function (message, transfer) {
    this.held = window.holding && message.task?.name === 'buffer';
    if (!this.held) postMessage.call(this, message, transfer);
  };
  Worker.prototype.terminate = function () {
    if (this.held) window.stopped++;
    terminate.call(this);
  };
}

test('a very long line resets nothing', async (t) => {
  const page = await site.visit(t, 'sandbox', { prepare: skipRasterizing });
  await type(page, 'lines', { Width: '0.5' });
  await choose(page, 'lines', 'bevel', 'square');
  await paste(page, Array.from({ length: 100_001 }, (_, at) => `${at},${at % 2}`).join('\n'));
  assert.match(await readout(page, 'lines'), /^100,001 points/);
  const { lineWidth, join, cap, overlap } = (await new FigureDriver(page, 'lines').state()).inputs;
  assert.deepEqual([lineWidth, join, cap, overlap], [0.5, 'bevel', 'square', 'once-per-line']);
});

test('a call that goes on shows progress, and gives way to Cancel and to a newer one', async (t) => {
  const page = await site.visit(t, 'sandbox', { prepare: holdBuffers });
  const figure = new FigureDriver(page, 'lines');
  const press = (name) => figure.element.getByRole('button', { name }).click();
  const holdUp = async (act) => {
    await page.evaluate(() => Object.assign(window, { holding: true }).holding);
    await act();
    await figure.element.getByRole('progressbar').waitFor();
  };
  await paste(page, 'x,y\n0,0\n1000,0');
  await readout(page, 'lines');
  await holdUp(() => figure.element.getByRole('radio', { name: 'buffer' }).check());
  await press('Cancel');
  assert.equal(await readout(page, 'lines'), 'The call was stopped, so there is no result.');
  await page.evaluate(() => Object.assign(window, { holding: false }).holding);
  await press('Run again');
  assert.match(await readout(page, 'lines'), /1 polygon of 16,20\d square units/);

  await holdUp(() => figure.element.getByRole('radio', { name: 'butt' }).check());
  assert.match(await choose(page, 'lines', 'offset'), /gave 1 line/);
  assert.ok(await figure.element.getByRole('progressbar').isHidden());
  assert.ok((await page.evaluate(() => window.stopped)) >= 1);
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
  const intake = page.locator('.intake');
  // Each figure has started a worker for its sample.
  await page.waitForFunction(() => window.workers.started === 3);
  const reading = drop(page, 'long.csv', sampleFiles['route.csv']);
  await intake.getByRole('progressbar').waitFor();
  await intake.getByRole('button', { name: 'Cancel' }).click();
  assert.equal(await reading, 'Stopped reading long.csv.');
  assert.ok(await intake.getByRole('progressbar').isHidden());

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(201).fill(new Blob([new Uint8Array(2 ** 20)])), 'huge.obj'));
    document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  assert.match(await outcomeOf(page), /huge\.obj\. It is 201 MB, and the sandbox takes up to 200 MB/);
  assert.deepEqual(await page.evaluate(() => window.workers), { started: 4, ended: 1 });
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
  assert.equal(await sizeOfGrid(page), '2 × 2 samples, 30 m × 20 m');
  const ground = await exported(page, 'terrain', 'OBJ');
  assert.deepEqual(rowsOf(ground, 'v').flat(), [0, -20, 3, 30, -20, 4, 0, 0, 1, 30, 0, 2]);
  assert.equal(rowsOf(ground, 'f').length, 2);
});

const lineString = (...coordinates) => JSON.stringify({ type: 'LineString', coordinates });
const square = (west) =>
  JSON.stringify({
    type: 'Polygon',
    coordinates: [
      [
        [west, 0],
        [west + 1, 0],
        [west + 1, 1],
        [west, 1],
        [west, 0],
      ],
    ],
  });

test('a distance is typed in metres, and the file and the settings outlast a visit to another page', async (t) => {
  const page = await site.visit(t, 'sandbox', { prepare: skipRasterizing });
  await drop(page, 'walk.json', lineString([15, 60], [15, 60.1]));
  await choose(page, 'lines', 'buffer', 'butt');
  const said = /^2 points along 11.12 km gave 1 polygon of 1.112 km²/;
  assert.match(await type(page, 'lines', { Distance: '0,05 km' }), said);
  assert.match(await type(page, 'lines', { Distance: 'wide' }), said);
  assert.equal(
    await page.locator('[data-input=radius] .field-problem').textContent(),
    '"wide" is not a decimal number.',
  );

  await page.getByRole('link', { name: 'raystroke', exact: true }).click();
  await page.waitForSelector('[data-page=home]');
  await page.locator('.masthead').getByRole('link', { name: 'Sandbox' }).click();
  assert.match(await readout(page, 'lines'), said);
  assert.equal(await field(page, 'lines', 'Distance').inputValue(), '50');
  assert.match(await type(page, 'lines', { Distance: '-5' }), /an empty result/);
  await page.getByRole('button', { name: 'Export SVG' }).click();
  await page.getByText('The result is empty, so there is nothing to export.').waitFor();
  await page.getByRole('button', { name: 'Close the file' }).click();
  assert.match(await readout(page, 'lines'), /^7,934 points/);
});

test('two files of polygons are overlaid', async (t) => {
  const page = await site.visit(t, 'sandbox', { prepare: skipRasterizing });
  const files = [0, 0.75].map((west) => ({
    name: `<i>${west}.json`,
    mimeType: 'text/plain',
    buffer: Buffer.from(square(west)),
  }));
  await page.setInputFiles('[type=file]', files);
  await outcomeOf(page);
  assert.match(await choose(page, 'lines', 'difference'), /1 polygon of 9273 km²/);
  assert.match(
    await page.locator('[data-figure=lines] .picture-key').textContent(),
    /<i>0.json less <i>0.75.json$/,
  );
  const { geometry } = JSON.parse(await exported(page, 'lines', 'GeoJSON'));
  assertClose(extentOf(geometry.coordinates[0]), [0, 0, 0.75, 1], 1e-9);
});

test('the columns that were taken are shown, and others can be chosen', async (t) => {
  const page = await site.visit(t, 'sandbox', { prepare: skipRasterizing });
  assert.match(await paste(page, 'nimi;<b>leveys;pituus\na;60;15\nb;60,1;15'), /you can choose its columns/);
  const use = async (picker, x, y) => {
    await picker.getByLabel('Longitude or x').selectOption(x);
    await picker.getByLabel('Latitude or y').selectOption(y);
    await picker.getByRole('button').click();
    assert.match(await outcomeOf(page), /^Opened/);
    return readout(page, 'lines');
  };
  assert.match(await use(page.locator('.intake .columns'), '2', '1'), /^2 points along 11.12 km/);
  const picker = page.locator('[data-figure=lines] .columns');
  await picker.getByText('Columns: longitude “pituus”, latitude “<b>leveys”; one line').click();
  assert.match(await use(picker, '1', '2'), /^2 points along 10.74 km/);
});

test('an exported SVG has the colours of the screen, and all of a wide result', async (t) => {
  const page = await site.visit(t, 'sandbox');
  const figure = new FigureDriver(page, 'lines');
  const viewer = await site.visit(t, 'nowhere');
  // The line crosses itself at the origin. The places are on the sheet, where the data runs from -500 to 500.
  await paste(page, 'x,y\n-500,-500\n500,500\n500,-500\n-500,500');
  const places = [
    [0, 30],
    [-300, -260],
    [480, 100],
    [-250, 290],
    [-400, 0],
  ];
  const colorsIn = (png, toPixel) => {
    const { data, width, channels } = decode(png);
    const offsets = places
      .map((place) => toPixel(place).map(Math.round))
      .map(([x, y]) => channels * (y * width + x));
    return offsets.flatMap((at) => [...data.subarray(at, at + 3)]);
  };
  for (const inputs of [
    { lineWidth: 200 },
    { lineWidth: 200, overlap: 'allow', colors: true },
    { lineWidth: 200, overlap: 'allow', look: 'overdraw' },
    { job: 'buffer', radius: 100 },
  ]) {
    await follow(page, 'lines', inputs);
    const pane = await figure.find('.panes').boundingBox();
    const scale = Math.min(pane.width, pane.height) / 1080;
    const onScreen = colorsIn(await figure.picture(), ([x, y]) => [
      pane.width / 2 + scale * x,
      pane.height / 2 - scale * y,
    ]);
    const svg = await exported(page, 'lines', 'SVG');
    const [left, top, width, height] = /viewBox="(.*?)"/.exec(svg)[1].split(' ').map(Number);
    assert.ok(Math.max(left, top) < -600 && Math.min(left + width, top + height) > 600, 'it is cut off');
    await viewer.setContent(`<style>svg { width: 400px; height: 400px }</style>${svg}`);
    const inFile = colorsIn(await viewer.locator('svg').screenshot(), ([x, y]) => [
      (400 * (x - left)) / width,
      (400 * (-y - top)) / height,
    ]);
    assertClose(inFile, onScreen, 4);
  }
});

test('a mesh keeps its coordinates, and a hit shows its point, normal and triangle', async (t) => {
  const page = await site.visit(t, 'sandbox', { prepare: skipRasterizing });
  const vertices = [
    '500000 5000000.01 10',
    '500001 5000000.01 10',
    '500001 5000000.21 10',
    '500000 5000000.21 10',
  ];
  await drop(page, 'site.obj', `${vertices.map((vertex) => `v ${vertex}\n`).join('')}f 1 2 3 4\n`);
  await type(page, 'mesh', { 'Start x': '500000.1, 5000000.2, 12.5', 'End z': '500000.1, 5000000.2, 0' });
  assert.deepEqual(await page.locator('.hits span').allTextContents(), [
    'Triangle 1, front, 2.5 from the start',
    'point 500000.1, 5000000.2, 10',
    'normal 0, 0, 1',
  ]);
  assert.deepEqual(
    rowsOf(await exported(page, 'mesh', 'OBJ'), 'v').map((row) => row.join(' ')),
    vertices,
  );
});

test('on a phone, a tile is a place with links, a viewshed and a track, and its name and controls are in view', async (t) => {
  const page = await site.visit(t, 'sandbox', {
    prepare: skipRasterizing,
    viewport: { width: 360, height: 680 },
  });
  const assertInView = async (id, ...names) => {
    await page.waitForSelector(`[data-figure=${id}][aria-busy=false]`);
    const figure = page.locator(`[data-figure=${id}]`);
    for (const part of [
      figure.locator('.source-name'),
      figure.getByRole('radiogroup', { name: 'Call' }),
      ...names.map((name) => field(page, id, name)),
    ]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y >= 0 && y + height <= 680, `${part} is at ${y}`);
    }
  };
  await drop(page, 'N00E010.hgt', Buffer.alloc(2 * 1201 ** 2));
  await assertInView('terrain', 'Eye latitude', 'Eye height');
  assert.match(
    await type(page, 'terrain', { 'Eye latitude': '0.2 N, 10.5 E', Radius: '5 km' }),
    /^78.\d+ km² are in sight/,
  );
  const { geometry } = JSON.parse(await exported(page, 'terrain', 'GeoJSON'));
  assertClose(extentOf(geometry.coordinates.flat(2)), [10.455, 0.155, 10.545, 0.245], 1e-3);
  const bar = page.locator('[data-figure=terrain] .scale-bar');
  const { height } = await page.locator('[data-figure=terrain] .pane').boundingBox();
  assertClose(
    (await bar.boundingBox()).width / Number.parseFloat(await bar.textContent()),
    height / 1.04 / 111.2,
    0.02,
  );

  await choose(page, 'terrain', 'lineOfSight');
  const link = await type(page, 'terrain', { 'Target latitude': '0.8, 10.5', 'Target height': '20' });
  assert.match(link, /blocked: 66.72 km.*56 m under the ground/);
  assert.match(
    await page.locator('.reading').textContent(),
    /^At 33.36 km: ground 0 m, clearance −56 m, Fresnel radius 45.6 m/,
  );

  await drop(page, 'walk.json', lineString([10.5, 0.5], [10.5, 0.6]));
  await assertInView('terrain', 'Corridor width');
  assert.match(await readout(page, 'terrain'), /runs 11.12 km.*covers 1.12 km².*clears the ground by 50 m/);
  await drop(page, 'far.csv', sampleFiles['route.csv']);
  await assertInView('lines', 'Width');
});

test('links from before real units show what they showed', async (t) => {
  const page = await site.visit(t, 'sandbox', { prepare: skipRasterizing });
  const stroke = {
    width: 9,
    tolerance: 0.05,
    dash: 20,
    gap: 10,
    dashOffset: 45,
    cap: 'butt',
    overlap: 'allow',
  };
  await follow(page, 'lines', stroke);
  // Its readout said that one unit is 59.8 m.
  const { lineWidth, dashLength, gapLength, dashPhase } = (await new FigureDriver(page, 'lines').state())
    .inputs;
  assertClose([lineWidth / 59.8, dashLength / 59.8, gapLength / 59.8, dashPhase], [9, 20, 10, 50], 0.02);
  assert.match(
    await follow(page, 'lines', { job: 'offset', distance: -3, join: 'bevel', tolerance: 0.05 }),
    /gave 397 lines/,
  );
  assert.match(
    await follow(page, 'mesh', { query: 'raycastAll', from: [-1.3, 0, 0.01], to: [1.3, 0, 0.01] }),
    /^4 hits/,
  );
  assert.match(
    await follow(page, 'terrain', { query: 'lineOfSight', eye: [-20, -50], target: [55, 30] }),
    /is blocked/,
  );
  // It saw 1,830 samples, each of 100 m².
  const seen = await follow(page, 'terrain', { eye: [10, 20], eyeHeight: 40, radius: 30 });
  assertClose(Number.parseFloat(seen) / 0.183, 1, 0.02);
  assert.ok(await page.getByRole('radio', { name: '3D' }).isChecked());
});
