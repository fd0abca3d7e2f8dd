import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../packages.js';
import { type Emscripten, findEmscripten } from '../setup/emscripten.js';
import { announce } from '../shell.js';
import { type CMakeProject, configure } from './cmake.js';
import { sortFunctions, splitGeo } from './finish-wasm.js';

export const modules = { kernel_module: 'raystroke', explain_module: 'raystroke-explain' };

/** `quick` skips the link-time optimiser; `scalar` leaves SIMD out. */
export type Flavour = 'release' | 'quick' | 'scalar';

function configureWasm({ toolchainFile, env }: Emscripten, flavour: Flavour): Promise<CMakeProject> {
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
  const emscripten = await findEmscripten();
  const project = await configureWasm(emscripten, flavour);
  announce('Compiling to WebAssembly (the first link also builds system libraries, for a minute or two)');
  await project.build(targets);
  for (const target of targets) {
    const [linked, shipped] = [project.folder, join(root, 'build/glue')].map((at) =>
      join(at, modules[target]),
    );
    for (const ending of ['.js', '.d.ts']) cpSync(linked + ending, shipped + ending);
    if (target === 'kernel_module') await splitGeo(emscripten, `${linked}.wasm`, shipped);
    else await sortFunctions(emscripten, `${linked}.wasm`, `${shipped}.wasm`, 'drop');
  }
}
