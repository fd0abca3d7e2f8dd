// Reading and teaching from the lessons: history, the whole screen, phones, the keyboard, and what can be dragged.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { decode } from 'fast-png';
import { FigureDriver, openSite, skipFrames, skipRasterizing } from './site.js';

const site = await openSite();
after(() => site.close());

async function openFigure(t, name, id, options) {
  const figure = new FigureDriver(await site.visit(t, name, { prepare: skipFrames, ...options }), id);
  await figure.settle();
  return figure;
}

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const boxOf = (figure, selector) => figure.find(selector).first().boundingBox();
const focusedFigure = (page) => page.evaluate(() => document.activeElement.closest('figure')?.dataset.figure);

/** Whether the middle of an element is what a finger there would touch. */
const isUncovered = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};

test('a link of format 1 to each figure still opens it, with all that the link says', async (t) => {
  const links = readFileSync(new URL('links-format-1.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const page = await site.visit(t, 'home', { prepare: skipFrames });
  for (const link of links) {
    const query = new URLSearchParams(link.split('?')[1]);
    const figure = new FigureDriver(page, query.get('figure'));
    await page.goto(new URL(link, page.url()).href);
    await page.waitForSelector(`article[data-page="${/^#\/([\w-]+)/.exec(link)?.[1] ?? 'home'}"]`);
    assert.equal(await page.locator('.link-notice').count(), 0, link);
    const [stored, shown] = [JSON.parse(Buffer.from(query.get('state'), 'base64url')), await figure.state()];
    // The sandbox converts these to real units, and its own tests hold what they then show.
    const converted = {
      lines: ['width', 'distance', 'tolerance', 'dash', 'gap', 'dashOffset'],
      terrain: ['radius'],
    };
    for (const name of link.startsWith('#/sandbox') ? (converted[figure.id] ?? []) : [])
      delete stored.inputs[name];
    // A figure may have gained inputs since.
    assert.deepEqual(shown, { ...stored, inputs: { ...shown.inputs, ...stored.inputs } }, link);
  }
});

test('Back, Forward and reload keep the place and the state of the figures', async (t) => {
  const figure = await openFigure(t, 'ray-box', 'inside');
  const { page } = figure;
  await figure.press('Along a face');
  await figure.press('Previous step');
  await figure.settle();
  const left = { state: await figure.state(), y: (await figure.element.boundingBox()).y };
  await figure.press('Close');
  const isAsLeft = async () => {
    await page.waitForSelector('[data-page=ray-box] [data-figure=inside][aria-busy=false]');
    assert.ok(Math.abs((await figure.element.boundingBox()).y - left.y) < 2);
    assert.deepEqual(await figure.state(), left.state);
    assert.match(await figure.find('.case-note').textContent(), /plane of the top face/);
  };

  await page.evaluate(() => document.querySelector('.pager .next').click());
  await page.waitForSelector('article[data-page=bvh]');
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.evaluate(() => scrollTo(0, 300));
  await page.goBack();
  await isAsLeft();
  await page.reload();
  await isAsLeft();
  await page.goForward();
  await page.waitForSelector('article[data-page=bvh]');
  assert.ok(Math.abs((await page.evaluate(() => scrollY)) - 300) < 2);
  await page.goBack();
  await isAsLeft();

  // A share link is an entry of its own, and what the reader has done since counts for more than the link.
  await figure.open({ inputs: { origin: [-7, 0] } });
  await figure.press('A near miss');
  await page.reload();
  await page.waitForSelector('article');
  assert.deepEqual((await figure.state()).inputs.origin, [-6.5, -2]);
  await page.goBack();
  await page.waitForFunction(() => !location.hash.includes('?'));
  await isAsLeft();
});

test('a page that failed to load can be tried again', async (t) => {
  const page = await site.open('home', { prepare: skipFrames });
  t.after(() => page.close());
  await page.route('**/*.js', (route) => route.abort());
  await page.getByRole('link', { name: 'Sweeps', exact: true }).click();
  await page.getByRole('heading', { name: 'This page did not load' }).waitFor();
  await page.unroute('**/*.js');
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.waitForSelector('article[data-page=sweeps]');
});

test('a hard case’s note stays only while it is true', async (t) => {
  const figure = await openFigure(t, 'ray-box', 'taught');
  const note = async () => {
    await figure.settle();
    return figure.find('.case-note').textContent();
  };
  await figure.press('Along a face');
  await figure.element.getByLabel('raystroke', { exact: true }).check();
  assert.match(await note(), /plane of the top face/);
  // The case sets only the ray, but it is the box that moves away from it.
  await figure.element.getByRole('button', { name: 'The opposite corner' }).press('ArrowUp');
  assert.equal(await note(), '');
  await figure.press('Undo');
  assert.match(await note(), /plane of the top face/);
});

for (const [width, height] of [
  [1280, 720],
  [1024, 768],
]) {
  test(`at ${width} by ${height}, filling the screen makes the picture and its text larger`, async (t) => {
    const page = await site.visit(t, 'ray-box', { prepare: skipFrames, viewport: { width, height } });
    for (const figure of ['taught', 'behind'].map((id) => new FigureDriver(page, id))) {
      const sizes = async () => {
        await figure.settle();
        const { width, height } = await boxOf(figure, '.panes');
        const fontOf = (part) => Number.parseFloat(getComputedStyle(part).fontSize);
        return [width, height, await figure.find('.readout').evaluate(fontOf)];
      };
      const before = await sizes();
      const button = figure.element.getByRole('button', { name: 'Fill the screen' });
      await button.click();
      await page.waitForSelector(`[data-figure=${figure.id}]:fullscreen:is(.split, .wide)`);
      const filled = await sizes();
      assert.ok(
        filled.every((size, at) => size > 1.02 * before[at]),
        `${before} became ${filled}`,
      );
      await button.click();
      await page.waitForSelector(`[data-figure=${figure.id}]:not(:fullscreen, .split)`);
      assert.ok(await figure.find('figcaption').evaluate(isUncovered));
    }
  });
}

for (const screen of [phone(360, 640), phone(740, 360)]) {
  const { width, height } = screen.viewport;
  test(`on a phone of ${width} by ${height}, the picture and the step buttons stay with the code`, async (t) => {
    const figure = await openFigure(t, 'ray-box', 'solid', screen);
    await figure.find('.source pre').evaluate((listing) => listing.scrollIntoView({ block: 'end' }));
    const picture = await boxOf(figure, '.panes');
    assert.ok(picture.y >= -1 && picture.height > 150, JSON.stringify(picture));
    for (const part of ['[aria-label="Next step"]', '.source pre', '.source .current'])
      assert.ok(await figure.find(part).last().evaluate(isUncovered), part);

    await figure.find('.tools button').last().focus();
    for (let presses = 0; presses < 14; presses++) {
      await figure.page.keyboard.press('Shift+Tab');
      const focused = figure.page.locator(':focus');
      assert.ok(await focused.evaluate(isUncovered), await focused.evaluate((part) => part.outerHTML));
    }
  });
}

test('focus is not dropped when what had it goes', async (t) => {
  const figure = await openFigure(t, 'strokes', 'styles');
  const focused = figure.find(':focus');
  await figure.press('Share');
  await figure.element.getByRole('button', { name: 'Close' }).press('Enter');
  assert.equal(await focused.textContent(), 'Copy as a Node test');

  await figure.element.getByLabel('Dashes', { exact: true }).check();
  await figure.element.getByRole('slider', { name: 'Dash phase' }).focus();
  await figure.press('Reset');
  await figure.settle();
  assert.ok(await focused.isVisible());
});

test('N and P skip from figure to figure, but not while text is being typed', async (t) => {
  const page = await site.visit(t, 'ray-box', { prepare: skipFrames });
  const ids = (await FigureDriver.all(page)).map(({ id }) => id);
  for (const [key, id] of [...ids.map((id) => ['n', id]), ['n', ids.at(-1)], ['p', ids.at(-2)]]) {
    await page.keyboard.press(key);
    assert.equal(await focusedFigure(page), id);
  }
  const figure = new FigureDriver(page, ids.at(-2));
  await figure.press('Share');
  await figure.find('textarea').press('p');
  assert.equal(await focusedFigure(page), figure.id);
});

/** A place on what the hint names, as a share of the way from one handle to another and then in pixels. */
const draggable = [
  ['sweeps', 'push-out', ['center'], 'The box', 'The box', 0, [-30, 0]],
  ['sweeps', 'corner-rays', ['post'], 'The post', 'The post', 0, [0, -21]],
  ['sweeps', 'sliding', ['to'], 'Where it wants', 'Where it wants', 0, [17, -17]],
  ['ray-box', 'parallel', ['origin'], 'Ray origin', 'Ray origin', 0, [90, 0]],
  ['ray-triangle', 'taught', ['origin', 'aim'], 'Ray origin', 'Tip of the', 0.5, [0, 0]],
  ['strokes', 'miter', ['line'], 'Line, point 1', 'Line, point 2', 0.3, [0, 0]],
  ['terrain', 'drape', ['line'], 'Line, point 2', 'Line, point 3', 0.88, [0, 0]],
  ['terrain', 'viewshed', ['at'], 'Tower', 'Tower', 0, [0, -19]],
];

test('what a hint says to drag can be dragged, away from its handle too', async (t) => {
  const page = await site.visit(t, 'home', { prepare: skipFrames });
  for (const [name, id, moved, first, second, share, [right, down]] of draggable) {
    await page.goto(new URL(`#/${name}`, page.url()).href);
    await page.waitForSelector(`article[data-page=${name}]`);
    const figure = new FigureDriver(page, id);
    const before = await figure.state();
    await figure.settle();
    const [a, b] = await Promise.all(
      [first, second].map((label) => figure.centerOf(figure.find(`.handle[aria-label^="${label}"]`).first())),
    );
    const from = { x: a.x + share * (b.x - a.x) + right, y: a.y + share * (b.y - a.y) + down };
    assert.equal(
      await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).className, from),
      'pane',
      id,
    );
    await figure.drag(from, [-15, -20]);
    const { inputs, camera } = await figure.state();
    const changed = Object.keys(inputs).filter((key) => String(inputs[key]) !== String(before.inputs[key]));
    assert.deepEqual([changed, camera], [moved, before.camera], id);
  }
});

