// The ```js blocks of the docs are whole programs. `console.log(x); // text` promises a line that starts so.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';

export function examplesIn(file) {
  return [...readFileSync(file, 'utf8').matchAll(/^```js\n([\s\S]*?)^```/gm)].map((match) => match[1]);
}

/** Runs an example in `cwd`, and checks what it printed against its comments. */
export async function runExample(source, cwd) {
  const squeeze = (text) => text.replace(/\s+/g, '');
  const env = { PATH: process.env.PATH, NO_COLOR: '1' };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', source], {
    cwd,
    env,
  });
  let rest = squeeze(stdout);
  for (const [, comment] of source.matchAll(/^\s*console\.log\(.*\); \/\/ (.*)$/gm)) {
    // A dash or a semicolon sets off a remark, and an ellipsis cuts a long number short.
    const promised = squeeze(comment.split(/ — |; |…/)[0]);
    assert.ok(rest.includes(promised), `expected "${comment}" in:\n${stdout}`);
    rest = rest.slice(rest.indexOf(promised) + promised.length);
  }
}
