import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../support/browser.js';
import { examplesIn, runExample } from '../support/examples.js';
import { projectFromTarball, run } from './consumer.js';

const { folder, tarball } = projectFromTarball();
const dist = join(folder, 'node_modules/raystroke/dist');
const tool = (name) => join(root, 'tests/package/node_modules/.bin', name);
const evaluate = (type, source) =>
  run(folder, process.execPath, `--input-type=${type}`, '--eval', source).trim();
const exported = JSON.parse(readFileSync(new URL('exports.json', import.meta.url), 'utf8'));

test("the README's example runs", () => runExample(examplesIn(join(root, 'README.md'))[0], folder));

test('publint and are-the-types-wrong find nothing', () => {
  assert.match(run(folder, tool('publint'), 'run', tarball, '--strict'), /All good/);
  const skipWasm = ['--exclude-entrypoints', 'raystroke.wasm'];
  assert.match(run(folder, tool('attw'), tarball, '--profile', 'esm-only', ...skipWasm), /🟢/);
});

test('every entry loads by import and by require with no DOM and no map library, and has just the promised names', () => {
  const entries = JSON.stringify(Object.keys(exported));
  const print = (load) =>
    `const names = {}; for (const entry of ${entries}) names[entry] = Object.keys(${load}).filter((name) => name !== '__esModule'); console.log(JSON.stringify(names));`;
  assert.deepEqual(JSON.parse(evaluate('module', print('await import(entry)'))), exported);
  assert.deepEqual(JSON.parse(evaluate('commonjs', print('require(entry)'))), exported);
});

test('it starts from a precompiled module, and from CommonJS', () => {
  const source = `
    const { init, intersectBox } = require('raystroke');
    const wasm = new WebAssembly.Module(require('fs').readFileSync(require.resolve('raystroke/raystroke.wasm')));
    init({ wasm }).then(() => console.log(intersectBox({ origin: [-5, 0, 0], direction: [1, 0, 0] }, { min: [-1, -1, -1], max: [1, 1, 1] }).tEnter));`;
  assert.equal(evaluate('commonjs', source), '4');
});

test("a strict TypeScript program compiles against the package's declarations", () => {
  for (const name of ['maplibre-gl', 'leaflet', '@types'])
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));
  writeFileSync(join(folder, 'user.ts'), readFileSync(new URL('app/typed.ts.txt', import.meta.url)));
  const options = [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    '--types',
    'geojson',
  ];
  assert.equal(run(folder, join(root, 'node_modules/.bin/tsc'), ...options, 'user.ts'), '');
});

test('the raystroke entry is at most 100 kB gzipped', (context) => {
  const files = new Set(['index.js', 'raystroke.wasm']);
  let total = 0;
  for (const file of files) {
    const bytes = readFileSync(join(dist, file));
    total += gzipSync(bytes, { level: 9 }).length;
    for (const [, chunk] of String(bytes).matchAll(/(?:from|import)\s*"\.\/([\w-]+\.js)"/g)) files.add(chunk);
  }
  context.diagnostic(`${total} bytes in ${files.size} files`);
  assert.ok(total <= 100_000, `${total} bytes`);
});
