// What the shell and the figure framework do for every page, tried on a few figures.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { FigureDriver, openSite } from './site.js';

const site = await openSite();
after(() => site.close());

async function openFigure(t, name, id, options) {
  const figure = new FigureDriver(await site.visit(t, name, options), id);
  await figure.settle();
  return figure;
}

const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

/** Counts the frames that WebGL draws, in `window.paints`. */
function countPaints() {
  const { clear } = WebGL2RenderingContext.prototype;
  window.paints = 0;
  WebGL2RenderingContext.prototype.clear = function (mask) {
    window.paints++;
    clear.call(this, mask);
  };
}

/** Each frame is a millisecond after the last, so that an animation outlasts its test on any machine. */
function slowTheClock() {
  const request = requestAnimationFrame;
  let time = 0;
  window.requestAnimationFrame = (callback) => request(() => callback(time++));
}

test('a stored link restores its figure', async (t) => {
  const query =
    '?v=1&figure=normal&state=eyJpbnB1dHMiOnsiYSI6Wy0xLC0yXSwiYiI6WzIsMl0sIndpZHRoIjoyLCJ3aXJlZnJhbWUiOmZhbHNlfSwiY2FtZXJhIjp7ImNlbnRlciI6WzAsMCwwXSwiem9vbSI6MSwieWF3IjowLCJwaXRjaCI6MH0sInN0ZXAiOjB9';
  const figure = await openFigure(t, 'strokes', 'normal', { query });
  assert.equal(await figure.find('.readout').textContent(), 'A rectangle of 5 by 2, with area 10.');
  assert.equal(await figure.find('.stepper .value').textContent(), '1 / 2');
  assert.equal(await figure.find('[role=switch]').isChecked(), false);
  assert.ok((await figure.link()).endsWith(query));
});

test('a bad link is explained as text, and the page still works', async (t) => {
  const state = Buffer.from('{"inputs":{"<img src=x id=injected>":1}}').toString('base64url');
  const figure = await openFigure(t, 'strokes', 'normal', { query: `?v=1&figure=normal&state=${state}` });
  assert.match(
    await figure.page.getByRole('alert').first().textContent(),
    /unknown field "<img src=x id=injected>"/,
  );
  assert.equal(await figure.page.locator('#injected').count(), 0);
  assert.match(await figure.find('.readout').textContent(), /^A rectangle/);
  await figure.page.evaluate(() => location.assign('#/nowhere'));
  await figure.page.getByRole('heading', { name: 'No such page' }).waitFor();
  await figure.page.goBack();
  await figure.settle();
});

