// clang-tidy spends most of a small file's time in the standard headers. So the files of a folder are checked as
// one translation unit, and only a unit that fails is split, down to the single files whose faults are reported.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, posix } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { root } from '../packages.js';
import { condaEnvironment } from '../setup/conda.js';
import { findEmscripten } from '../setup/emscripten.js';
import { cacheFolder, listFiles, outputOf } from '../shell.js';
import { llvmProgram } from './native.js';

const unitsFolder = join(root, 'build/tidy');
/** Holds an empty file for each unit that has passed, named by the hash of all that decides the result. */
const passedFolder = join(cacheFolder, 'tidy');

const read = (file: string) => readFileSync(join(root, file), 'utf8');

async function flagsFor(folder: string): Promise<string[]> {
  const flags = ['-std=c++20', `-iquote${folder}`, '-Icore/include', '-Icore/src'];
  if (folder.includes('/explain')) flags.push('-DRAYSTROKE_RECORD');
  if (folder.startsWith('wasm/')) {
    const sysroot = join((await findEmscripten()).home, 'cache/sysroot');
    flags.push(
      '--target=wasm32-unknown-emscripten',
      `--sysroot=${sysroot}`,
      '-msimd128',
      '-fwasm-exceptions',
    );
    flags.push(`-isystem${sysroot}/include/c++/v1`, `-isystem${sysroot}/include/compat`, '-Iwasm/bindings');
  } else if (folder.startsWith('tests/')) {
    const catch2 = await condaEnvironment('native');
    flags.push('-Itests/core', ...(catch2 ? [`-idirafter${catch2}/include`] : []));
  }
  return flags;
}

/** A program's entry cannot share a unit, and a neighbour could hide that a using-declaration is unused. */
const needsOwnUnit = (file: string) =>
  /\bmain\(|LLVMFuzzerTestOneInput|^using [\w:]+::\w+;/m.test(read(file));

function unitsOf(files: string[]): string[][] {
  const units = new Map<string, string[]>();
  for (const file of files) {
    const key = needsOwnUnit(file) ? file : posix.dirname(file);
    units.set(key, [...(units.get(key) ?? []), file]);
  }
  return [...units.values()].sort((a, b) => b.length - a.length);
}

/** The files, and every header of the checkout that they could reach. */
function withHeaders(files: string[], headers: string[]): string[] {
  const reached = new Set(files);
  for (const file of reached) {
    for (const [, name] of read(file).matchAll(/^#include ["<][./]*(.+)[">]/gm)) {
      for (const header of headers) if (header.endsWith(`/${name}`)) reached.add(header);
    }
  }
  return [...reached];
}

/** Pasted, since some checks skip included files. The #undef ends the search for duplicate includes. */
function writeUnit(files: string[], name: string): string {
  const unit = join(unitsFolder, `${name}.cpp`);
  writeFileSync(unit, files.map(read).join('\n#undef RAYSTROKE_NEXT_FILE\n'));
  return unit;
}

/** Runs clang-tidy on the C++ under `paths`, or on all of it. */
export async function tidy(paths: string[]): Promise<void> {
  const clangTidy = await llvmProgram('clang-tidy');
  const settings = [outputOf(clangTidy, '--version'), read('.clang-tidy')];
  const headers = listFiles('*.hpp');
  const limit = pLimit(availableParallelism());
  for (const folder of [unitsFolder, passedFolder]) mkdirSync(folder, { recursive: true });

  async function faultyAmong(files: string[]): Promise<string[]> {
    const flags = await flagsFor(posix.dirname(files[0]));
    const inputs = [settings, flags, withHeaders(files, headers).map(read)];
    const hash = createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
    if (existsSync(join(passedFolder, hash))) return [];

    const unit = files.length === 1 ? files[0] : writeUnit(files, hash);
    const { failed, all } = await limit(() =>
      execa(clangTidy, ['--quiet', unit, '--', ...flags], { cwd: root, all: true, reject: false }),
    );
    if (failed && files.length === 1) {
      console.error(all);
      return files;
    }
    // Two files may also just use one private name, and then each half passes.
    const middle = files.length >> 1;
    const halves = failed ? [files.slice(0, middle), files.slice(middle)] : [];
    const faulty = (await Promise.all(halves.map(faultyAmong))).flat();
    if (faulty.length === 0) writeFileSync(join(passedFolder, hash), '');
    return faulty;
  }

  const sources = listFiles(...paths).filter((file) => file.endsWith('.cpp'));
  const faulty = (await Promise.all(unitsOf(sources).map(faultyAmong))).flat();
  if (faulty.length > 0) throw new Error(`clang-tidy found faults in ${faulty.join(', ')}`);
}
