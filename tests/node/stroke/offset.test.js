import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, offset } from 'raystroke';
import { assertClose } from '../../support/assertions.js';
import { points } from './helpers.js';

await init();

function piecesOf({ coords, offsets, stride }) {
  const pointAt = (index) => [...coords.subarray(index * stride, (index + 1) * stride)];
  return [...offsets.subarray(1)].map((end, piece) =>
    Array.from({ length: end - offsets[piece] }, (_, index) => pointAt(offsets[piece] + index)),
  );
}

const assertOffset = (line, distance, options, ...expected) =>
  assertClose(piecesOf(offset(points(line), distance, options)), expected.map(points), 1e-8);
const miter = { join: 'miter' };

test('the inside of a U is trimmed, until nothing is left of it', () => {
  assertOffset('0,0 10,0 10,4 0,4', 1, {}, '0,1 9,1 9,3 0,3');
  assertOffset('0,0 10,0 10,4 0,4', 2, {});
  assertOffset('0,0 10,0 10,4 0,4', 3, {});
});

test('the outside of a corner takes the join, round by default', () => {
  assertOffset('0,0 10,0 10,10', -1, miter, '0,-1 11,-1 11,10');
  assertOffset('0,0 10,0 10,10', -1, { join: 'bevel' }, '0,-1 10,-1 11,0 11,10');
  const [rounded] = piecesOf(offset(points('0,0 10,0 10,10'), -1));
  assert.ok(rounded.length > 6);
  for (const [x, y] of rounded.slice(1, -1)) assertClose(Math.hypot(x - 10, y), 1);
});

test('a ring gives a ring that runs the same way from the same corner', () => {
  assertOffset('0,0 10,0 10,10 0,10 0,0', 1, {}, '1,1 9,1 9,9 1,9 1,1');
  assertOffset('0,0 10,0 10,10 0,10', -1, { ...miter, closed: true }, '-1,-1 11,-1 11,11 -1,11 -1,-1');
  assertOffset('0,0 10,0 10,10 0,10 0,0', 6, {});
});

test('an out-and-back route is offset on both legs', () => {
  for (const distance of [1, -1]) {
    const pieces = piecesOf(offset(points('0,0 30,40 0,0'), distance));
    assert.equal(pieces.length, 1);
    assertClose(
      [pieces[0][0], pieces[0].at(-1)],
      [
        [-0.8 * distance, 0.6 * distance],
        [0.8 * distance, -0.6 * distance],
      ],
      1e-8,
    );
  }
});

test('where a line crosses itself the offset is cut, and its pieces are in order', () => {
  assertOffset('0,0 10,0 10,5 5,5 5,-5', 1, {}, '0,1 4,1', '6,1 9,1 9,4 6,4 6,1', '6,-1 6,-5');
});

test('a miter that pokes through the far side of a ring leaves nothing there', () => {
  const notched = points('45,35 185,35 185,135 135,135 115,75 95,135 45,135 45,35');
  const pieces = piecesOf(offset(notched, 27, miter));
  assert.equal(pieces.length, 2);
  assert.ok(pieces.flat().every(([, y]) => y > 61.99 && y < 108.01));
});

test('z is that of the line beside each point', () => {
  assertOffset('0,0,0 5,0,50 10,0,0', 1, {}, '0,1,0 5,1,50 10,1,0');
  assertOffset('0,0,0 5,0,50 10,0,0', -1, {}, '0,-1,0 5,-1,50 10,-1,0');
});

test('no distance gives the line itself, and a point gives nothing', () => {
  assertOffset('0,0 10,0 10,4', 0, {}, '0,0 10,0 10,4');
  const result = offset([points('1,1'), points('0,0 1,0'), [], points('2,2 2,2')], 1);
  assert.deepEqual([...result.ranges], [0, 0, 1, 1, 1]);
  assertClose(piecesOf(offset(result, -1)), [points('0,0 1,0')], 1e-8);
});

test('an offset stays in one piece where a crowded line is resolved in parts', () => {
  // The knot at the start is what makes the engine cut the line.
  const knot = Array.from({ length: 400 }, (_, at) => [Math.sin(at * at), Math.cos(at * at * 1.7)]);
  const wave = Array.from({ length: 600 }, (_, at) => [10 + 5 * at, 3 * Math.sin(at * 2.1)]);
  for (const distance of [2, -2]) {
    const { coords, offsets } = offset([...knot, ...wave], distance);
    const endsOnWave = [...offsets.slice(1)].map((end) => coords[2 * end - 2]).filter((x) => x > 20);
    assert.equal(endsOnWave.length, 1);
    assert.ok(endsOnWave[0] > 3000);
  }
});
