// What every page and every figure must do. Pages are found by their folders, and figures on the pages.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { decode } from 'fast-png';
import { root } from '../../support/browser.js';
import { drop, FigureDriver, openSite, pageNames, servedFile } from './site.js';

const lessons = ['home', 'strokes', 'ray-triangle', 'ray-box', 'bvh', 'terrain', 'sweeps'];
const lessonBudget = 500_000;
const axeSource = readFileSync(join(root, 'node_modules/axe-core/axe.min.js'), 'utf8');

const site = await openSite();
after(() => site.close());

function colorCount(png) {
  const { data, channels } = decode(png);
  const colors = new Set();
  for (let at = 0; at < data.length; at += channels)
    colors.add((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]);
  return colors.size;
}

async function checkDrawn(figure) {
  await figure.settle();
  // The maps draw in their own time, so look again until there is a picture.
  for (let tries = 0; colorCount(await figure.picture()) < 8; tries++)
    assert.ok(tries < 300, 'the picture is blank');
  // The Leaflet plugin draws on a shared context, and hands each picture to a canvas of the map.
  const kind = figure.id === 'leaflet' ? 'bitmaprenderer' : 'webgl2';
  const canvas = figure.find('canvas').last();
  assert.ok(await canvas.evaluate((canvas, kind) => canvas.getContext(kind) !== null, kind));
  assert.equal(await figure.find('.figure-problem').textContent(), '');
}

async function checkDragging(figure) {
  const { inputs } = await figure.state();
  await figure.drag(await figure.centerOf(figure.handle), [23, 17]);
  assert.notDeepEqual((await figure.state()).inputs, inputs, 'the mouse did not move the handle');
  await figure.press('Undo');
  assert.deepEqual((await figure.state()).inputs, inputs, 'undo did not take the drag back');
  await figure.settle();

  await figure.handle.press('ArrowRight');
  await figure.handle.press('ArrowUp');
  assert.notDeepEqual((await figure.state()).inputs, inputs, 'the keyboard did not move the handle');
  await figure.settle();

  // Onto another handle, which makes a degenerate shape, and then far out of the picture.
  const from = await figure.centerOf(figure.handle);
  const other = await figure.centerOf(figure.find('.handle:not(.gone)').last());
  await figure.drag(from, [other.x - from.x, other.y - from.y]);
  await figure.drag(other, [-3000, -3000]);
  await figure.press('Reset');
  assert.deepEqual((await figure.state()).inputs, inputs, 'reset did not bring the inputs back');
  await figure.settle();
}

async function checkSteps(figure) {
  const counter = async () => (await figure.find('.stepper .value').textContent()).split(' / ').map(Number);
  const [, count] = await counter();
  await figure.find('.stepper input').fill('0');
  await figure.settle();
  assert.deepEqual(await counter(), [1, count]);
  assert.notEqual(await figure.find('.step-caption').textContent(), '');
  await figure.press('Next step');
  await figure.settle();
  assert.deepEqual(await counter(), [Math.min(2, count), count]);
}

/** The lines on show must be those of the file in the checkout. */
async function checkSource(figure) {
  await figure.find('.source .current').first().waitFor({ state: 'attached' });
  const [place, lines] = await figure
    .find('.source')
    .evaluate((source) => [
      source.querySelector('.source-place').textContent,
      [...source.querySelectorAll('code')].map((code) => [code.dataset.line, code.textContent]),
    ]);
  const file = readFileSync(join(root, place.split(':')[0]), 'utf8').split('\n');
  for (const [number, text] of lines) assert.equal(text, file[number - 1]);
}

async function checkSharing(figure) {
  const shown = () =>
    figure.element.evaluate((element) =>
      [...element.querySelectorAll('.handle:not(.gone), .formulas, .step-caption')].map(
        (part) => part.style.translate || part.textContent,
      ),
    );
  const [link, before] = [await figure.link(), await shown()];
  await figure.press('Reset');
  await figure.page.evaluate(
    (link) =>
      new Promise((resolve) => {
        addEventListener('hashchange', resolve, { once: true });
        location.href = link;
      }).then(() => {}),
    link,
  );
  await figure.settle();
  assert.equal(await figure.page.locator('.link-notice').count(), 0);
  assert.equal(await figure.link(), link);
  assert.deepEqual(await shown(), before);
}

