// "Write it yourself", as a student meets it. The checker's own tests are in tests/node/playground.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { decode } from 'fast-png';
import { FigureDriver, openSite, skipRasterizing } from './site.js';

const site = await openSite();
after(() => site.close());

const storageKey = 'raystroke-exercise-v1-hitBox';

async function visit(t, name, options) {
  const page = await site.visit(t, name, { prepare: skipRasterizing, ...options });
  const figure = new FigureDriver(page, 'exercise');
  const press = (label) =>
    page.evaluate(
      (label) =>
        [...document.querySelectorAll('.exercise button')].find((each) => each.textContent === label).click(),
      label,
    );
  const report = () => page.locator('.exercise-report[aria-busy=false]').innerText();
  return {
    page,
    figure,
    press,
    report,
    code: () => page.locator('.exercise-code').innerText(),
    async check() {
      await press('Check');
      return report();
    },
    async write(code) {
      if (!(await page.locator('.cm-content').count())) await press('Edit the code');
      await page.locator('.cm-content').press('ControlOrMeta+a');
      await page.keyboard.insertText(code);
    },
    async readout() {
      await figure.settle();
      return (await figure.find('.readout').textContent()).replace(/\s/g, ' ');
    },
  };
}

const textbookFaults = {
  strokes: ['A sharp corner', /^Your function paints an area of [\d.]+ outside the line\. raystroke paints/],
  'ray-triangle': ['Wound the other way', /^Your function misses a real hit\. raystroke finds a hit/],
  'ray-box': [
    'The box behind',
    /^Your function finds a hit at t = 0, where there is none\. raystroke finds no hit/,
  ],
  sweeps: ['Fast', /^Your function misses a real hit\. raystroke finds a hit/],
};

for (const [name, [hardCase, verdict]] of Object.entries(textbookFaults)) {
  test(`${name}: the textbook's fault is shrunk into the figure, and the worked answer passes`, async (t) => {
    const { figure, check, press, readout } = await visit(t, name);
    assert.match(await readout(), /Press Check to run your function/);
    const report = await check();
    assert.ok(report.startsWith(`It fails on “${hardCase}”`), report);
    assert.match(report, /after \d+ steps of making it simpler/);
    assert.match(await readout(), verdict);
    assert.ok(
      Object.values((await figure.state()).inputs)
        .flat(2)
        .every((value) => Number.isInteger(4 * value)),
    );

    await figure.rasterize(true);
    const [yours, kernels] = await Promise.all(
      (await figure.find('.pane').all()).map((pane) => pane.boundingBox()),
    );
    const style = '.labels, .handles, .zoom, .pane > span { display: none }';
    const inner = ({ x, y }) => ({ x: x + 4, y: y + 4, width: yours.width - 8, height: yours.height - 8 });
    const reds = [];
    for (const pane of [yours, kernels]) {
      const { data, channels } = decode(await figure.page.screenshot({ clip: inner(pane), style }));
      reds.push(data.filter((red, at) => at % channels === 0 && red - data[at + 1] > 60).length);
    }
    assert.ok(reds[0] > 20 && reds[1] === 0, `only the wrong answer is red: ${reds}`);
    await figure.rasterize(false);

    await press('Put it in the editor');
    assert.match(await check(), /^It passes\.[^✗]*500 seeded cases$/);
    assert.match(await readout(), /your function agrees/);
  });
}

test('the editor loads on demand, and the figure follows the code that was typed', async (t) => {
  const { page, figure, write, report, readout } = await visit(t, 'ray-box');
  const editorLoaded = () => page.requested.some((url) => /\/editor-.*\.js$/.test(url));
  await figure.settle();
  assert.equal(editorLoaded(), false);
  await write(
    'const hitBox = (origin) => { console.log("<b>x</b>", origin, [0 / 0]); return origin[0] + 100; };',
  );
  assert.equal(editorLoaded(), true);
  await page.keyboard.press('ControlOrMeta+Enter');
  assert.match(await report(), /It fails on “A plain hit”/);
  await page.keyboard.press('Tab');
  assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Check');

  await figure.press('Reset');
  assert.match(await readout(), /finds a hit at t = 95, and not at 2\./);
  await figure.handle.press('ArrowRight');
  assert.match(await readout(), /finds a hit at t = 95\.3/);
  assert.equal(
    await figure.find('.exercise-transcript').textContent(),
    'hitBox([-4.75, -2], [1.75, 1], [-1, -1], [3, 2])\n<b>x</b> [-4.75,-2] [NaN]',
  );
});

