import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { openPackagePage, root } from '../support/browser.js';

const assetsByFetch = `
  export const readAsset = async (path) => new Uint8Array(await (await fetch('/' + path)).arrayBuffer());
  export const listAssets = async (folder) => (await fetch('/listing/' + folder)).json();`;

const swapAssets = {
  name: 'assets by fetch',
  setup: (bundler) => bundler.onLoad({ filter: /support\/assets\.js$/ }, () => ({ contents: assetsByFetch })),
};

/** Bundles a row with its peers, and runs it in a page. */
export async function measureInChromium({ file, name }, rounds) {
  const { outputFiles } = await build({
    stdin: {
      contents: `export { default as rows } from './rows/${file}.js'; export { runRow } from './measure.js';`,
      resolveDir: join(root, 'tests/bench'),
    },
    bundle: true,
    format: 'esm',
    write: false,
    tsconfigRaw: {},
    external: ['raystroke', 'node:*', 'module', 'fs', 'path', 'url', 'playwright-core'],
    plugins: [swapAssets],
    logLevel: 'error',
  });
  const route = async (path) => {
    if (path.startsWith('/listing/'))
      return JSON.stringify((await readdir(join(root, path.slice(9)))).sort());
    return path === '/row.js' ? outputFiles[0].text : undefined;
  };
  const { page, close } = await openPackagePage({
    route,
    imports: { three: '/node_modules/three/build/three.module.js' },
  });
  try {
    return await page.evaluate(
      async ([wanted, times]) => {
        const { rows, runRow } = await import('/row.js');
        return runRow(
          rows.find((row) => row.name === wanted),
          times,
        );
      },
      [name, rounds],
    );
  } finally {
    await close();
  }
}
