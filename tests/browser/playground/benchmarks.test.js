import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openSite, servedFile, stallWorkers } from './site.js';

const site = await openSite();
after(() => site.close());

/** Text that survives minifying, from pixi.js, three.js, three-mesh-bvh and Turf's two. */
const peerMarks = [
  /PixiJS/,
  /BufferGeometry\.computeBoundingBox/,
  /MeshBVH/,
  /geojson is required/,
  /Must have at least 2 geometries/,
];

async function peersIn(urls) {
  const scripts = urls.filter((url) => url.endsWith('.js'));
  const files = await Promise.all(scripts.map((url) => servedFile(new URL(url).pathname)));
  return peerMarks.filter((mark) => files.some((file) => mark.test(file)));
}

test('the peers load only on request, and every race ends with answers that agree', async (t) => {
  const page = await site.visit(t, 'benchmarks');
  assert.deepEqual(await peersIn(page.requested), []);

  await page.getByRole('button', { name: 'Run them all' }).click();
  const races = await page.locator('.race').all();
  assert.equal(races.length, 7);
  for (const race of races) {
    await race.and(page.locator('[data-state=done], [data-state=failed]')).waitFor();
    assert.match(await race.getByRole('status').textContent(), /^The answers agree/);
    assert.match(await race.locator('.race-verdict').textContent(), /^[\d.]+× as (fast|slow)$/);
    t.diagnostic(
      (await race.locator('h2, .race-verdict, .value, .race-status').allTextContents()).join(', '),
    );
  }
  assert.deepEqual(await peersIn(page.requested), peerMarks);
  assert.ok(page.requested.every((url) => url.startsWith(site.origin)));
});

test('stopping ends the race that runs, and starts no other', async (t) => {
  const page = await site.visit(t, 'benchmarks', { prepare: stallWorkers });
  await page.getByRole('button', { name: 'Run them all' }).click();
  await page.locator('.race[data-state=running]').waitFor();
  const stop = page.getByRole('button', { name: 'Stop' });
  await stop.click();
  await stop.waitFor({ state: 'hidden' });
  assert.equal(await page.locator('.race:not([data-state=idle])').count(), 0);
  assert.deepEqual(await page.evaluate(() => window.workers), { started: 1, ended: 1 });
});
