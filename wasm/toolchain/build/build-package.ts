import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { build, type OutputOptions, type PreRenderedChunk } from 'rolldown';
import { root } from '../packages.js';
import { announce, execute, npmProgram } from '../shell.js';

const dist = join(root, 'dist');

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

/** What the other conditions of package.json's exports name. */
const variants = {
  'leaflet-node': 'web/leaflet/node.ts',
  'leaflet-production': 'web/leaflet/production.ts',
};

/** Names shared code after the source folder that gave most of it, since users meet the name in stack traces. */
function sharedChunkName({ moduleIds }: PreRenderedChunk): string {
  const bytesByFolder = new Map<string, number>();
  for (const file of moduleIds.filter((id) => existsSync(id))) {
    const folder = /^(?:wasm.src|web|build|node_modules).@?([\w-]+)/.exec(relative(root, file))?.[1];
    if (folder) bytesByFolder.set(folder, (bytesByFolder.get(folder) ?? 0) + statSync(file).size);
  }
  const [largest] = [...bytesByFolder].sort((a, b) => b[1] - a[1]);
  return `shared-${largest?.[0] ?? 'helpers'}.js`;
}

/**
 * Returns the source files that went in. The output is left readable, as users' bundlers minify. It lies flat beside
 * the wasm files, which it finds by URL.
 */
async function bundle(
  input: Record<string, string>,
  output: OutputOptions = {},
  define: Record<string, string> = {},
): Promise<string[]> {
  const built = await build({
    cwd: root,
    input,
    external: ['leaflet', 'maplibre-gl', 'three', './require-leaflet.cjs'],
    makeAbsoluteExternalsRelative: false,
    tsconfig: join(root, 'tsconfig.json'),
    transform: { target: 'es2022', define },
    output: { dir: dist, chunkFileNames: sharedChunkName, minifyInternalExports: false, ...output },
  });
  return built.output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

/** Other people's packages that are bundled ask for their licences to go with them. */
function writeLicences(sources: string[]): void {
  const packageOf = (file: string) =>
    /node_modules.((?:@[\w-]+.)?[\w-]+)/.exec(relative(root, file))?.[1] ?? [];
  const licences = [...new Set(sources.flatMap(packageOf))]
    .sort()
    .map(
      (name) => `${name}\n\n${readFileSync(join(root, 'node_modules', name, 'LICENSE'), 'utf8').trim()}\n`,
    );
  writeFileSync(join(dist, 'bundled-licenses.txt'), licences.join('\n\n'));
}

export async function buildScripts(): Promise<void> {
  announce('Bundling the package into dist/');
  for (const file of existsSync(dist) ? readdirSync(dist) : []) {
    if (file !== 'types') rmSync(join(dist, file));
  }
  writeLicences(await bundle({ ...entryPoints(), ...variants }));
  await bundle(
    { 'require-leaflet': 'web/leaflet/require-leaflet.cts' },
    { format: 'cjs', entryFileNames: '[name].cjs' },
  );
  // A worker's script imports nothing, so that copying that one file is enough.
  await bundle({ 'worker-thread': 'wasm/src/worker/thread.ts' }, { codeSplitting: false });
  // This one is handed its module, so bundlers must not follow the glue's URLs. They also copy it as it is, for
  // pages whose scripts come from another origin, so it is minified here.
  await bundle(
    { 'layer-thread': 'web/map/thread.ts' },
    { codeSplitting: false, minify: true },
    { 'import.meta.url': 'location.href' },
  );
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
