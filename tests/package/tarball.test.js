import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/browser.js';
import { examplesIn, runExample } from '../support/examples.js';
import { manualBlock, projectFromTarball, run } from './consumer.js';

const { folder, tarball } = projectFromTarball();
// Of the optional peers, three.js alone is needed for its entry to load.
symlinkSync(join(root, 'node_modules/three'), join(folder, 'node_modules/three'));
const tool = (name) => join(root, 'tests/package/node_modules/.bin', name);
const evaluate = (type, source) =>
  run(folder, process.execPath, `--input-type=${type}`, '--eval', source).trim();
const exported = JSON.parse(readFileSync(new URL('exports.json', import.meta.url), 'utf8'));

test("the README's example runs", () => runExample(examplesIn(join(root, 'README.md'))[0], folder));

test('the licences of the bundled PNG decoder go with it', () => {
  const shipped = readFileSync(join(folder, 'node_modules/raystroke/dist/bundled-licenses.txt'), 'utf8');
  for (const name of ['fast-png', 'fflate', 'iobuffer']) {
    assert.ok(
      shipped.includes(readFileSync(join(root, 'node_modules', name, 'LICENSE'), 'utf8').trim()),
      name,
    );
  }
});

test('publint and are-the-types-wrong find nothing', () => {
  assert.match(run(folder, tool('publint'), 'run', tarball, '--strict'), /All good/);
  const skipWasm = [
    '--exclude-entrypoints',
    'raystroke.wasm',
    'raystroke-lines.wasm',
    'raystroke-space.wasm',
    'raystroke-map.wasm',
  ];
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

test('an uncaught error prints a few readable lines', () => {
  const source = "import { stroke } from 'raystroke'; stroke([], {});";
  assert.throws(
    () => evaluate('module', source),
    ({ stderr }) => /not-initialized/.test(stderr) && stderr.length < 2000,
  );
});

test("the manual's Jest recipe passes, from a module and from CommonJS", () => {
  const project = JSON.parse(manualBlock('json', '"jest"'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', ...project }));
  writeFileSync(join(folder, 'module.test.mjs'), manualBlock('mjs', 'expect('));
  writeFileSync(join(folder, 'common.test.cjs'), manualBlock('cjs', 'expect('));
  symlinkSync(join(root, 'tests/package/node_modules/jest'), join(folder, 'node_modules/jest'));
  const report = run(folder, 'npm', 'test', '--silent', '--', '--json', '--runInBand', '--no-cache');
  assert.equal(JSON.parse(report).numPassedTests, 2);
});
