// The text that figures produce: numbers, literals for copied tests, and excerpts of C++.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { importPlayground } from './modules.js';

const { distinct, format, tex } = await importPlayground('shell/numbers');
const { js } = await importPlayground('figure/node-test');
const { excerpt } = await importPlayground('figure/excerpt');

test('numbers keep three digits and their whole part', () => {
  const numbers = [0, -0, 1 / 3, -2.5, 999.96, 12345.6, 1.234e-7, Number.NaN, -1 / 0];
  assert.deepEqual(
    numbers.map((value) => format(value)),
    ['0', '0', '0.333', '−2.5', '1000', '12,346', '1.23e−7', 'NaN', '−∞'],
  );
  assert.equal(tex`\vec{a} = ${[1, -2e-7]}`, '\\vec{a} = ({1},\\,{-2{\\times}10^{-7}})');
});

test('numbers that are compared get the digits that tell them apart', () => {
  assert.deepEqual(distinct(1.0004, 1), ['{1.0004}', '{1}']);
  assert.deepEqual(distinct(2 / 3, 0.5), ['{0.667}', '{0.5}']);
  assert.deepEqual(distinct(1 / 3, 1 / 3), ['{0.333}', '{0.333}']);
});

test('a literal evaluates to exactly its value', () => {
  const leaf = fc.oneof(
    fc.double(),
    fc.string({ unit: 'binary' }),
    fc.boolean(),
    fc.constantFrom(null, undefined),
    fc.float32Array(),
    fc.uint8Array(),
  );
  const value = fc.dictionary(
    fc.constantFrom('width', 'once-per-line', '1st'),
    fc.oneof(leaf, fc.array(leaf)),
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(value, (given) => assert.deepEqual(new Function(js`return ${given};`)(), given)),
    { seed: 8, numRuns: 500 },
  );
});

const source = `double half(double x) {
  const double before = x;

  const double a = x * 2;
  const double b = a / 4;
  RAYSTROKE_OBSERVE("demo.first", a,
                    b);
  if (b > 0) {
    x = b;
    RAYSTROKE_OBSERVE("demo.second", x);
  }
  return x;
}`;
const marked = (code) => excerpt(source, code).flatMap(({ number, current }) => (current ? number : []));

test('an excerpt marks the lines that took a step, and hides the markers', () => {
  assert.deepEqual(marked({ line: 6 }), [4, 5]);
  assert.deepEqual(marked({ line: 7 }), [4, 5]);
  assert.deepEqual(marked({ line: 10 }), [9]);
  assert.deepEqual(marked({ find: 'if (b' }), [8, 9, 11]);
  assert.ok(excerpt(source, { line: 6 }).every(({ text }) => !text.includes('OBSERVE')));
  assert.throws(
    () => excerpt(source, { file: 'demo.cpp', find: 'absent' }),
    /demo.cpp does not hold "absent"/,
  );
});

const branching = `double clamp(double x) {
  if (x < 0) return 0;  // Never below.
  if (x > 9) {
    x = 9;

    x -= 1;
    RAYSTROKE_OBSERVE("branch");
  } else {
    x += 1;
    RAYSTROKE_OBSERVE("branch");
  }
  // Twice.
  for (int i = 0; i < 2; ++i) {
    x *= 2;
  }
  while (x > 5)
    x /= 2;
  const auto later = [&] {
    x = 0;
  };
  RAYSTROKE_OBSERVE("demo.clamp", x);

  RAYSTROKE_OBSERVE("demo.done", x);
  return x;
}`;
const ran = (code) => excerpt(branching, code).flatMap(({ text, ran }) => text.slice(0, ran).trim() || []);

test('a heading of several lines is not taken for a statement', () => {
  const wrapped = 'int sum(int a,\n        int b) {\n  a += b;\n  RAYSTROKE_OBSERVE("demo.sum", a);\n}';
  assert.deepEqual(
    excerpt(wrapped, { line: 4 }).map(({ current }) => current),
    [false, false, true, false],
  );
});

test('a branch is lit only where its own mark says that it was taken', () => {
  const around = (...taken) => [
    ...['if (x < 0)', 'if (x > 9) {', ...taken],
    ...['for (int i = 0; i < 2; ++i) {', 'x *= 2;', 'while (x > 5)', 'const auto later = [&] {'],
  ];
  assert.deepEqual(ran({ line: 21 }), around());
  assert.deepEqual(ran({ line: 21, branches: [7] }), around('x = 9;', 'x -= 1;'));
  assert.deepEqual(ran({ line: 21, branches: [10] }), around('} else {', 'x += 1;'));
  assert.deepEqual(ran({ line: 23, branches: [10] }), ['return x;']);
  assert.deepEqual(ran({ find: 'if (x > 9)' }), []);
});
