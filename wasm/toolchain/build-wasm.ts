import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { type CMakeProject, configure } from './cmake.js';
import { findEmscripten } from './emscripten.js';
import { root } from './packages.js';
import { announce } from './shell.js';

export const modules = { kernel_module: 'raystroke', explain_module: 'raystroke-explain' };

/** `quick` skips the link-time optimiser; `scalar` leaves SIMD out. */
export type Flavour = 'release' | 'quick' | 'scalar';

export async function configureWasm(flavour: Flavour): Promise<CMakeProject> {
  const { toolchainFile, env } = await findEmscripten();
  const settings = {
    CMAKE_TOOLCHAIN_FILE: toolchainFile,
    RAYSTROKE_LINK_LEVEL: flavour === 'quick' ? '-O1' : '-O3',
    RAYSTROKE_SIMD: flavour === 'scalar' ? 'OFF' : 'ON',
  };
  return configure(`wasm-${flavour}`, settings, env);
}

export function hasBeenBuilt(target: keyof typeof modules): boolean {
  return existsSync(join(root, 'build/glue', `${modules[target]}.wasm`));
}

/** Leaves each module's wasm, JavaScript glue and declarations in build/glue. */
export async function buildWasm(flavour: Flavour, targets: (keyof typeof modules)[]): Promise<void> {
  const project = await configureWasm(flavour);
  announce('Compiling to WebAssembly (the first link also builds system libraries, for a minute or two)');
  await project.build(targets);
  for (const target of targets) {
    for (const file of ['.wasm', '.js', '.d.ts'].map((ending) => modules[target] + ending)) {
      cpSync(join(project.folder, file), join(root, 'build/glue', file), { preserveTimestamps: true });
    }
  }
}
