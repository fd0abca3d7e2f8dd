// Input forms, `out` and errors.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, memoryUsage, offset, stroke } from 'raystroke';
import { assertClose, assertFails } from '../../support/assertions.js';
import { flatten, track } from '../../support/lines.js';
import { summedArea } from '../../support/triangles.js';
import { overlaps, points } from './helpers.js';

await init();
const line = points('0,0 10,0 10,10');
const width = 2;

test('every input form gives the same stroke', () => {
  const coords = line.flat();
  // Like a three.js vector, whose length is a method.
  const vectors = line.map(([x, y]) => ({ x, y, length: () => Math.hypot(x, y) }));
  const forms = [
    [line],
    line.map(([x, y]) => ({ x, y })),
    vectors,
    [vectors],
    line.map((point) => Float32Array.from(point)),
    { coords },
    { coords: Float32Array.from(coords), stride: 2 },
    { coords: Float64Array.from(coords), offsets: Int32Array.of(0, 3) },
    { coords: [NaN, NaN, ...coords, NaN, NaN], offsets: Uint32Array.of(1, 4) },
  ];
  for (const form of forms) assert.deepEqual(stroke(form, { width }), stroke(line, { width }));
});

test('a point without z among points with it is at 0, and a fourth coordinate is ignored', () => {
  const flat = { coords: [0, 0, 0, 10, 0, 5, 10, 10, 6], stride: 3 };
  assert.deepEqual(
    stroke([[0, 0], { x: 10, y: 0, z: 5 }, [10, 10, 6, 99]], { width }),
    stroke(flat, { width }),
  );
});

test('empty input gives empty output', () => {
  for (const overlap of overlaps) {
    for (const lines of [[], [[]], [[], []], { coords: [] }, { coords: [], offsets: new Uint32Array() }]) {
      const result = stroke(lines, { width, overlap, dash: [1, 1], attributes: ['distances'] });
      assert.deepEqual([result.positions.length, result.indices.length, result.distances.length], [0, 0, 0]);
      assert.equal(stroke(lines, { width, overlap }).indices.length, 0);
      assert.equal(offset(lines, 1).coords.length, 0);
    }
  }
});

test('ranges give each input its own triangles', () => {
  for (const overlap of ['allow', 'once-per-line']) {
    const result = stroke([[], line, [[5, 5]], points('0,0 3,0')], { width, overlap });
    const areas = [0, 1, 2, 3].map((index) =>
      summedArea(result, result.ranges[index], result.ranges[index + 1]),
    );
    assertClose(areas, [0, 40, 0, 6], 1e-5);
  }
});

test('`out` changes nothing but where the result is stored', () => {
  const long = track(20_000);
  const styles = [{}, { join: 'round', closed: true }, { precision: 'float64' }, { attributes: ['normals'] }];
  let out = stroke(line, { width });
  for (const style of [...styles, { overlap: 'once', width: 0.01 }, {}]) {
    for (const lines of [long, line, [], long]) {
      out = stroke(lines, { width, ...style, out });
      assert.deepEqual(out, stroke(lines, { width, ...style }));
    }
  }
  const again = stroke(long, { width: 3, out });
  assert.ok(again.positions.buffer === out.positions.buffer && again.indices.buffer === out.indices.buffer);
});

test('a very large new result is the one that `out` gets, and does not pass whole through the heap', () => {
  const count = 600_000;
  const { coords } = flatten([track(count)]);
  const lines = { coords, offsets: Uint32Array.of(0, 5, count) };
  const colors = new Uint8Array(4 * count).map((_, at) => at % 251);
  const heapBefore = memoryUsage().heapBytes;
  for (const style of [{}, { colors, attributes: ['distances'], precision: 'float64' }]) {
    const fresh = stroke(lines, { width, ...style });
    const reused = stroke(lines, { width, ...style, out: stroke(line, { width }) });
    assert.deepEqual(fresh, reused);
    for (const array of [fresh.positions, fresh.indices, fresh.ranges])
      assert.equal(array.buffer.byteLength, array.byteLength);
  }
  assert.ok(memoryUsage().heapBytes - heapBefore < 2 * coords.byteLength);
});

test('`out` may have been transferred away', () => {
  const out = stroke(line, { width });
  structuredClone(out, { transfer: [out.positions.buffer] });
  assert.deepEqual(stroke(line, { width, out }), stroke(line, { width }));
});