/** Works one figure, and returns the Node tests that it gave on the way. */
async function exercise(figure) {
  await checkDrawn(figure);
  const copied = [await figure.take('Copy as a Node test')];
  const cases = await figure.find('.chip').allTextContents();
  for (const name of cases) {
    await figure.press(name);
    await figure.settle();
    assert.equal(await figure.find('.figure-problem').textContent(), '', `the case "${name}" fails`);
    assert.equal(await figure.page.locator('merror, .temml-error').count(), 0, 'a formula is not valid TeX');
    copied.push(await figure.take('Copy as a Node test'));
    // A case that its own link cannot restore has values outside the ranges of its inputs.
    await figure.page.evaluate((link) => location.replace(link), await figure.link());
    await figure.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    assert.deepEqual(await figure.page.locator('.link-notice').allTextContents(), []);
  }
  await figure.press('Reset');
  await figure.settle();
  if (await figure.handle.count()) {
    await checkDragging(figure);
    await figure.drag(await figure.centerOf(figure.handle), [-19, 11]);
    copied.push(await figure.take('Copy as a Node test'));
  }
  if (await figure.find('.stepper').count()) await checkSteps(figure);
  if (await figure.find('.source:not([hidden])').count()) await checkSource(figure);
  await checkSharing(figure);
  return copied;
}

/** Runs the files inside the checkout, where 'raystroke' names this package. */
function runNodeTests(sources) {
  mkdirSync(join(root, 'build'), { recursive: true });
  const folder = mkdtempSync(join(root, 'build/copied-'));
  for (const [at, source] of sources.entries()) writeFileSync(join(folder, `${at}.mjs`), source);
  writeFileSync(join(folder, 'all.mjs'), sources.map((_, at) => `import './${at}.mjs';`).join('\n'));
  const { NODE_TEST_CONTEXT, ...env } = process.env;
  const run = spawnSync(process.execPath, ['--test-reporter=tap', 'all.mjs'], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
  rmSync(folder, { recursive: true });
  assert.equal(run.status, 0, run.stderr + (run.stdout.match(/^not ok(.*\n){1,24}/gm) ?? []).join(''));
  assert.match(run.stdout, new RegExp(`^# pass ${sources.length}$`, 'm'));
}

async function seriousViolations(page) {
  await page.evaluate(axeSource);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

async function gzippedBytes(urls) {
  const paths = new Set(urls.map((url) => new URL(url).pathname.replace(/\/$/, '/index.html')));
  const files = await Promise.all([...paths].filter((path) => !path.includes('/samples/')).map(servedFile));
  return files.reduce((sum, file) => sum + gzipSync(file).length, 0);
}

test('the lessons are all there', () => {
  assert.deepEqual(
    lessons.filter((name) => !pageNames.includes(name)),
    [],
  );
});

for (const name of pageNames) {
  test(`page ${name}`, async (t) => {
    const page = await site.open(name);
    t.after(() => page.close());
    assert.equal(await page.locator('article').getAttribute('data-page'), name, page.errors.join());
    const figures = await FigureDriver.all(page);
    const copied = [];
    for (const figure of figures) {
      await t.test(`figure ${figure.id} draws, drags, steps and shares`, async () => {
        copied.push(...(await exercise(figure)));
        assert.deepEqual(page.errors.splice(0), []);
      });
    }
    if (figures.length > 0) await t.test('the copied Node tests pass', () => runNodeTests(copied));

    if (lessons.includes(name)) {
      await t.test('every figure has handles, hard cases, formulas and C++', async () => {
        assert.ok(figures.length > 0);
        for (const figure of figures) {
          for (const part of ['.handle', '.chip', '.formulas:not([hidden])', '.source code']) {
            assert.ok(await figure.find(part).count(), `${figure.id} has no ${part}`);
          }
        }
      });
      await t.test('it loads under 500 kB gzipped before its samples', async () => {
        const bytes = await gzippedBytes(page.requested.filter((url) => url.startsWith('http')));
        t.diagnostic(`${name}: ${bytes} bytes gzipped`);
        assert.ok(bytes < lessonBudget, `${bytes} bytes`);
      });
    }

    await t.test('axe finds nothing serious: light on a desk, dark on a phone', async () => {
      await page.evaluate(() => scrollTo(0, 0));
      assert.deepEqual(await seriousViolations(page), []);
      await page.emulateMedia({ colorScheme: 'dark' });
      await page.setViewportSize({ width: 360, height: 700 });
      await page.waitForSelector('[data-theme=dark]');
      assert.deepEqual(await seriousViolations(page), []);
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        360,
        'it scrolls sideways',
      );
    });

    await t.test('a file that is dropped on it opens in the sandbox', async () => {
      assert.equal(await drop(page, 'walk.csv', 'x,y\n0,0\n3,4'), 'Opened walk.csv as table.');
    });

    assert.deepEqual(
      page.requested.filter((url) => /^http/.test(url) && !url.startsWith(site.origin)),
      [],
    );
    assert.deepEqual(page.errors, []);
  });
}
