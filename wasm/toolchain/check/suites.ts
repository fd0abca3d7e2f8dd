import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findCMake } from '../build/cmake.js';
import { installPackages, root } from '../packages.js';
import { findChromium } from '../setup/chromium.js';
import { announce, execute } from '../shell.js';
import { configureNative } from './native.js';

function listTests(suite: string, ending: string, words: string[]): string[] {
  const files = readdirSync(join(root, 'tests', suite), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(ending) && !file.includes('node_modules'))
    .filter((file) => words.length === 0 || words.some((word) => file.includes(word)));
  if (files.length === 0) throw new Error(`No test in tests/${suite} matches "${words.join(' ')}".`);
  return files.sort();
}

/** Catch2, with one program for each folder of tests/core. */
export async function testCore(words: string[]): Promise<void> {
  const areas = [...new Set(listTests('core', '.cpp', words).map((file) => file.split('/')[0]))];
  const project = await configureNative();
  announce('Compiling the core and its tests under the sanitizers');
  await project.build(areas.map((area) => `test_${area}`));
  for (const area of areas) {
    announce(`Core tests: ${area}`);
    await execute(join(project.folder, `test_${area}`), [], { report: true });
  }
}

/** Node's test runner, on the files of a suite whose paths hold one of `words`. */
export async function testScripts(suite: string, words: string[]): Promise<void> {
  const files = listTests(suite, '.test.js', words).map((file) => join('tests', suite, file));
  installPackages('tests/peers');
  if (suite === 'package') installPackages('tests/package');
  const env =
    suite === 'node' ? undefined : { CHROMIUM: await findChromium(), CMAKE: (await findCMake()).cmake };
  announce(`Tests: ${suite}`);
  const concurrency = env ? ['--test-concurrency=1'] : [];
  await execute(process.execPath, ['--test', '--test-reporter=spec', ...concurrency, ...files], {
    env,
    report: true,
  });
}
