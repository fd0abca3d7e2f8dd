import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/browser.js';

function runWithToolchain(script, env) {
  const parameters = ['--import=tsx', '--input-type=module', '--eval', script];
  return spawnSync(process.execPath, parameters, { cwd: root, env, encoding: 'utf8' });
}

test('the emsdk route names all that is missing, and downloads nothing', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'raystroke-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const programs = { git: `: > ${folder}/cloned`, cmake: 'echo cmake version 3.16.3', tar: '', xz: '' };
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const { status, stderr } = runWithToolchain(
    "await (await import('./wasm/toolchain/setup/emscripten.ts')).findEmscripten()",
    { PATH: folder, RAYSTROKE_CACHE: folder },
  );
  assert.equal(status, 1);
  assert.match(stderr, /these are missing: CMake 3\.21 or later, Ninja or make, Python 3\./);
  assert.equal(existsSync(join(folder, 'cloned')), false);
});

test('a failing job fails the run, and hides no later job', () => {
  const { status, stdout } = runWithToolchain(`
    const { runJobs } = await import('./wasm/toolchain/check/jobs.ts');
    const { execute } = await import('./wasm/toolchain/shell.ts');
    const exit = (code) => () => execute(process.execPath, ['-p', 'process.exitCode = ' + code], { report: true });
    await runJobs({ first: exit(3), second: exit(4), third: exit(0) });`);
  assert.equal(status, 1);
  assert.match(stdout, /^\[first\] 3$/m);
  assert.match(stdout, /^first .*FAILED.*\nsecond .*FAILED.*\nthird .*passed$/m);
});
