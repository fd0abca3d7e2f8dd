import { existsSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import {
  announce,
  cacheFolder,
  type Environment,
  execute,
  findOnPath,
  outputOf,
  versionOf,
} from '../shell.js';
import { missingBuildTools } from './cmake.js';
import { condaEnvironment, emscriptenVersion, findProgram, programFolders } from './conda.js';

export interface Emscripten {
  toolchainFile: string;
  /** The folder that holds emcc and em-config. */
  home: string;
  /** For the compiler only: its PATH may hold a Node other than the one that tests must run on. */
  env: Environment;
}

function installedAt(emcc: string, env: Environment = {}): Emscripten {
  const home = dirname(realpathSync(emcc));
  return { toolchainFile: join(home, 'cmake/Modules/Platform/Emscripten.cmake'), home, env };
}

async function fromPath(): Promise<Emscripten | undefined> {
  const emcc = findOnPath('emcc');
  if (!emcc || versionOf(emcc).major !== 4) return undefined;
  // Some packagers put a wrapper script on PATH; em-config knows where the real one is.
  const home = outputOf(join(dirname(emcc), 'em-config'), 'EMSCRIPTEN_ROOT').trim();
  return installedAt(home ? join(home, 'emcc') : emcc);
}

async function fromConda(): Promise<Emscripten | undefined> {
  const emscripten = await condaEnvironment('emscripten');
  const binaryen = await condaEnvironment('binaryen');
  const emcc = emscripten && (await findProgram('emscripten', 'emcc'));
  if (!emcc || !binaryen) return undefined;
  const PATH = programFolders(emscripten) + delimiter + process.env.PATH;
  return installedAt(emcc, { PATH, EM_BINARYEN_ROOT: binaryen });
}

/** All that the emsdk route needs and this machine lacks, so that no download is made in vain. */
async function missingForEmsdk(): Promise<string[]> {
  const missing = await missingBuildTools();
  if (!findOnPath('git')) missing.push('git');
  if (!findOnPath('python3', 'python')) missing.push('Python 3');
  // emsdk unpacks with these, except on Windows.
  if (process.platform !== 'win32' && !findOnPath('tar')) missing.push('tar');
  if (process.platform === 'linux' && !findOnPath('xz')) missing.push('xz');
  return missing;
}

async function fromEmsdk(): Promise<Emscripten | undefined> {
  const folder = join(cacheFolder, `emsdk-${emscriptenVersion}`);
  const stamp = join(folder, '.complete');
  if (!existsSync(stamp)) {
    const missing = await missingForEmsdk();
    if (missing.length > 0)
      throw new Error(`To install and use emsdk, these are missing: ${missing.join(', ')}.`);
    announce(`Installing emsdk ${emscriptenVersion} into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    const repository = 'https://github.com/emscripten-core/emsdk.git';
    await execute('git', ['clone', '--depth=1', '--branch', emscriptenVersion, repository, folder]);
    for (const step of ['install', 'activate'])
      await execute(join(folder, 'emsdk'), [step, emscriptenVersion]);
    writeFileSync(stamp, '');
  }
  return installedAt(join(folder, 'upstream/emscripten/emcc'), {
    EM_CONFIG: join(folder, '.emscripten'),
    EM_BINARYEN_ROOT: join(folder, 'upstream'),
  });
}

export async function findEmscripten(): Promise<Emscripten> {
  for (const route of [fromPath, fromConda, fromEmsdk]) {
    const found = await route().catch((error: Error) => console.error(error.message));
    if (found) return found;
  }
  throw new Error(
    'No Emscripten 4 was found, and none could be installed. Put one of these on PATH and try again:\n' +
      '  - micromamba, mamba or conda (the rest is then installed for you)\n' +
      `  - git, Python 3, CMake, and Ninja or make, with access to GitHub (for emsdk ${emscriptenVersion})\n` +
      '  - emcc from Emscripten 4, CMake, and Ninja or make',
  );
}
