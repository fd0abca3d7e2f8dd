import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import pLimit from 'p-limit';
import which from 'which';
import { announce, cacheFolder, execute, findOnPath } from '../shell.js';

export const emscriptenVersion = '4.0.9';

/** The pinned conda-forge environments. A new pin needs a new name. */
const environments = {
  emscripten: { name: `emscripten-${emscriptenVersion}`, packages: [`emscripten=${emscriptenVersion}`] },
  // The Binaryen that conda-forge pairs with this Emscripten is too old for its -O3.
  binaryen: { name: 'binaryen-121', packages: ['binaryen=121'] },
  cmake: { name: 'cmake-4', packages: ['cmake=4', 'ninja=1.13'] },
  ccache: { name: 'ccache-4.14', packages: ['ccache=4.14'] },
  // conda-forge's Catch2 links only with conda-forge's C++ library, so the compiler comes with it.
  native: {
    name: 'native-gcc14-catch3',
    packages: [process.platform === 'linux' ? 'gxx=14' : 'cxx-compiler', 'catch2=3.16'],
  },
  llvm: { name: 'llvm-21', packages: ['clang-tools=21', 'clang-format=21', 'clangxx=21', 'compiler-rt=21'] },
};

type Purpose = keyof typeof environments;

/** Jobs that run side by side may want the same environment. */
const oneAtATime = pLimit(1);

/** The folder of a pinned environment, created on first use; undefined where no conda program exists. */
export function condaEnvironment(purpose: Purpose): Promise<string | undefined> {
  return oneAtATime(findOrCreate, purpose);
}

/** Where an environment keeps its programs, on Unix and on Windows, in the form of PATH. */
export function programFolders(environment: string): string {
  return ['bin', 'Library/bin', 'Scripts', '.'].map((folder) => join(environment, folder)).join(delimiter);
}

/** A program of a pinned environment or, without conda, of PATH. */
export async function findProgram(purpose: Purpose, name: string): Promise<string | undefined> {
  const pinned = await condaEnvironment(purpose);
  return pinned ? which.sync(name, { path: programFolders(pinned) }) : findOnPath(name);
}

async function findOrCreate(purpose: Purpose): Promise<string | undefined> {
  const { name, packages } = environments[purpose];
  const folder = join(cacheFolder, name);
  const stamp = join(folder, '.complete');
  if (existsSync(stamp)) return folder;

  const conda = findOnPath('micromamba', 'mamba', 'conda');
  if (!conda) return undefined;
  announce(`Installing ${packages.join(', ')} from conda-forge into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const env = { MAMBA_ROOT_PREFIX: process.env.MAMBA_ROOT_PREFIX ?? join(cacheFolder, 'mamba') };
  await execute(conda, ['create', '--yes', '--prefix', folder, ...channel, ...packages], { env });
  writeFileSync(stamp, '');
  return folder;
}
