// A C++ user's project, built with the system's compiler. `npm test` sets CMAKE.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { openPackagePage, root } from '../support/browser.js';
import { fingerprint } from './cmake/fingerprint.js';
import { manualBlock, run, scratchFolder } from './consumer.js';

const folder = scratchFolder();
const cmake = (...parameters) => run(folder, process.env.CMAKE ?? 'cmake', ...parameters);
const inNode = await fingerprint();

function buildAndRun(name, setting) {
  cmake('-S', join(root, 'tests/package/cmake'), '-B', name, '-DCMAKE_BUILD_TYPE=Release', setting);
  cmake('--build', name, '--parallel', String(availableParallelism()));
  return run(folder, join(folder, name, 'fingerprint'));
}

test('by add_subdirectory, a native build gives the same bytes as Node', () => {
  assert.equal(buildAndRun('nested', `-DRAYSTROKE_SOURCE=${root}`), inNode);
});

test('and so it does by cmake --install and find_package', () => {
  cmake('--install', 'nested/raystroke', '--prefix', 'installed');
  assert.equal(buildAndRun('found', `-DCMAKE_PREFIX_PATH=${join(folder, 'installed')}`), inNode);
});

test("the manual's C++ example builds and prints what it says", () => {
  const source = manualBlock('cpp', 'int main');
  const file = join(folder, 'example.cpp');
  writeFileSync(file, source);
  cmake('found', `-DMANUAL_EXAMPLE=${file}`);
  cmake('--build', 'found', '--target', 'manual_example');
  const promised = [...source.matchAll(/; {2}\/\/ (.*)/g)].map((match) => match[1]);
  assert.deepEqual(run(folder, join(folder, 'found/manual_example')).trim().split('\n'), promised);
});

test('Chromium gives the same bytes as Node', async () => {
  const { page, close } = await openPackagePage();
  const inPage = async () => (await import('/tests/package/cmake/fingerprint.js')).fingerprint();
  assert.equal(await page.evaluate(inPage).finally(close), inNode);
});
