// The entry of every npm script. It is plain JavaScript because it runs before anything is installed.

import { installPackages } from './packages.js';

try {
  installPackages('.');
  const { register } = await import('tsx/esm/api');
  register();
  const { run } = await import('./commands.js');
  await run(process.argv.slice(2));
} catch (error) {
  console.error(`\n${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
