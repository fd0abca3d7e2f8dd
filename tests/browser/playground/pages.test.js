// What every page and every figure must do. Pages are found by their folders, and figures on the pages.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../../support/browser.js';
import { expected } from './expected.js';
import { drop, FigureDriver, openSite, pageNames, servedFile, skipRasterizing } from './site.js';
import { walk } from './walk.js';

const lessons = Object.keys(expected);
const lessonBudget = 700_000;
const axeSource = readFileSync(join(root, 'node_modules/axe-core/axe.min.js'), 'utf8');

const site = await openSite();
after(() => site.close());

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
    const page = await site.open(name, { prepare: skipRasterizing });
    t.after(() => page.close());
    assert.equal(await page.locator('article').getAttribute('data-page'), name, page.errors.join());
    const figures = await FigureDriver.all(page);
    const copied = [];
    for (const [seed, figure] of figures.entries()) {
      await t.test(
        `figure ${figure.id} draws, drags, steps, shares and stands rough use ${seed}`,
        async () => {
          copied.push(...(await walk(figure, expected[name]?.[figure.id], seed)));
          assert.deepEqual(page.errors.splice(0), []);
        },
      );
    }
    if (figures.length > 0) await t.test('the copied Node tests pass', () => runNodeTests(copied));

    if (lessons.includes(name)) {
      await t.test('every figure has handles, hard cases, formulas and C++', async () => {
        assert.deepEqual(
          figures.map(({ id }) => id),
          Object.keys(expected[name]),
        );
        for (const figure of figures) {
          for (const part of ['.handle', '.chip', '.formulas:not([hidden])', '.source code']) {
            assert.ok(await figure.find(part).count(), `${figure.id} has no ${part}`);
          }
        }
      });
      await t.test('it loads under 700 kB gzipped before its samples', async () => {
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
