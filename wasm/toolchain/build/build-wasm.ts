import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../packages.js';
import { type Emscripten, findEmscripten } from '../setup/emscripten.js';
import { announce } from '../shell.js';
import { type CMakeProject, configure } from './cmake.js';

/** As wasm/bindings/CMakeLists.txt names them. */
const modules = ['raystroke', 'raystroke-lines', 'raystroke-space', 'raystroke-map', 'raystroke-explain'];
const glue = join(root, 'build/glue');

/** `quick` skips Binaryen's optimiser; `scalar` leaves SIMD out. */
export type Flavour = 'release' | 'quick' | 'scalar';

function configureWasm({ toolchainFile, env }: Emscripten, flavour: Flavour): Promise<CMakeProject> {
  const settings = {
    CMAKE_TOOLCHAIN_FILE: toolchainFile,
    RAYSTROKE_LINK_LEVEL: flavour === 'quick' ? '-O1' : '-O3',
    RAYSTROKE_SIMD: flavour === 'scalar' ? 'OFF' : 'ON',
  };
  return configure(`wasm-${flavour}`, settings, env);
}

/** Leaves each module's wasm, JavaScript glue and declarations in build/glue. `fullOnly` keeps the others as last built. */
export async function buildWasm(flavour: Flavour, fullOnly: boolean): Promise<void> {
  const isKept = (name: string) => fullOnly && name !== 'raystroke' && existsSync(join(glue, `${name}.wasm`));
  const wanted = modules.filter((name) => !isKept(name));
  const project = await configureWasm(await findEmscripten(), flavour);
  announce('Compiling to WebAssembly (the first link also builds system libraries, for a minute or two)');
  await project.build(wanted.map((name) => `${name}.module`));
  for (const name of wanted) {
    for (const file of [`${name}.js`, `${name}.d.ts`, `${name}.wasm`]) {
      cpSync(join(project.folder, file), join(glue, file));
    }
  }
}
