import { root } from '../packages.js';
import type { Environment } from '../shell.js';
import { findProgram } from './conda.js';

/** The variables that make CMake compile through ccache; none where there is no ccache. */
export async function compilerCache(): Promise<Environment> {
  const ccache = await findProgram('ccache', 'ccache');
  if (!ccache) return {};
  return {
    CMAKE_CXX_COMPILER_LAUNCHER: ccache,
    // With paths relative to the checkout, every clone shares one cache.
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: '1',
    // A miss then runs the compiler once, and not the preprocessor first.
    CCACHE_DEPEND: '1',
    // These cache what uses a precompiled header, but not the header itself, which belongs to one clone.
    CCACHE_SLOPPINESS: 'time_macros',
    CCACHE_PCH_EXTSUM: '1',
  };
}
