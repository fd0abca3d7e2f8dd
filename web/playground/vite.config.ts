import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { samplesPlugin } from './samples/cut.js';

const inCheckout = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const { exports } = JSON.parse(readFileSync(inCheckout('package.json'), 'utf8'));

/** The site runs the built package, through the same entry points as any other user. */
const alias = Object.entries<string | { default: string }>(exports).map(([name, entry]) => ({
  find: new RegExp(`^raystroke${name.slice(1)}$`),
  replacement: inCheckout(typeof entry === 'string' ? entry : entry.default),
}));

export default defineConfig({
  root: inCheckout('web/playground'),
  base: './',
  cacheDir: inCheckout('build/vite'),
  resolve: { alias },
  plugins: [samplesPlugin(inCheckout('node_modules'))],
  worker: { format: 'es' },
  build: {
    outDir: inCheckout('build/site'),
    emptyOutDir: true,
    target: 'es2022',
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
    // MapLibre is one large module, which only the map page loads.
    chunkSizeWarningLimit: 1500,
  },
});
