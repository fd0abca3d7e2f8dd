// Runs the ```jsx blocks of docs/maps.md as they stand, on React's development build under StrictMode.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { openPackagePage, root } from '../../support/browser.js';
import { line, lookAt, near, size } from './support.js';

const recipes = [...readFileSync(join(root, 'docs/maps.md'), 'utf8').matchAll(/^```jsx\n([\s\S]*?)^```/gm)];

const harness = `
  import { StrictMode } from 'react';
  import { flushSync } from 'react-dom';
  import { createRoot } from 'react-dom/client';
  const holder = document.body.appendChild(document.createElement('div'));
  holder.style.cssText = 'position: fixed; inset: 0';
  const page = createRoot(holder);
  const onClick = ({ feature }) => window.clicks.push(feature.properties.name);
  window.render = (props) =>
    flushSync(() => page.render(<StrictMode>{props && <RouteMap onClick={onClick} {...props} />}</StrictMode>));`;

async function bundle(recipe) {
  const { outputFiles } = await build({
    stdin: { contents: recipe + harness, loader: 'jsx', resolveDir: join(root, 'tests/peers') },
    bundle: true,
    write: false,
    format: 'esm',
    jsx: 'automatic',
    loader: { '.css': 'empty' },
    define: { 'process.env.NODE_ENV': '"development"' },
    plugins: [
      {
        name: 'import-map',
        setup: ({ onResolve }) =>
          onResolve({ filter: /^(raystroke\/\w+|leaflet|maplibre-gl)$/ }, () => ({ external: true })),
      },
    ],
    nodePaths: [join(root, 'node_modules')],
  });
  return outputFiles[0].text;
}

const road = (name, latitude) =>
  line(
    [
      [14, latitude],
      [14.2, latitude],
    ],
    { name },
  );

for (const [index, [name, sheet]] of [
  ['react-map-gl', 'maplibre-gl/dist/maplibre-gl.css'],
  ['react-leaflet', 'leaflet/dist/leaflet.css'],
].entries()) {
  test(`the recipe for ${name} draws once, follows its props, answers a click, and can be mounted again`, async (t) => {
    const script = await bundle(recipes[index][1]);
    const { page, close } = await openPackagePage({
      viewport: size,
      imports: {
        leaflet: '/node_modules/leaflet/dist/leaflet-src.esm.js',
        'maplibre-gl': '/node_modules/maplibre-gl/dist/maplibre-gl.mjs',
      },
      route: (path) => (path === '/recipe.js' ? script : undefined),
    });
    t.after(close);
    page.on(
      'console',
      (message) =>
        message.type() === 'error' &&
        !/favicon/.test(message.location().url) &&
        page.errors.push(message.text()),
    );
    await page.addStyleTag({ url: `/node_modules/${sheet}` });
    await page.addStyleTag({ content: 'body .leaflet-container { background: #fff }' });
    await page.evaluate(() => import('/recipe.js').then(() => {}));

    /** The recipes draw at half opacity, so a layer that was added twice is too dark. */
    async function shows(props, ink, row) {
      await page.evaluate((props) => {
        window.clicks = [];
        render(props && { mapStyle: { version: 8, sources: {}, layers: [] }, ...props });
      }, props);
      for (let tries = 0; ; tries++) {
        const { total, middle } = (await lookAt(page)).column(200, 80, 220);
        if (Math.abs(total - ink) < 0.1 && (ink === 0 || Math.abs(middle - row) < 1)) return;
        assert.ok(tries < 200, `the column has ${total} px of ink about row ${middle}`);
      }
    }
    // 0.005° of latitude here is 41.5 px at MapLibre's zoom 12.
    const [first, second] = [road('first', 45.4), road('second', 45.405)];
    await shows({ data: first, color: '#000' }, 4, 150);
    await shows({ data: second, color: '#808080' }, 2, 108.5);
    await shows(null, 0);
    await shows({ data: second, color: '#000' }, 4, 108.5);
    await page.mouse.click(200, 108);
    assert.deepEqual(await page.evaluate(() => clicks), ['second']);
    near((await lookAt(page)).ink(200, 108), 0.5, 0.01, 'the tone');
  });
}
