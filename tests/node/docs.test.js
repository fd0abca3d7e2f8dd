import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/browser.js';
import { examplesIn, runExample } from '../support/examples.js';

const manual = readdirSync(join(root, 'docs')).filter((file) => file.endsWith('.md'));

for (const page of ['README.md', ...manual.map((file) => `docs/${file}`)]) {
  const file = join(root, page);
  for (const [index, source] of examplesIn(file).entries()) {
    test(`example ${index + 1} of ${page} runs and prints what it says`, () => runExample(source, root));
  }
  test(`the links of ${page} lead somewhere`, () => {
    const targets = [...readFileSync(file, 'utf8').matchAll(/\]\((?!https?:|#)([^)#\s]+)[^)\s]*\)/g)].map(
      (match) => match[1],
    );
    assert.deepEqual(
      targets.filter((target) => !existsSync(join(dirname(file), target))),
      [],
    );
  });
}

test('the README lists every page of the manual', () => {
  const readme = readFileSync(join(root, 'README.md'), 'utf8');
  assert.deepEqual(
    manual.filter((file) => !readme.includes(`docs/${file}`)),
    [],
  );
});
