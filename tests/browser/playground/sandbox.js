// Works the sandbox as its user does.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { FigureDriver, outcomeOf } from './site.js';

export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
  return outcomeOf(page);
}

export async function readout(page, id) {
  const figure = new FigureDriver(page, id);
  await figure.settle();
  assert.equal(await figure.find('.figure-problem').textContent(), '');
  return (await figure.find('.readout').textContent()).replace(/\s/g, ' ');
}

export async function exported(page, id, format) {
  const button = page.locator(`[data-exports=${id}]`).getByRole('button', { name: `Export ${format}` });
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  assert.equal(download.suggestedFilename(), `raystroke-${id}.${format.toLowerCase()}`);
  return readFile(await download.path(), 'utf8');
}

export const field = (page, id, name) => page.locator(`[data-figure=${id}]`).getByRole('textbox', { name });

/** Fills fields by their names. */
export async function type(page, id, entries) {
  for (const [name, text] of Object.entries(entries)) {
    await field(page, id, name).fill(text);
    await field(page, id, name).press('Enter');
  }
  return readout(page, id);
}

/** Picks options by their names, one after the other. */
export async function choose(page, id, ...names) {
  for (const name of names) {
    const option = page.locator(`[data-figure=${id}]`).getByRole('radio', { name, exact: true });
    await option.evaluate((radio) => radio.click());
    await readout(page, id);
  }
  return readout(page, id);
}

export async function follow(page, figure, inputs) {
  const state = Buffer.from(JSON.stringify({ inputs })).toString('base64url');
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => resolve(), { once: true });
        location.hash = hash;
      }),
    `#/sandbox?v=1&figure=${figure}&state=${state}`,
  );
  assert.equal(await page.locator('.link-notice').count(), 0);
  return readout(page, figure);
}
