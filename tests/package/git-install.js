// This compiles the last commit from nothing, so `npm test -- all` runs it and `npm test -- package` does not.

import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../support/browser.js';
import { examplesIn, runExample } from '../support/examples.js';
import { emptyProject, run } from './consumer.js';

const folder = emptyProject();

test("installed from a git URL, it runs the README's example", () => {
  run(folder, 'npm', 'install', `git+${pathToFileURL(root.replace(/\/$/, ''))}`);
  return runExample(examplesIn(join(root, 'README.md'))[0], folder);
});
