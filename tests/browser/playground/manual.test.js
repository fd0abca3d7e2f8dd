// The site hands over the library: how to install it, the manual and the API reference.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../support/browser.js';
import { runExample } from '../../support/examples.js';
import { expected } from './expected.js';
import { openSite, skipFrames } from './site.js';

const site = await openSite();
after(() => site.close());

const built = join(root, 'build/site');
const read = (...parts) => readFileSync(join(...parts), 'utf8');
const manual = readdirSync(join(root, 'docs')).filter((file) => file.endsWith('.md'));

/** Whether a link from a built page leads to a file, and to an anchor in it if it names one. */
function leadsSomewhere(from, href) {
  const [path, anchor] = href.split('#');
  const file = path ? join(dirname(from), decodeURI(path)) : from;
  return existsSync(file) && (!anchor || read(file).includes(`id="${anchor}"`));
}

test('the home page says what this is, how to install it, and gives an example that runs', async (t) => {
  const page = await site.visit(t, 'home', { prepare: skipFrames });
  assert.match(await page.locator('.lede').textContent(), /JavaScript and WebAssembly library/);
  const install = await page.getByRole('group', { name: 'How to install it' }).textContent();
  assert.match(install, /^npm install /m);
  assert.ok(read(root, 'docs/installing.md').includes(install));
  const example = await page.getByRole('group', { name: 'An example' }).textContent();
  assert.match(example, /from 'raystroke'[\s\S]*console\.log/);
  await runExample(example, root);
});

test('every page of docs/ is in the manual, and the links and pictures of each lead somewhere', () => {
  const pages = manual.map((file) => join(built, 'docs/documents', file.replace(/md$/, 'html')));
  for (const page of [join(built, 'docs/index.html'), ...pages]) {
    const targets = [...read(page).matchAll(/ (?:href|src)="(?!https?:)([^"]+)"/g)].map((match) => match[1]);
    const broken = targets.filter((href) => !leadsSomewhere(page, href) || /\.md(#|$)/.test(href));
    assert.deepEqual(broken, [], page);
  }
});

test('every entry point has its page of the reference', () => {
  const { exports } = JSON.parse(read(root, 'package.json'));
  for (const [entry, { types }] of Object.entries(exports)) {
    const module = `raystroke${entry.slice(1)}`;
    if (types)
      assert.match(
        read(built, `docs/modules/${module.replace('/', '_')}.html`),
        new RegExp(`Module ${module}<`),
      );
  }
});

test('each lesson links to the calls that it teaches', async (t) => {
  const page = await site.visit(t, 'home', { prepare: skipFrames });
  for (const name of Object.keys(expected).filter((name) => name !== 'home')) {
    await page.goto(new URL(`#/${name}`, page.url()).href);
    await page.waitForSelector(`article[data-page=${name}]`);
    assert.ok(await page.locator('.hand-over a code').count(), `${name} names no calls`);
    const links = await page.$$eval('a[href^="./"]', (links) =>
      links.map((link) => link.getAttribute('href')),
    );
    assert.deepEqual(
      links.filter((href) => !leadsSomewhere(join(built, 'index.html'), href)),
      [],
      name,
    );
  }
});

test('a reader goes from a lesson to a call, searches the manual, and comes back', async (t) => {
  const page = await site.visit(t, 'ray-box', {
    prepare: skipFrames,
    viewport: { width: 1300, height: 700 },
  });
  await page.locator('.hand-over').getByRole('link', { name: 'intersectBox' }).click();
  await page.getByRole('heading', { name: 'Function intersectBox' }).waitFor();
  await page.locator('.site-menu').getByRole('link', { name: 'Installing' }).click();
  await page.getByRole('heading', { name: 'A smaller download' }).waitFor();
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('combobox', { name: /Search/ }).fill('viewshed');
  await page.getByRole('option').first().waitFor();
  await page.keyboard.press('Escape');
  await page
    .getByRole('link', { name: 'The playground' })
    .and(page.locator('[href$="../index.html"]'))
    .click();
  await page.waitForSelector('article[data-page=home]');
  assert.deepEqual(
    page.requested.filter((url) => /^http/.test(url) && !url.startsWith(site.origin)),
    [],
  );
});
