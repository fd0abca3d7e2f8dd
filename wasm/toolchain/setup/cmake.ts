import { findOnPath, versionOf } from '../shell.js';
import { findProgram } from './conda.js';

/** What CMake builds need and this machine lacks, as a user would ask a package manager for it. */
export async function missingBuildTools(): Promise<string[]> {
  const cmake = await findProgram('cmake', 'cmake');
  const { major, minor } = cmake ? versionOf(cmake) : { major: 0, minor: 0 };
  const missing = major > 3 || (major === 3 && minor >= 21) ? [] : ['CMake 3.21 or later'];
  if (await findProgram('cmake', 'ninja')) return missing;
  // CMake's default on Windows is Visual Studio, which cannot drive Emscripten.
  if (process.platform === 'win32') return [...missing, 'Ninja'];
  return findOnPath('make') ? missing : [...missing, 'Ninja or make'];
}

export async function findCMake(): Promise<{ cmake: string; generator: string[] }> {
  const missing = await missingBuildTools();
  const cmake = await findProgram('cmake', 'cmake');
  if (!cmake || missing.length > 0) throw new Error(`Install ${missing.join(' and ')}, or else micromamba.`);
  const ninja = await findProgram('cmake', 'ninja');
  return { cmake, generator: ninja ? ['-GNinja', `-DCMAKE_MAKE_PROGRAM=${ninja}`] : [] };
}
