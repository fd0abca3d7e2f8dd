import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, sep } from 'node:path';
import pLimit from 'p-limit';
import { installPackages, root } from '../packages.js';
import { compilerCache } from '../setup/ccache.js';
import { findChromium } from '../setup/chromium.js';
import { findCMake } from '../setup/cmake.js';
import { findFirefox } from '../setup/firefox.js';
import { announce, type Environment, execute } from '../shell.js';
import { configureNative } from './native.js';

function listTests(suite: string, ending: string, words: string[]): string[] {
  const files = readdirSync(join(root, 'tests', suite), { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll(sep, '/'))
    .filter((file) => file.endsWith(ending) && !file.includes('node_modules'));
  const unmatched = words.find((word) => !files.some((file) => file.includes(word)));
  if (unmatched) throw new Error(`No test in tests/${suite} matches "${unmatched}".`);
  return files.filter((file) => words.length === 0 || words.some((word) => file.includes(word))).sort();
}

/** Catch2, with one program for each folder of tests/core. */
export async function testCore(words: string[]): Promise<void> {
  const areas = [...new Set(listTests('core', '.cpp', words).map((file) => file.split('/')[0]))];
  const project = await configureNative();
  announce('Compiling the core and its tests under the sanitizers');
  await project.build(areas.map((area) => `test_${area}`));
  const limit = pLimit(availableParallelism());
  const run = (area: string) => {
    announce(`Core tests: ${area}`);
    return execute(join(project.folder, `test_${area}`), [], { report: true });
  };
  const outcomes = await Promise.allSettled(areas.map((area) => limit(run, area)));
  const failed = areas.filter((_, at) => outcomes[at].status === 'rejected');
  if (failed.length > 0) throw new Error(`Core tests failed: ${failed.join(', ')}`);
}

function runNodeTests(files: string[], concurrency: number, env?: Environment): Promise<void> {
  const options = ['--test', '--test-reporter=spec', `--test-concurrency=${concurrency}`];
  return execute(process.execPath, [...options, ...files], { env, report: true });
}

/** Node's test runner, on the files of a suite whose paths hold one of `words`. */
export async function testScripts(suite: string, words: string[]): Promise<void> {
  const files = listTests(suite, '.test.js', words).map((file) => join('tests', suite, file));
  installPackages('tests/peers');
  if (suite === 'package') installPackages('tests/package');
  announce(`Tests: ${suite}`);
  if (suite === 'node') return runNodeTests(files, availableParallelism());
  const env = {
    CHROMIUM: await findChromium(),
    ...(files.some((file) => file.includes('firefox')) && { FIREFOX: await findFirefox() }),
    CMAKE: (await findCMake()).cmake,
    ...(await compilerCache()),
  };
  // Software WebGL takes a few cores by itself.
  return runNodeTests(files, Math.ceil(availableParallelism() / 4), env);
}

export const testGitInstall = () => runNodeTests(['tests/package/git-install.js'], 1);