test('broken code gets a plain message, and the next check works', async (t) => {
  const { page, write, check, press, report } = await visit(t, 'ray-box');
  const messages = [
    ['function hitBox() {\n  return 1;\n  let = = 2;\n}', /did not run\.\s+Near line 3: SyntaxError/],
    ['function hitbox() {}', /no function named hitBox/],
    [
      'function hitBox() {\n  return missing;\n}',
      /stops with an error\.\s+Line 2: ReferenceError: missing is not/,
    ],
    ['function hitBox() { throw "<img src=x> **$x$**"; }', /<img src=x> \*\*\$x\$\*\*/],
    ['function hitBox() {}', /returns nothing\. It should return a number, or null/],
    ['async function hitBox() {}', /not plain data/],
    ['const hitBox = () => hitBox();', /RangeError/],
    ['function hitBox() { for (;;); }', /still running after 2 seconds.*loop that never ends/],
    ['for (;;);', /did not run\.\s+It was still running after 2 seconds/],
  ];
  for (const [code, message] of messages) {
    await write(code);
    assert.match(await check(), message);
  }
  await press('Check');
  await press('Stop');
  assert.equal(await report(), 'Stopped.');
  await press('Put it in the editor');
  assert.match(await check(), /^It passes/);

  await page.evaluate(() => location.assign('#/nowhere'));
  await Promise.all(page.workers().map((worker) => new Promise((resolve) => worker.once('close', resolve))));
});

test('the code is kept under a versioned key, and is not lost to the worked answer', async (t) => {
  const { page, write, press, code } = await visit(t, 'ray-box');
  const mine = 'function hitBox() { return "é 雪"; }';
  await write(mine);
  assert.deepEqual(await page.evaluate((key) => JSON.parse(localStorage[key]), storageKey), { code: mine });
  await press('Put it in the editor');
  await press('Start again');
  await page.reload();
  assert.match(await code(), /if \(near < 0 && far < 0\)/);
  await press('Bring back my code');
  assert.ok((await code()).startsWith(mine));

  await page.evaluate((key) => localStorage.setItem(key, '{"code": 7'), storageKey);
  await page.reload();
  assert.match(await code(), /if \(near < 0 && far < 0\)/);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await write(mine);
  assert.match(await page.locator('.exercise-keeping').textContent(), /not keeping your code/);
});

test('a share link holds no code, and no link runs any', async (t) => {
  const { page, figure, write, check, readout } = await visit(t, 'ray-box');
  let workers = 0;
  page.on('worker', () => workers++);
  await write('function hitBox() { return 12345; }');
  await check();
  await figure.settle();
  const link = await figure.link();
  const state = await figure.state();
  assert.deepEqual(Object.keys(state.inputs), ['origin', 'aim', 'corner', 'opposite']);
  assert.doesNotMatch(link + JSON.stringify(state) + (await figure.take('Copy as a Node test')), /12345/);

  await figure.press('Reset');
  await page.goto(link);
  await figure.find('.readout').getByText('Check').waitFor();
  await page.reload();
  assert.match(await readout(), /Press Check/);
  assert.deepEqual((await figure.state()).inputs, state.inputs);

  const withCode = Buffer.from(JSON.stringify({ inputs: { code: 'for (;;);' } })).toString('base64url');
  await page.goto(link.replace(/state=.*/, `state=${withCode}`));
  assert.match(await page.locator('.link-notice').textContent(), /unknown field "code"/);
  assert.equal(workers, 1);
});
