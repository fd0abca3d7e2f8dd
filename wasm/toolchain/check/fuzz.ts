import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { configure } from '../build/cmake.js';
import { announce, execute, listFiles } from '../shell.js';
import { llvmProgram } from './native.js';

/** Runs the named libFuzzer targets, or all of them. Corpora and findings stay in build/fuzz. */
export async function fuzz(names: string[], seconds: number): Promise<void> {
  const project = await configure('fuzz', {
    CMAKE_BUILD_TYPE: 'None',
    CMAKE_CXX_COMPILER: await llvmProgram('clang++'),
    RAYSTROKE_FUZZ: 'ON',
    RAYSTROKE_SANITIZE: 'ON',
  });
  const all = listFiles('tests/fuzz/*.cpp').map((file) => basename(file, '.cpp'));
  for (const name of names.length > 0 ? names : all) {
    announce(`Fuzzing ${name} for ${seconds} s`);
    await project.build([`fuzz_${name}`]);
    const corpus = join(project.folder, 'corpus', name);
    mkdirSync(corpus, { recursive: true });
    await execute(join(project.folder, `fuzz_${name}`), [
      corpus,
      `-max_total_time=${seconds}`,
      `-artifact_prefix=${project.folder}/${name}-`,
      '-timeout=20',
      '-verbosity=0',
      '-print_funcs=0',
      '-print_final_stats=1',
    ]);
  }
}
