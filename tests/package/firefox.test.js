// Playwright drives only its own build of Firefox, so Puppeteer drives the system's. `npm test` sets FIREFOX.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch } from 'puppeteer-core';
import { root, serve } from '../support/browser.js';
import { fingerprint } from './cmake/fingerprint.js';

test('Firefox gives the same bytes as Node', async (t) => {
  const server = await serve(root, {
    route: (path) => (path === '/index.html' ? '<!doctype html>' : undefined),
  });
  t.after(server.close);
  const browser = await launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX,
    timeout: 120_000,
    // The page is on loopback, so Firefox has no name to look up.
    extraPrefsFirefox: { 'network.dns.disabled': true },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url, { timeout: 120_000 });
  const inPage = async () => (await import('/tests/package/cmake/fingerprint.js')).fingerprint();
  assert.equal(await page.evaluate(inPage), await fingerprint());
});