test('a finger drags a handle to where it lifts, without scrolling the page', async (t) => {
  const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
  const figure = await openFigure(t, 'strokes', 'normal', phone);
  const from = await figure.centerOf(figure.handle);
  const to = { x: from.x + 40, y: from.y - 70 };
  const session = await figure.page.context().newCDPSession(figure.page);
  for (const [type, touchPoints] of [
    ['touchStart', [from]],
    ['touchMove', [to]],
    ['touchEnd', []],
  ]) {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await frames(figure.page, 3);
  const landed = await figure.centerOf(figure.handle);
  assert.ok(Math.hypot(landed.x - to.x, landed.y - to.y) < 3, JSON.stringify({ to, landed }));
});

test('a line gains and loses points by mouse and by keyboard', async (t) => {
  const figure = await openFigure(t, 'strokes', 'joins');
  const count = async () => (await figure.state()).inputs.line.length;
  await figure.drag(await figure.centerOf(figure.find('.splitter:not(.gone)').first()), [0, 30]);
  assert.equal(await count(), 5);
  await figure.handle.press('Enter');
  assert.equal(await count(), 6);
  for (let press = 0; press < 8; press++) await figure.handle.press('Delete');
  assert.equal(await count(), 1);
  await figure.handle.press('Control+z');
  assert.equal(await count(), 2);
});

test('a 3D figure orbits, and a handle follows the pointer over the ground', async (t) => {
  const figure = await openFigure(t, 'home', 'flight');
  const { camera } = await figure.state();
  const { x, y } = await figure.find('.panes').boundingBox();
  await figure.drag({ x: x + 20, y: y + 20 }, [50, 25]);
  assert.deepEqual((await figure.state()).camera, {
    ...camera,
    yaw: camera.yaw - 20,
    pitch: camera.pitch + 10,
  });
  const from = await figure.centerOf(figure.handle);
  await figure.drag(from, [-30, -10]);
  const landed = await figure.centerOf(figure.handle);
  assert.ok(Math.hypot(landed.x - from.x + 30, landed.y - from.y + 10) < 2);
});

test('play runs through the steps to the last', async (t) => {
  const figure = await openFigure(t, 'strokes', 'normal');
  const counted = await figure.find('.stepper').evaluate(async (stepper) => {
    const button = stepper.querySelector('[aria-label=Play]');
    const counts = new Set();
    button.click();
    do {
      await new Promise(requestAnimationFrame);
      counts.add(stepper.querySelector('.value').textContent);
    } while (button.ariaLabel === 'Pause');
    return [...counts];
  });
  assert.deepEqual(counted, ['1 / 2', '2 / 2']);
});

test('the first page plays by itself, and rests off screen', async (t) => {
  const page = await site.open('home', {
    prepare: `(${countPaints})(); (${slowTheClock})()`,
    reducedMotion: 'no-preference',
    viewport: { width: 400, height: 400 },
  });
  t.after(() => page.close());
  await page.waitForFunction(() => window.paints > 2);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await frames(page, 4);
  const resting = await page.evaluate(() => window.paints);
  await frames(page, 10);
  assert.equal(await page.evaluate(() => window.paints), resting);
  await page.evaluate(() => scrollTo(0, 0));
  await page.waitForFunction((resting) => window.paints > resting + 2, resting);
});

test('with reduced motion nothing moves by itself', async (t) => {
  const figure = await openFigure(t, 'home', 'flight', { prepare: countPaints });
  await figure.page.evaluate(() => document.fonts.ready);
  await frames(figure.page, 4);
  const paints = await figure.page.evaluate(() => window.paints);
  await frames(figure.page, 10);
  assert.equal(await figure.page.evaluate(() => window.paints), paints);
  assert.equal((await figure.state()).inputs.flown, 100);
});

for (const restored of [true, false]) {
  test(`a lost context gives the same picture again, ${restored ? 'once restored' : 'even if never restored'}`, async (t) => {
    const figure = await openFigure(t, 'home', 'flight', { prepare: countPaints });
    await figure.page.evaluate(() => document.fonts.ready);
    await frames(figure.page, 3);
    const before = await figure.picture();
    const paints = await figure.find('canvas').evaluate((canvas, restored) => {
      const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      if (restored)
        canvas.addEventListener('webglcontextlost', () => setTimeout(() => control.restoreContext()));
      control.loseContext();
      return window.paints;
    }, restored);
    await figure.page.waitForFunction((paints) => window.paints > paints, paints);
    assert.ok(before.equals(await figure.picture()));
  });
}

test('a long page keeps few contexts, and a figure that gave up its own draws again', async (t) => {
  const first = await openFigure(t, 'strokes', 'normal');
  await first.page.evaluate(() => document.fonts.ready);
  await first.settle();
  const before = await first.picture();
  const figures = await FigureDriver.all(first.page);
  for (const figure of figures) await figure.settle();
  assert.ok(figures.length > 5);
  assert.equal(await first.page.locator('canvas').count(), 5);
  assert.equal(await first.find('canvas').count(), 0);
  await first.settle();
  assert.ok(before.equals(await first.picture()));
});

for (const [name, id] of [
  ['strokes', 'normal'],
  ['map', 'maplibre'],
]) {
  test(`without WebGL2, ${name} says so and still computes`, async (t) => {
    const prepare = () => {
      HTMLCanvasElement.prototype.getContext = () => null;
    };
    const figure = await openFigure(t, name, id, { prepare });
    assert.match(await figure.find('.no-webgl').textContent(), /needs WebGL2/);
    const before = await figure.find('.readout').textContent();
    await figure.handle.press('ArrowLeft');
    await figure.settle();
    assert.notEqual(await figure.find('.readout').textContent(), before);
  });
}

test('the theme can be switched, repaints the figures, and is remembered', async (t) => {
  const figure = await openFigure(t, 'strokes', 'normal');
  const light = await figure.picture();
  await figure.page.getByRole('button', { name: 'Switch between light and dark' }).click();
  await figure.settle();
  assert.ok(!light.equals(await figure.picture()));
  await figure.page.reload();
  await figure.page.waitForSelector('[data-theme=dark]');
});
