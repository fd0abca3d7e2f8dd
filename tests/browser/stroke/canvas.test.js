// Strokes against Chromium's own isPointInStroke, on seeded awkward lines.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openPackagePage } from '../../support/browser.js';

const { page, close } = await openPackagePage();
after(close);

const compare = (settings) =>
  page.evaluate(
    async (inPage) => (await import('/tests/browser/stroke/compare.js')).compareWithCanvas(inPage),
    settings,
  );

for (const overlap of ['allow', 'once-per-line']) {
  for (const dashed of [false, true]) {
    test(`${dashed ? 'dashed' : 'solid'} strokes with overlap '${overlap}' cover what the canvas does`, async () => {
      const { faults, inside, outside } = await compare({
        seeds: overlap === 'allow' ? 600 : 150,
        overlap,
        dashed,
      });
      assert.deepEqual(faults.slice(0, 5), []);
      assert.ok(inside > 2000 && outside > 2000, `only ${inside} points inside and ${outside} outside`);
    });
  }
}

test('the comparison notices a stroke that is 3% too wide or too narrow', async () => {
  for (const widen of [1.03, 0.97]) assert.ok((await compare({ seeds: 50, widen })).faults.length > 10);
});
