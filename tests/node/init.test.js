import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, memoryUsage } from 'raystroke';
import { assertFails } from '../support/assertions.js';

test('a call before init says so, and a failed init can be tried again', async () => {
  assertFails(memoryUsage, 'not-initialized', /memoryUsage: await init\(\) first/);
  for (const wasm of [new Uint8Array(9), 'no-such-file.wasm', 7]) {
    await assert.rejects(init({ wasm }), { name: 'RaystrokeError', code: 'invalid-input' });
  }
  await Promise.all([init(), init()]);
  const { heapBytes, liveBytes } = memoryUsage();
  assert.ok(liveBytes < 100_000 && liveBytes < heapBytes);
});
