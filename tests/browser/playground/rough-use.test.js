// No drag can break a page: seeded moves that favour the awkward, on every figure.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { seeded } from '../../support/random.js';
import { FigureDriver, openSite, pageNames, skipRasterizing } from './site.js';

const site = await openSite();
after(() => site.close());

const moves = 12;

/** Runs in the page. Makes a move for each row of dice, and returns the words that no reader should see. */
async function maul(figure, rolls) {
  const shown = (selector) => [...figure.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const pick = (items, die) => items[Math.floor(die * items.length)];
  const centerOf = (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const drag = (part, to) => {
    const from = centerOf(part);
    for (const [type, [clientX, clientY]] of [
      ['pointerdown', from],
      ['pointermove', to],
      ['lostpointercapture', to],
    ])
      part.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1, clientX, clientY }));
  };
  const slide = (range, share) => {
    if (!range) return;
    range.value = Number(range.min) + share * (range.max - range.min);
    range.dispatchEvent(new Event('input'));
  };

  const garbled = new Set();
  for (const [kind, first, second, third, step] of rolls) {
    const handles = shown('.handle:not(.gone), .splitter:not(.gone)');
    const [handle, pane] = [pick(handles, first), figure.querySelector('.pane')];
    const { x, y, width, height } = pane.getBoundingClientRect();
    const anywhere = [x + width * (1.4 * second - 0.2), y + height * (1.4 * third - 0.2)];
    if (kind < 0.25 && handle) drag(handle, centerOf(pick(handles, second)));
    else if (kind < 0.55 && handle) drag(handle, anywhere);
    else if (kind < 0.6) drag(pane, anywhere);
    else if (kind < 0.65) handle?.dispatchEvent(new MouseEvent('dblclick', { bubbles: true }));
    else if (kind < 0.85) slide(pick(shown('.controls [type=range]'), first), pick([0, 1, third], second));
    else pick(shown('.chip, [type=radio], [type=checkbox]'), first)?.click();
    slide(figure.querySelector('.stepper input'), Math.min(1, 1.5 * step));
    do await new Promise(requestAnimationFrame);
    while (figure.ariaBusy === 'true');
    for (const { textContent } of shown('.readout, .step-caption, .formulas, .labels, .figure-problem')) {
      // One recipe really does give NaN, and its figure says so.
      const nonsense =
        figure.dataset.figure === 'miter' ? /undefined|null|Infinity|\\/ : /undefined|null|Infinity|\\|NaN/;
      if (nonsense.test(textContent)) garbled.add(textContent);
    }
  }
  return [...garbled];
}

for (const name of pageNames.filter((name) => name !== 'benchmarks')) {
  test(`page ${name} stands rough use`, async (t) => {
    const page = await site.visit(t, name, {
      prepare: skipRasterizing,
      viewport: { width: 420, height: 900 },
    });
    for (const [seed, figure] of (await FigureDriver.all(page)).entries()) {
      await t.test(`figure ${figure.id}, seed ${seed}`, async () => {
        const random = seeded(seed);
        const rolls = Array.from({ length: moves }, () => Array.from({ length: 5 }, () => random()));
        await figure.settle();
        const garbled = await figure.element.evaluate(maul, rolls);
        assert.deepEqual([...garbled, ...new Set(page.errors.splice(0))], []);
        await figure.press('Reset');
        await figure.settle();
        assert.equal(await figure.find('.figure-problem').textContent(), '');
      });
    }
  });
}
