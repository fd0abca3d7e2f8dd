import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = new URL('../../../', import.meta.url);

/** Imports one of the playground's modules that need no browser, such as 'figure/link'. */
export async function importPlayground(name) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`web/playground/${name}.ts`, root))],
    bundle: true,
    format: 'esm',
    packages: 'external',
    external: ['raystroke'],
    write: false,
  });
  // Inside the checkout, where 'raystroke' names the built package.
  const file = new URL(`build/playground-modules/${name}.js`, root);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, outputFiles[0].text);
  return import(file);
}
