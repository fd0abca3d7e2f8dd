import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/browser.js';
import { examplesIn, runExample } from '../support/examples.js';

const manual = readdirSync(join(root, 'docs')).filter((file) => file.endsWith('.md'));

function leadsSomewhere(from, target) {
  const [path, anchor] = target.split('#');
  const file = path ? join(dirname(from), path) : from;
  if (!existsSync(file)) return false;
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  return (
    !anchor ||
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].some(([, heading]) => anchorOf(heading) === anchor)
  );
}

for (const page of ['README.md', ...manual.map((file) => `docs/${file}`)]) {
  const file = join(root, page);
  for (const [index, source] of examplesIn(file).entries()) {
    test(`example ${index + 1} of ${page} runs and prints what it says`, () => runExample(source, root));
  }
  test(`the links of ${page} lead somewhere`, () => {
    const targets = [...readFileSync(file, 'utf8').matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(
      (match) => match[1],
    );
    assert.deepEqual(
      targets.filter((target) => !leadsSomewhere(file, target)),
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

test('an example passes only if each call prints exactly its comment', async () => {
  await runExample('console.log(1 / 3, [4]); // 0.33… [ 4 ] — a remark', root);
  for (const wrong of ['console.log(14); // 4', 'console.log(41); // 4', 'console.log(1, 2); // 12']) {
    await assert.rejects(runExample(wrong, root), /did not match/);
  }
  await assert.rejects(
    runExample('console.log(4);\nif (false) {\nconsole.log(4); // 4\n}', root),
    /run once/,
  );
});
