import assert from 'node:assert/strict';
import { RaystrokeError } from 'raystroke';

/** Numbers, or lists of them to any depth, that differ by at most `tolerance`. */
export function assertClose(actual, expected, tolerance = 1e-9, label = 'value') {
  if (typeof expected === 'number') {
    const close =
      actual === expected || (typeof actual === 'number' && Math.abs(actual - expected) <= tolerance);
    assert.ok(close, `${label} is ${actual}, not within ${tolerance} of ${expected}`);
    return;
  }
  assert.equal(actual?.length, expected.length, `length of ${label}`);
  for (let index = 0; index < expected.length; index++) {
    assertClose(actual[index], expected[index], tolerance, `${label}[${index}]`);
  }
}

export function assertFails(call, code, message) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof RaystrokeError, `threw ${error?.stack}`);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}
