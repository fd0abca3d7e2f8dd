import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { root } from '../packages.js';
import { announce, execute, npmProgram } from '../shell.js';

const dist = join(root, 'dist');

/** Scripts that workers run, which reach them as `new URL('./NAME.js', import.meta.url)`. */
const threads = {
  'worker-thread': 'wasm/src/worker/thread.ts',
  'layer-thread': 'web/map/thread.ts',
};

/** The source of each entry point, read from the `types` of package.json's exports. */
export function entryPoints(): Record<string, string> {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const entries = Object.values<string | { types: string; default: string }>(manifest.exports)
    .filter((entry) => typeof entry === 'object')
    .map((entry) => [
      basename(entry.default, '.js'),
      entry.types.replace(/^\.\/dist\/types\/(.*)\.d\.ts$/, '$1.ts'),
    ]);
  return Object.fromEntries(entries);
}

const scripts = () => ({ ...entryPoints(), 'leaflet-node': 'web/leaflet/node.ts' });

/**
 * esbuild makes a chunk for each set of entry points that share code. Letting every entry point reach the whole
 * kernel keeps it in one chunk, which compresses better and loads in one request. The `sideEffects` of
 * package.json names the kernel's source so that this import is not dropped; nothing in dist/ has any.
 */
const oneKernelChunk: Plugin = {
  name: 'one kernel chunk',
  setup: (bundler) =>
    bundler.onLoad({ filter: /[\\/](index|node)\.ts$/ }, ({ path }) => {
      if (!Object.values(scripts()).some((entry) => join(root, entry) === path)) return undefined;
      return { contents: `${readFileSync(path, 'utf8')}\nimport 'raystroke';`, loader: 'ts' };
    }),
};

export async function buildScripts(): Promise<void> {
  announce('Bundling the package into dist/');
  for (const file of existsSync(dist) ? readdirSync(dist) : []) {
    if (file !== 'types') rmSync(join(dist, file));
  }
  // Everything lies flat beside the wasm files, which the scripts find by relative URL.
  const common = {
    absWorkingDir: root,
    outdir: dist,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    sourcemap: true,
  } as const;
  await build({
    ...common,
    entryPoints: scripts(),
    splitting: true,
    plugins: [oneKernelChunk],
    external: ['leaflet', 'maplibre-gl'],
  });
  // A worker's script imports nothing, so that copying that one file is enough.
  await build({ ...common, entryPoints: threads });
  const glue = join(root, 'build/glue');
  for (const file of readdirSync(glue).filter((name) => name.endsWith('.wasm'))) {
    cpSync(join(glue, file), join(dist, file));
  }
}

export async function buildDeclarations(): Promise<void> {
  announce('Writing the type declarations');
  rmSync(join(dist, 'types'), { recursive: true, force: true });
  await execute(npmProgram('tsc'), ['--project', 'wasm/toolchain/tsconfig.package.json']);
}
