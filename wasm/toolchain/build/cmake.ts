import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { root } from '../packages.js';
import { compilerCache } from '../setup/ccache.js';
import { findCMake } from '../setup/cmake.js';
import { type Environment, execute } from '../shell.js';

export interface CMakeProject {
  folder: string;
  build(targets: string[]): Promise<void>;
}

/** Configures build/`name`, afresh only when its settings have changed. */
export async function configure(
  name: string,
  settings: Environment,
  env: Environment = {},
): Promise<CMakeProject> {
  const { cmake, generator } = await findCMake();
  const folder = join(root, 'build', name);
  // Other generators compile in several folders, where the cache's relative paths would differ.
  if (generator.length > 0) env = { ...env, ...(await compilerCache()) };
  settings = { ...settings, RAYSTROKE_PRECOMPILE: 'ON' };
  const definitions = Object.entries(settings).map(([key, value]) => `-D${key}=${value}`);
  const parameters = ['-S', root, '-B', folder, ...generator, ...definitions];
  const stamp = join(folder, 'configured-with');
  const wanted = [cmake, env.CMAKE_CXX_COMPILER_LAUNCHER, ...parameters].join('\n');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
    rmSync(folder, { recursive: true, force: true });
    await execute(cmake, parameters, { env });
    writeFileSync(stamp, wanted);
  }
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  return {
    folder,
    build: (targets) =>
      execute(cmake, ['--build', folder, '--parallel', jobs, '--target', ...targets], { env }),
  };
}
