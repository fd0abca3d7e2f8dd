import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openSite, skipRasterizing } from '../playground/site.js';
import { expected } from './expected.js';

const site = await openSite();
after(() => site.close());

/** Runs in the page: what a figure says as it opens and in each hard case, and its captions at some steps. */
async function readFigure(figure) {
  const text = (selector) =>
    (figure.querySelector(selector)?.textContent ?? '').replace(/\s/g, ' ').replace(/\u2061/g, '');
  const settle = async () => {
    do await new Promise(requestAnimationFrame);
    while (figure.ariaBusy === 'true');
  };
  const said = {};
  const captions = [];
  figure.scrollIntoView();
  for (const chip of [undefined, ...figure.querySelectorAll('.chip')]) {
    chip?.click();
    await settle();
    said[chip?.textContent ?? ''] = ['.figure-problem', '.readout', '.formulas', '.stepper .value']
      .map(text)
      .join(' ')
      .trim();
  }
  figure.querySelector('.chip').click();
  await settle();
  const scrubber = figure.querySelector('.stepper input');
  for (let step = 0; scrubber && step <= Math.min(scrubber.max, 8); step++) {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event('input'));
    await settle();
    captions.push(text('.figure-problem') + text('.step-caption'));
  }
  return { said, captions };
}

for (const [name, figures] of Object.entries(expected)) {
  test(`#/${name}: each figure and hard case shows what the lesson says that it does`, async (context) => {
    const page = await site.visit(context, name, {
      prepare: skipRasterizing,
      viewport: { width: 420, height: 700 },
    });
    assert.deepEqual(
      await page.$$eval('[data-figure]', (all) => all.map(({ dataset }) => dataset.figure)),
      Object.keys(figures),
    );
    for (const [id, cases] of Object.entries(figures)) {
      await context.test(id, async () => {
        const { said, captions } = await page.$eval(`[data-figure="${id}"]`, readFigure);
        assert.deepEqual(Object.keys(said), Object.keys(cases));
        for (const [hardCase, pattern] of Object.entries(cases)) assert.match(said[hardCase], pattern);
        for (const caption of captions) assert.doesNotMatch(caption, /^$|NaN|undefined|[{}$|]/);
      });
    }
  });
}
