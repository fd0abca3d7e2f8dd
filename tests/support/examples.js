// The ```js blocks of the docs are whole programs. `console.log(x); // text` promises that the call prints just that.
// A dash sets off a remark, and an ellipsis stands for the rest of a number's digits.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';

export function examplesIn(file) {
  return [...readFileSync(file, 'utf8').matchAll(/^```js\n([\s\S]*?)^```/gm)].map((match) => match[1]);
}

const promise = /^\s*(console\.log\(.*\);) \/\/ (.*)$/gm;
const fence = '\u001e';

/** Node breaks a long array over several lines. */
const onOneLine = (text) => text.trim().replace(/\s+/g, ' ');

function patternOf(comment) {
  const literal = onOneLine(comment.split(' — ')[0]).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.replaceAll('…', '\\d*')}$`);
}

/** Runs an example in `cwd`, and checks what each call printed against its comment. */
export async function runExample(source, cwd) {
  const comments = [];
  const mark = `console.log(${JSON.stringify(fence)});`;
  const fenced = source.replace(promise, (_, call, comment) => {
    comments.push(comment);
    return mark + call + mark;
  });
  const env = { PATH: process.env.PATH, NO_COLOR: '1' };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', fenced], {
    cwd,
    env,
  });
  const printed = stdout.split(fence).filter((_, at) => at % 2 === 1);
  assert.equal(printed.length, comments.length, 'each call with a comment must run once');
  for (const [at, comment] of comments.entries()) assert.match(onOneLine(printed[at]), patternOf(comment));
}
