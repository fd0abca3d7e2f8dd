import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildWasm } from '../build/build-wasm.js';
import { condaEnvironment } from '../setup/conda.js';
import { findEmscripten } from '../setup/emscripten.js';
import { announce, execute, listFiles, npmProgram } from '../shell.js';
import { llvmProgram } from './native.js';

export async function format(): Promise<void> {
  await execute(await llvmProgram('clang-format'), ['-i', ...listFiles('*.cpp', '*.hpp')]);
  await execute(npmProgram('biome'), ['check', '--write', '--error-on-warnings']);
}

/** Runs clang-tidy on the C++ under `paths`, or on all of it. */
export async function tidy(paths: string[]): Promise<void> {
  const clangTidy = await llvmProgram('clang-tidy');
  const catch2 = await condaEnvironment('native');
  const sysroot = join((await findEmscripten()).home, 'cache/sysroot');
  const common = [
    '-std=c++20',
    '-Wall',
    '-Wextra',
    '-Wno-missing-field-initializers',
    '-Icore/include',
    '-Icore/src',
  ];
  const native = ['-Itests/core', ...(catch2 ? [`-idirafter${catch2}/include`] : [])];
  const wasm = [
    ...['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-msimd128', '-fwasm-exceptions'],
    ...[`-isystem${sysroot}/include/c++/v1`, `-isystem${sysroot}/include/compat`, '-Iwasm/bindings'],
  ];

  const waiting = listFiles(...paths).filter((file) => file.endsWith('.cpp'));
  const faulty: string[] = [];
  const work = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      const recording = file.includes('/explain/') ? ['-DRAYSTROKE_RECORD'] : [];
      const flags = [...common, ...(file.startsWith('wasm/') ? wasm : native), ...recording];
      await execute(clangTidy, ['--quiet', file, '--', ...flags]).catch(() => faulty.push(file));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (faulty.length > 0) throw new Error(`clang-tidy found faults in ${faulty.join(', ')}`);
}

export async function lint(): Promise<void> {
  announce('clang-format');
  await execute(await llvmProgram('clang-format'), ['--dry-run', '--Werror', ...listFiles('*.cpp', '*.hpp')]);
  announce('Biome');
  await execute(npmProgram('biome'), ['ci', '--error-on-warnings']);
  // The type checker reads the declarations that embind writes, and clang-tidy reads Emscripten's headers.
  await buildWasm('release', ['kernel_module', 'explain_module']);
  announce('tsc');
  await execute(npmProgram('tsc'), []);
  announce('clang-tidy');
  await tidy([]);
}
