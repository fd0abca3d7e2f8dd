import { type CMakeProject, configure } from '../build/cmake.js';
import { condaEnvironment, findProgram } from '../setup/conda.js';

/** The core and its Catch2 tests, under the sanitizers. Without conda, CMake finds or fetches Catch2. */
export async function configureNative(): Promise<CMakeProject> {
  const pinned = await condaEnvironment('native');
  return configure('native', {
    CMAKE_BUILD_TYPE: 'None',
    RAYSTROKE_TESTS: 'ON',
    RAYSTROKE_SANITIZE: 'ON',
    ...(pinned && { CMAKE_PREFIX_PATH: pinned, CMAKE_CXX_COMPILER: await findProgram('native', 'c++') }),
  });
}

export async function llvmProgram(name: string): Promise<string> {
  const program = await findProgram('llvm', name);
  if (!program) throw new Error(`${name} was not found. Install LLVM 21, or micromamba.`);
  return program;
}
