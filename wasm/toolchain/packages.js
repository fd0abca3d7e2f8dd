import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Runs `npm ci` in a folder of the checkout, unless it has already run for this lock file.
 * @param {string} folder
 */
export function installPackages(folder) {
  const cwd = join(root, folder);
  const stamp = join(cwd, 'node_modules', '.raystroke-lock');
  const wanted = createHash('sha256')
    .update(readFileSync(join(cwd, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  console.error(`\n» Installing the npm packages of ${join(folder, 'package.json')}`);
  const command = 'npm ci --ignore-scripts --include=dev --include=optional --no-dry-run';
  if (spawnSync(command, { cwd, shell: true, stdio: ['ignore', 2, 2] }).status !== 0) {
    throw new Error(`npm ci failed in ${cwd}`);
  }
  writeFileSync(stamp, wanted);
}
