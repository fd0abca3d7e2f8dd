import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { encode } from 'fast-png';
import * as vite from 'vite';
import webpack from 'webpack';
import { launch, newPage, root, serve } from '../support/browser.js';
import { projectFromTarball, run } from './consumer.js';

const { folder } = projectFromTarball();
const inProject = (...names) => join(folder, ...names);
cpSync(new URL('app', import.meta.url), folder, { recursive: true });
for (const name of ['leaflet', 'maplibre-gl'])
  cpSync(join(root, 'node_modules', name), inProject('node_modules', name), { recursive: true });
const html = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="${script}"></script>`;
writeFileSync(inProject('index.html'), html('./main.js'));

const pixels = Uint8Array.from({ length: 256 * 256 * 3 }, (_, index) => [128, 100, 128][index % 3]);
const tile = Buffer.from(encode({ width: 256, height: 256, channels: 3, data: pixels }));
const strict = { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'" };
const browser = await launch();
after(() => browser.close());

async function assertWorksAt(url) {
  const page = await newPage(browser);
  const missing = [];
  const workers = [];
  page.on(
    'response',
    (response) => response.ok() || /maplibre-gl/.test(response.url()) || missing.push(response.url()),
  );
  page.on('worker', (worker) => workers.push(worker.url()));
  await page.route('**/tile.png', (route) => route.fulfill({ body: tile }));
  await page.goto(url);
  const outcome = await page.evaluate(() => window.outcome);
  // Ten degrees of the equator lie before the map's centre.
  const expected = {
    indices: 6,
    corners: 33,
    height: 100.5,
    traced: 6,
    pooled: 6,
    ownWorker: 6,
    maplibre: 1112,
    leaflet: 1112,
  };
  assert.deepEqual({ outcome, missing, errors: page.errors }, { outcome: expected, missing: [], errors: [] });
  assert.ok(workers.filter((script) => !/maplibre-gl/.test(script)).length >= 3, `workers: ${workers}`);
  await page.close();
}

/** Serves a folder under a strict content security policy. */
async function assertWorksFrom(output, route) {
  const server = await serve(output, { headers: strict, route });
  await assertWorksAt(server.url).finally(server.close);
}

const pageFor = (script) => (path) => (path === '/index.html' ? html(script) : undefined);

test('Vite build', async () => {
  await vite.build({ root: folder, configFile: false, logLevel: 'error' });
  await assertWorksFrom(inProject('dist'));
});

test('Vite dev', async () => {
  const server = await vite.createServer({
    root: folder,
    configFile: false,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  await server.listen();
  await assertWorksAt(server.resolvedUrls.local[0]).finally(() => server.close());
});

test('webpack', async () => {
  // Minifying MapLibre would take most of this test's time.
  const options = {
    context: folder,
    mode: 'production',
    entry: './main.js',
    output: { path: inProject('packed') },
    optimization: { minimize: false },
  };
  const { errors, warnings } = (await promisify(webpack)(options)).toJson();
  assert.deepEqual([...errors, ...warnings.filter((warning) => /raystroke/.test(warning.moduleName))], []);
  await assertWorksFrom(inProject('packed'), pageFor('./main.js'));
});

test('esbuild, with the one line from the manual', async () => {
  await esbuild.build({
    absWorkingDir: folder,
    entryPoints: ['main.js', 'own-worker.js'],
    bundle: true,
    format: 'esm',
    outdir: 'out',
  });
  const [line] = /^cp node_modules\/raystroke.*$/m.exec(
    readFileSync(join(root, 'docs/installing.md'), 'utf8'),
  );
  run(folder, 'sh', '-c', line);
  await assertWorksFrom(inProject('out'), pageFor('./main.js'));
});

test('a bare module script', async () => {
  const places = {
    leaflet: 'leaflet/dist/leaflet-src.esm.js',
    'maplibre-gl': 'maplibre-gl/dist/maplibre-gl.mjs',
  };
  const toPath = (_, name) =>
    `from '/node_modules/${places[name] ?? `raystroke/dist/${name.split('/')[1] ?? 'index'}.js`}'`;
  const withPaths = (file) =>
    readFileSync(inProject(file), 'utf8')
      .replace(/from '([^']+)'/g, toPath)
      // With no import map, the plugin finds Leaflet as the global that its script tag would set.
      .replace(/import \* as L .*/, '$& globalThis.L = L;');
  await assertWorksFrom(folder, (path) =>
    ['/main.js', '/own-worker.js'].includes(path) ? withPaths(path) : undefined,
  );
});
