// A user's project: a folder outside the checkout, with the package installed in it.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { root } from '../support/browser.js';

// Settings of the npm script that runs these tests must not leak into the user's npm.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_TEST)/i.test(name),
  ),
);

export function run(cwd, program, ...parameters) {
  return execFileSync(program, parameters, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
}

/** Removed when the test file ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'raystroke-')));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function emptyProject() {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  return folder;
}

/** Installs with scripts off, which shows that no compiler is needed. */
export function projectFromTarball() {
  const folder = emptyProject();
  const tarball = join(
    folder,
    run(root, 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder).trim().split('\n').at(-1),
  );
  run(folder, 'npm', 'install', '--ignore-scripts', '--offline', tarball);
  return { folder, tarball };
}

/** The block of the manual's page on installing that is in `language` and holds `text`. */
export function manualBlock(language, text) {
  const blocks = readFileSync(join(root, 'docs/installing.md'), 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms);
  return [...blocks].find((block) => block[1] === language && block[2].includes(text))[2];
}
