// The entry of every npm script. It is plain JavaScript because it runs before anything is installed.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages, root } from './packages.js';

try {
  // npm runs `prepare` just after an install of its own, as when it installs from a git URL.
  const justInstalled =
    process.env.npm_lifecycle_event === 'prepare' && existsSync(join(root, 'node_modules/tsx'));
  if (!justInstalled) installPackages('.');
  const { register } = await import('tsx/esm/api');
  register();
  const { run } = await import('./commands.js');
  await run(process.argv.slice(2));
} catch (error) {
  console.error(`\n${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