test('bad input is named, and leaves nothing behind', () => {
  const { liveBytes } = memoryUsage();
  const badLines = [
    [[line, line, [...line, [1, NaN]]], /^stroke: lines\[2\]\[3\] is NaN$/],
    [[[0, 0], { x: Infinity, y: 0 }], /lines\[1\] is Infinity/],
    [points('0,0,1 1,1,NaN'), /lines\[1\] is NaN/],
    [
      [
        [0, 0],
        ['1', 2],
      ],
      /lines\[1\] is "1", not a number/,
    ],
    [[[0, 0], [1]], /lines\[1\] is an array; expected \[x, y\]/],
    [[line, null], /lines\[1\] is null/],
    [[0, 0, 1, 1], /lines\[0\] is 0; expected \[x, y\]/],
    [null, /lines is null/],
    [{ coords: Float64Array.of(0, 0, 1, NaN, 2, 2) }, /lines\.coords\[3\] is NaN/],
    [{ coords: [0, 0, NaN], stride: 3 }, /lines\.coords\[2\] is NaN/],
    [{ coords: [0, 0, 1e31, 0] }, /lines\.coords\[2\] is beyond 1e30/],
    [{ coords: [0, 0, 1] }, /lines\.coords has 3 items/],
    [{ coords: [0, 0], stride: 4 }, /lines\.stride is 4/],
    [{ coords: [0, 0], offsets: Uint32Array.of(0, 2) }, /lines\.offsets\[1\] is past the last point/],
    [{ coords: [0, 0], offsets: Int32Array.of(-1, 1) }, /lines\.offsets\[0\] is -1/],
  ];
  for (const [lines, message] of badLines)
    assertFails(() => stroke(lines, { width }), 'invalid-input', message);
  const badOptions = [
    [{ width: undefined }, /width is undefined/],
    [{ width: -1 }, /width is negative/],
    [{ width: [1, NaN, 1] }, /width\[1\] is NaN/],
    [{ width: [] }, /width has 0 items; expected 3/],
    [{ colors: new Uint8Array(4) }, /colors has 4 items; expected 12/],
    [{ join: 'mitre' }, /join is "mitre"; expected one of miter, bevel, round/],
    [{ overlap: true }, /overlap is true/],
    [{ precision: 64 }, /precision is 64/],
    [{ miterLimit: 0.5 }, /miterLimit must be at least 1/],
    [{ tolerance: 0 }, /tolerance must be more than 0/],
    [{ closed: 1 }, /closed is 1/],
    [{ dash: [1, -1] }, /dash\[1\] is negative/],
    [{ dash: 4 }, /dash is 4/],
    [{ dashOffset: NaN }, /dashOffset is NaN/],
    [{ attributes: ['uv'] }, /attributes\[0\] is "uv"/],
    [{ attributes: ['normals'], overlap: 'once' }, /'normals' only with overlap 'allow'/],
    [{ out: 3 }, /out is 3/],
  ];
  for (const [options, message] of badOptions)
    assertFails(() => stroke(line, { width, ...options }), 'invalid-input', message);
  assertFails(() => stroke(line), 'invalid-input', /options is undefined/);
  assertFails(() => offset(line, NaN), 'invalid-input', /^offset: distance is NaN$/);
  assertClose(summedArea(stroke(line, { width })), 40, 1e-5);
  assert.equal(memoryUsage().liveBytes, liveBytes);
});

test('oversized output is refused before any of it is made', () => {
  const { heapBytes } = memoryUsage();
  for (const overlap of overlaps) {
    for (const options of [
      { dash: [1e-11] },
      { dash: [5e-324] },
      { cap: 'round', tolerance: 1e-20 },
      { join: 'round', tolerance: 1e-20 },
    ]) {
      assertFails(
        () => stroke(line, { width, overlap, ...options }),
        'limit-exceeded',
        /100 million vertices/,
      );
    }
  }
  assertFails(() => stroke({ coords: { length: 2e8 } }, { width }), 'limit-exceeded', /lines\.coords/);
  assert.equal(memoryUsage().heapBytes, heapBytes);
  assertClose(summedArea(stroke(line, { width, tolerance: 1e-20 })), 40, 1e-5);
});