test('a finger drags a shape, and does not scroll the page', async (t) => {
  const figure = await openFigure(t, 'sweeps', 'push-out', phone(390, 800));
  const start = await figure.centerOf(figure.handle);
  const from = { x: start.x - 28, y: start.y + 8 };
  const session = await figure.page.context().newCDPSession(figure.page);
  for (const [type, touchPoints] of [
    ['touchStart', [from]],
    ['touchMove', [{ x: from.x, y: from.y - 25 }]],
    ['touchMove', [{ x: from.x, y: from.y - 50 }]],
    ['touchEnd', []],
  ]) {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await figure.page.waitForSelector('[data-figure=push-out] .tool[aria-disabled=false]');
  const [, y] = (await figure.state()).inputs.center;
  // The picture is 390 pixels and 16 units wide.
  assert.ok(Math.abs(y - (0.6 + (50 * 16) / 390)) < 0.05, `${y}`);
});

test('snapping follows the scale, so a triangle two millimetres wide can be adjusted', async (t) => {
  const figure = await openFigure(t, 'ray-triangle', 'taught');
  await figure.press('Two millimetres wide');
  await figure.settle();
  const corner = figure.element.getByRole('button', { name: 'Corner c' });
  const from = await figure.centerOf(corner);
  await figure.drag(from, [20, 10]);
  const landed = await figure.centerOf(corner);
  assert.ok(Math.hypot(landed.x - from.x - 20, landed.y - from.y - 10) < 2, JSON.stringify({ from, landed }));
  await corner.press('ArrowRight');
  const [x] = (await figure.state()).inputs.c;
  assert.ok(x > 0.001 && x < 0.0015, `${x}`);
});

function pixelsOf(png) {
  const { data, channels, width, height } = decode(png);
  return { width, height, brightness: (x, y) => data[(y * width + x) * channels + 1] };
}

test('a ray of no length is explained, over a picture that stays', async (t) => {
  const figure = await openFigure(t, 'ray-box', 'taught', { prepare: undefined });
  await figure.open({ inputs: { origin: [-5, 1], aim: [-5, 1] } });
  assert.match(await figure.find('.figure-problem').textContent(), /ray of no length/);
  const { width, height, brightness } = pixelsOf(await figure.picture());
  assert.ok(
    brightness(width >> 1, (height >> 1) - 9) < brightness(width - 9, height - 9) - 5,
    'the box is gone',
  );
  await figure.handle.press('ArrowLeft');
  await figure.settle();
  assert.equal(await figure.find('.figure-problem').textContent(), '');
});

test('close up, the wireframe is on every part of the terrain', async (t) => {
  const figure = await openFigure(t, 'terrain', 'height', { prepare: skipRasterizing });
  await figure.press('Close up');
  await figure.rasterize(true);
  const wired = pixelsOf(await figure.picture());
  await figure.element.getByRole('switch').evaluate((box) => box.click());
  await figure.settle();
  const bare = pixelsOf(await figure.picture());
  // A triangle is some 25 pixels across here, so its three edges darken well over a tenth of it.
  const tile = 48;
  for (let top = 0; top + tile <= wired.height; top += tile) {
    for (let left = 0; left + tile <= wired.width; left += tile) {
      const darkened = Array.from({ length: tile * tile }, (_, at) => [
        left + (at % tile),
        top + Math.floor(at / tile),
      ]).filter(([x, y]) => wired.brightness(x, y) < bare.brightness(x, y) - 8).length;
      assert.ok(darkened > (tile * tile) / 10, `${darkened} pixels at ${left}, ${top}`);
    }
  }
});
