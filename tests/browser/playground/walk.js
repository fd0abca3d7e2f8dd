// The one walk that every figure gets.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { root } from '../../support/browser.js';
import { seeded } from '../../support/random.js';
import { maul, readCases } from './in-page.js';

function colorCount(png) {
  const { data, channels } = decode(png);
  const colors = new Set();
  for (let at = 0; at < data.length; at += channels)
    colors.add((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]);
  return colors.size;
}

async function checkDrawn(figure) {
  await figure.rasterize(true);
  // The maps draw in their own time, so look again until there is a picture.
  for (let tries = 0; colorCount(await figure.picture()) < 8; tries++)
    assert.ok(tries < 300, 'the picture is blank');
  await figure.rasterize(false);
  // The Leaflet plugin draws on a shared context, and hands each picture to a canvas of the map.
  const kind = (await figure.find('.leaflet-container').count()) ? '2d' : 'webgl2';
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

/** `claims` has a pattern for what each hard case of a lesson must say. Returns the cases' copied Node tests. */
async function checkCases(figure, claims) {
  const { cases, captions } = await figure.element.evaluate(readCases);
  for (const [name, { problem, badTex, notice }] of Object.entries(cases)) {
    assert.equal(problem, '', `the case "${name}" fails`);
    assert.equal(badTex, 0, 'a formula is not valid TeX');
    // A case that its own link cannot restore has values outside the ranges of its inputs.
    assert.equal(notice, undefined);
  }
  if (claims) {
    assert.deepEqual(Object.keys(cases), Object.keys(claims));
    for (const [name, pattern] of Object.entries(claims)) assert.match(cases[name].said, pattern);
    for (const caption of captions) assert.doesNotMatch(caption, /^$|NaN|undefined|[{}$|]/);
  }
  await figure.press('Reset');
  await figure.settle();
  return Object.values(cases).map(({ copied }) => copied);
}

/** No drag can break a page: seeded moves that favour the awkward. */
async function checkRoughUse(figure, seed) {
  const random = seeded(seed);
  const rolls = Array.from({ length: 12 }, () => Array.from({ length: 5 }, () => random()));
  assert.deepEqual(await figure.element.evaluate(maul, rolls), []);
  await figure.press('Reset');
  await figure.settle();
  assert.equal(await figure.find('.figure-problem').textContent(), '');
}

/** Works one figure, and returns the Node tests that it gave on the way. */
export async function walk(figure, claims, seed) {
  await checkDrawn(figure);
  const copied = await checkCases(figure, claims);
  if (await figure.handle.count()) {
    await checkDragging(figure);
    await figure.drag(await figure.centerOf(figure.handle), [-19, 11]);
    copied.push(await figure.take('Copy as a Node test'));
  }
  if (await figure.find('.stepper').count()) await checkSteps(figure);
  if (await figure.find('.source:not([hidden])').count()) await checkSource(figure);
  await checkSharing(figure);
  await checkRoughUse(figure, seed);
  return copied;
}
