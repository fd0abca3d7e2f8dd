import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { encode } from 'fast-png';
import * as vite8 from 'vite';
import * as vite6 from 'vite6';
import * as vite7 from 'vite7';
import webpack from 'webpack';
import { launch, newPage, root, serve } from '../support/browser.js';
import { manualBlock, projectFromTarball, run } from './consumer.js';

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

const viteOptions = { root: folder, configFile: false, logLevel: 'error' };
// Rollup would spend most of this file's time on MapLibre.
const quickBuild = { minify: false, reportCompressedSize: false, rollupOptions: { treeshake: false } };
const viteSetting = inProject('from-the-manual.config.js');
writeFileSync(viteSetting, manualBlock('mjs', 'optimizeDeps'));

// Vite sets NODE_ENV only where it is unset, so here one run would otherwise decide for the next.
async function assertBuilds(vite, options) {
  process.env.NODE_ENV = 'production';
  await vite.build({ ...viteOptions, ...options });
  await assertWorksFrom(inProject('dist'));
}

async function withDevServer(vite, configFile, use) {
  process.env.NODE_ENV = 'development';
  const server = await vite.createServer({
    ...viteOptions,
    configFile,
    server: { host: '127.0.0.1', port: 0 },
  });
  await server.listen();
  await use(server.resolvedUrls.local[0]).finally(() => server.close());
}

for (const [version, vite] of Object.entries({ 6: vite6, 7: vite7, 8: vite8 })) {
  test(`Vite ${version} build`, () => assertBuilds(vite, { build: vite === vite8 ? {} : quickBuild }));

  test(`Vite ${version} dev`, () => withDevServer(vite, vite !== vite8 && viteSetting, assertWorksAt));
}

test("Leaflet's ES module build, which sets no global, is found in a production build", async () => {
  const alias = { leaflet: inProject('node_modules/leaflet/dist/leaflet-src.esm.js') };
  await assertBuilds(vite8, { resolve: { alias } });
});

test('without its setting, the error in Vite 7 dev names it', () =>
  withDevServer(vite7, false, async (url) => {
    const page = await newPage(browser);
    await page.goto(url);
    const message = await page.evaluate(() => window.outcome.catch((error) => error.message));
    assert.match(message, /optimizeDeps: \{ exclude: \['raystroke'\] \}/);
    await page.close();
  }));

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
  run(folder, 'sh', '-c', manualBlock('sh', 'cp node_modules'));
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
