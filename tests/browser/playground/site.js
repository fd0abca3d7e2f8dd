// Opens the built playground from a sub-path, and works its figures as a reader does.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { launch, newPage, root, serve } from '../../support/browser.js';

const subPath = '/courses/geometry';
const built = join(root, 'build/site');

export const pageNames = readdirSync(join(root, 'web/playground/pages'));

/** The file behind a path of the server, which has nothing outside the sub-path. */
export const servedFile = (path) =>
  path.startsWith(subPath)
    ? readFile(join(built, path.slice(subPath.length))).catch(() => undefined)
    : undefined;

export async function openSite() {
  const server = await serve(join(built, 'nothing'), { route: servedFile });
  const browser = await launch();
  return {
    origin: server.url,
    /** `prepare` runs in the page before its own scripts. Every request gathers in `page.requested`. */
    async open(name, { prepare, query = '', ...options } = {}) {
      const page = await newPage(browser, {
        viewport: { width: 900, height: 700 },
        reducedMotion: 'reduce',
        ...options,
      });
      page.requested = [];
      page.on('request', (request) => page.requested.push(request.url()));
      if (prepare) await page.addInitScript(prepare);
      await page.goto(`${server.url}${subPath}/#/${name === 'home' ? '' : name}${query}`);
      await page.waitForSelector('article');
      return page;
    },
    /** A page for one test, which fails if anything was thrown on it. */
    async visit(t, name, options) {
      const page = await this.open(name, options);
      t.after(async () => {
        await page.close();
        assert.deepEqual(page.errors, []);
      });
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** For `prepare`: workers never get their job, so a test can cancel it at leisure. They count in `window.workers`. */
export function stallWorkers() {
  const { terminate } = Worker.prototype;
  window.workers = { started: 0, ended: 0 };
  Worker.prototype.postMessage = () => window.workers.started++;
  Worker.prototype.terminate = function () {
    window.workers.ended++;
    terminate.call(this);
  };
}

/** For `prepare`: draws nothing unless `window.rasterizing` is set, as software rendering takes most of the time. */
export function skipRasterizing() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = prototype[name];
    prototype[name] = function (...parameters) {
      if (window.rasterizing) draw.apply(this, parameters);
    };
  }
}

/** For `prepare`: figures go without WebGL and do not wait for the screen, so that a test can read a great many. */
export function skipFrames() {
  HTMLCanvasElement.prototype.getContext = () => null;
  window.requestAnimationFrame = (callback) => {
    scheduler.postTask(() => callback(performance.now()));
    return 1;
  };
}

/** What the sandbox says once it has done with the file that it was given. */
export const outcomeOf = (page) =>
  page.locator('.intake-status[data-state]:not([data-state=reading])').textContent();

export async function drop(page, name, content) {
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name),
      );
      document
        .querySelector('h1')
        .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(content).toString('base64')],
  );
  return outcomeOf(page);
}

export class FigureDriver {
  constructor(page, id) {
    this.page = page;
    this.id = id;
    this.element = page.locator(`[data-figure="${id}"]`);
  }

  static async all(page) {
    const ids = await page.$$eval('[data-figure]', (figures) => figures.map(({ dataset }) => dataset.figure));
    return ids.map((id) => new FigureDriver(page, id));
  }

  find(selector) {
    return this.element.locator(selector);
  }

  get handle() {
    return this.find('.handle:not(.gone)').first();
  }

  /** Brings the picture on screen, and waits until it is drawn. */
  async settle() {
    await this.find('.stage').evaluate((stage) => stage.scrollIntoView({ block: 'center' }));
    await this.page.waitForSelector(`[data-figure="${this.id}"][aria-busy=false]`);
  }

  /** On a page with `skipRasterizing`, turns drawing on or off. */
  async rasterize(on) {
    await this.element.evaluate((figure, on) => {
      window.rasterizing = on;
      // A figure that has already been drawn, without pixels, draws again when its size changes.
      figure.querySelector('.stage').style.marginRight = on ? '1px' : '';
      figure.ariaBusy = 'true';
    }, on);
    await this.settle();
  }

  /** Presses a button by its name. Playwright's own click would wait for several slow frames. */
  press(name) {
    return this.element.evaluate((figure, name) => {
      const named = (button) => (button.ariaLabel ?? button.textContent) === name;
      [...figure.querySelectorAll('button')].find(named).click();
    }, name);
  }

  async take(name) {
    await this.press(name);
    return this.find('.takeaway textarea').inputValue();
  }

  link() {
    return this.take('Share');
  }

  /** Follows a share link with this state. */
  async open(state) {
    const query = `?v=1&figure=${this.id}&state=${Buffer.from(JSON.stringify(state)).toString('base64url')}`;
    await this.page.goto(this.page.url().split('?')[0] + query);
    await this.settle();
  }

  /** The state in the share link, decoded as docs/playground.md says. */
  async state() {
    const query = new URLSearchParams((await this.link()).split('?')[1]);
    return JSON.parse(Buffer.from(query.get('state'), 'base64url').toString());
  }

  async centerOf(target) {
    const { x, y, width, height } = await target.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Drags with the mouse through places that are given from where it starts. */
  async drag(from, ...offsets) {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    for (const [right, down] of offsets) await mouse.move(from.x + right, from.y + down);
    await mouse.up();
    await this.settle();
  }

  /** A screenshot of the picture alone, without the labels and handles over it. */
  async picture() {
    const style = '.labels, .handles, .zoom, .pane > span { display: none }';
    return this.page.screenshot({ clip: await this.find('.panes').boundingBox(), style });
  }
}
