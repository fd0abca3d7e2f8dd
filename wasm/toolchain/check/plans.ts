// Which checks each form of `npm test` and `npm run lint` runs.

import { type Jobs, runJobs } from './jobs.js';
import { checkCppFormat, checkScripts, checkTypes } from './lint.js';
import { testCore, testGitInstall, testScripts } from './suites.js';
import { tidy } from './tidy.js';

/** Builds up to the named stage. */
type Build = (stage: string) => Promise<void>;

const stageForSuite: Record<string, string> = { node: 'scripts', browser: 'site', package: 'package' };

/** The playground's shell, a page for each map library and the renderer, and strokes against the canvas. */
const shortBrowserPass = ['playground/framework', 'maps/docs', 'stroke/canvas'];

/** Makes jobs that wait for one build, which the first of them starts. */
function afterBuilding(build: Build, stage: string) {
  let built: Promise<void> | undefined;
  return (job: () => Promise<void>) => async () => {
    built ??= build(stage);
    await built;
    await job();
  };
}

/** tsc reads the declarations that embind writes, and clang-tidy reads Emscripten's headers. */
const linters = (built: ReturnType<typeof afterBuilding>): Jobs => ({
  'clang-tidy': built(() => tidy([])),
  'clang-format': checkCppFormat,
  biome: checkScripts,
  tsc: built(checkTypes),
});

export const lint = (build: Build) => runJobs(linters(afterBuilding(build, 'scripts')));

export async function test([suite, ...words]: string[], build: Build): Promise<void> {
  const built = afterBuilding(build, 'site');
  // The longest jobs come first, so that the cores finish together.
  if (suite === undefined) {
    return runJobs({
      core: () => testCore([]),
      node: built(() => testScripts('node', [])),
      browser: built(() => testScripts('browser', shortBrowserPass)),
    });
  }
  if (suite === 'all') {
    return runJobs({
      core: () => testCore([]),
      browser: built(() => testScripts('browser', [])),
      package: built(() => testScripts('package', [])),
      node: built(() => testScripts('node', [])),
      'git install': built(testGitInstall),
      ...linters(built),
    });
  }
  if (suite === 'core') return testCore(words);
  if (!stageForSuite[suite])
    throw new Error(`No suite "${suite}"; choose all, core, node, browser or package.`);
  await build(stageForSuite[suite]);
  return testScripts(suite, words);
}
