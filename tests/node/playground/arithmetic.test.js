// The checker that the browser tests hold every printed formula to.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkArithmetic } from '../../support/arithmetic.js';

/** A true line, and the same line made false. */
const pairs = [
  ['t_{enter} = max(2, 2.44) = 2.44', 't_{enter} = max(2, 2.44) = 2'],
  ['((1)/(3)) = 0.333', '((1)/(3)) = 0.337'],
  ['0.333 ⋅ 300 "m" = 100 "m"', '0.333 ⋅ 300 "m" = 101 "m"'],
  ['"twice: " 1 − (1 − 0.5)^(2) = 75 %', '"twice: " 1 − (1 − 0.5)^(2) = 50 %'],
  ['u + v = 1.0004 > 1', 'u + v = 1 > 1'],
  ['0.85 ≥ 0.8 + 0.05', '0.85 < 0.8 + 0.05'],
  ['−1 < 1 < 1 " is false"', '−1 < 1 < 1 " is true"'],
  ['−1 ≤ 1 ≤ 1 " is true"', '−1 ≤ 1 ≤ 1 " is false"'],
  ['2 × (10)^(− 5) < 0.001', '2 × (10)^(− 2) < 0.001'],
  ['min(∞, 0.4) = 0.4', 'min(∞, 0.4) = ∞'],
  ['"depth" = 0.5\n= min(0.5, 2)', '"depth" = 2\n= min(0.5, 2)'],
  ['u = 0.2\nv = 0.5\nu + v = 0.7', 'u = 0.2\nv = 0.5\nu + v = 0.8'],
  ['n = (3, 4)\nn / | n | = (0.6, 0.8)', 'n = (3, 4)\nn / | n | = (0.8, 0.6)'],
  ['a = (1, 2), b = (3, 4), a ⋅ b = 11', 'a = (1, 2), b = (3, 4), a ⋅ b = 10'],
];

for (const [right, wrong] of pairs) {
  test(`${JSON.stringify(right)} holds, and ${JSON.stringify(wrong)} does not`, () => {
    assert.deepEqual(checkArithmetic(right.split('\n')), { checked: 1, untrue: [] });
    assert.equal(checkArithmetic(wrong.split('\n')).untrue.length, 1);
  });
}

test('algebra has nothing to check, and numbers that cannot be read are an error', () => {
  assert.deepEqual(checkArithmetic(['s = o − a', 't = max(2, ?) = ?']), { checked: 0, untrue: [] });
  assert.throws(() => checkArithmetic(['3 ⊕ 4 = 7']), /cannot read/);
});
