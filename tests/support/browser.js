import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));

const mediaTypes = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves a folder on loopback. `route(path)` may answer first, with a body; `headers` go on every answer. */
export async function serve(folder = root, { route, headers } = {}) {
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(request.url.split('?')[0])).replace(/\/$/, '/index.html');
    const body = (await route?.(path)) ?? (await readFile(join(folder, path)).catch(() => undefined));
    const type = mediaTypes[extname(path)] ?? 'application/octet-stream';
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': type, ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** Chromium with software WebGL2. `npm test` sets CHROMIUM. */
export function launch() {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** A new page whose uncaught errors gather in `page.errors`. */
export async function newPage(browser, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(120_000);
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.stack || error.message));
  return page;
}

/** An empty page, served from the checkout, on which `import('raystroke')` and the other entry points work. */
export async function openPackagePage({ imports, route, ...pageOptions } = {}) {
  const { exports } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
  const own = Object.entries(exports)
    .filter(([, entry]) => entry.default)
    .map(([name, entry]) => [`raystroke${name.slice(1)}`, entry.default.slice(1)]);
  const importMap = JSON.stringify({ imports: { ...Object.fromEntries(own), ...imports } });
  const html = `<!doctype html><script type="importmap">${importMap}</script><body style="margin:0">`;
  const server = await serve(root, { route: (path) => (path === '/index.html' ? html : route?.(path)) });
  const browser = await launch();
  const page = await newPage(browser, pageOptions);
  await page.goto(server.url);
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { page, browser, url: server.url, close };
}
