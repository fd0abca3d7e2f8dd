// Arguments that are legal JavaScript but unusual: getters, detached arrays, shared buffers and slips of the pen.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buffer, Mesh, memoryUsage, offset, stroke, sweep, toRings, triangulate } from 'raystroke';
import { Quaternion } from 'three';
import { assertFails } from '../../support/assertions.js';
import { calls } from './calls.js';

const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;

/** A deep copy of `value` that calls `onRead` at every read of a property. */
function watched(value, onRead) {
  if (!isPlain(value)) return value;
  const copy = Array.isArray(value) ? [] : {};
  for (const [key, item] of Object.entries(value)) {
    const inner = watched(item, onRead);
    const get = () => {
      onRead();
      return inner;
    };
    Object.defineProperty(copy, key, { enumerable: true, get });
  }
  return copy;
}

const other = new Mesh([100, 100, 100, 101, 100, 100, 100, 101, 100]);

function callThePackage() {
  other.raycast({ origin: [7, 8, 9], direction: [3, 2, 1], near: 5, far: 6 });
  sweep({ vertices: [[50, 60, 70]] }, [1, 2, 3], { center: [9, 9, 9], radius: 1 }, [4, 5, 6]);
  offset({ coords: [5, 5, 6, 7] }, 1);
  assert.throws(() => offset({ coords: [5, 5, 6, 7], offsets: [9, 0] }, 1));
}

for (const [name, [call, parameters]] of Object.entries(calls)) {
  test(`${name} gives the same answer when its arguments' getters call the package`, () => {
    const expected = structuredClone(call(...parameters));
    assert.deepEqual(structuredClone(call(...watched(parameters, callThePackage))), expected);
  });

  test(`${name} passes on the error of any getter, and leaks nothing`, () => {
    const own = new RangeError('the getter');
    let reads = 0;
    const counted = watched({ parameters }, () => reads++).parameters;
    call(...counted);
    const { liveBytes } = memoryUsage();
    for (let failing = 1; failing < reads - 1; failing++) {
      let read = 0;
      const failOnce = () => {
        if (read++ === failing) throw own;
      };
      assert.throws(
        () => call(...watched(parameters, failOnce)),
        (error) => error === own,
      );
    }
    assert.ok(memoryUsage().liveBytes < liveBytes + 256);
  });
}

test('a getter that grows the heap loses no input', () => {
  const ballast = [];
  for (const lines of [
    [
      [0, 0],
      [9, 0],
      [9, 9],
    ],
    { coords: [0, 0, 9, 0, 9, 9], offsets: [0, 3] },
  ]) {
    const expected = stroke(lines, { width: 1 });
    for (let growing = 0; growing < 12; growing += 3) {
      let read = 0;
      const growOnce = () => {
        if (read++ !== growing) return;
        const { heapBytes } = memoryUsage();
        while (memoryUsage().heapBytes === heapBytes) ballast.push(new Mesh(new Float64Array(90_000)));
      };
      assert.deepEqual(stroke(watched(lines, growOnce), { width: 1 }), expected);
    }
  }
  for (const mesh of ballast) mesh.dispose();
});

test('a getter that disposes of the object gives the disposed error', () => {
  const mesh = new Mesh([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const ray = watched({ origin: [0, 0, 1], direction: [0, 0, -1] }, () => mesh.dispose());
  assertFails(() => mesh.raycast(ray), 'disposed', /raycast/);
});

/** Each copy of `value` in which one list of numbers is a detached array. */
function* withOneDetached(value) {
  if (ArrayBuffer.isView(value) || (Array.isArray(value) && typeof value[0] === 'number')) {
    const array = new (ArrayBuffer.isView(value) ? value.constructor : Float64Array)(value);
    structuredClone(array.buffer, { transfer: [array.buffer] });
    yield array;
  } else if (isPlain(value)) {
    for (const [key, item] of Object.entries(value)) {
      for (const changed of withOneDetached(item))
        yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: changed });
    }
  }
}

test('a detached array is invalid input, wherever it stands', () => {
  let tried = 0;
  for (const [name, [call, parameters]] of Object.entries(calls)) {
    for (const { parameters: changed } of withOneDetached({ parameters: { ...parameters } })) {
      assert.throws(
        () => call(...Object.values(changed)),
        { name: 'RaystrokeError', code: 'invalid-input' },
        name,
      );
      tried++;
    }
  }
  assert.ok(tried > 100);
});

test("`out` is written only within its views, unless the buffer is the kernel's", () => {
  const long = Array.from({ length: 40 }, (_, at) => [at, at % 2]);
  const expected = stroke(long, { width: 0.1 });
  for (const room of [4, 600]) {
    const floats = new Float32Array(2000).fill(7);
    const integers = new Uint32Array(2000).fill(7);
    const out = { positions: floats.subarray(0, room), indices: integers.subarray(8, 8 + room) };
    const result = stroke(long, { width: 0.1, out });
    assert.deepEqual(result, expected);
    assert.equal(result.indices.buffer === integers.buffer, room === 600);
    const outside = [...floats.subarray(room), ...integers.subarray(0, 8), ...integers.subarray(8 + room)];
    assert.ok(outside.every((item) => item === 7));
  }
  const short = stroke(long.slice(0, 2), { width: 0.1, out: stroke(long, { width: 0.1 }) });
  assert.equal(stroke(long, { width: 0.1, out: short }).positions.buffer, short.positions.buffer);
});

test('an unknown option draws one warning, which names it and the likely option', (context) => {
  const warn = context.mock.method(console, 'warn', () => {});
  const line = { coords: [0, 0, 9, 0] };
  const likely = {
    lineCap: 'cap',
    colour: 'colors',
    weight: 'width',
    'stroke-dasharray': 'dash',
    mitreLimit: 'miterLimit',
  };
  for (const [name, meant] of Object.entries(likely)) {
    warn.mock.resetCalls();
    for (let again = 0; again < 2; again++)
      assert.deepEqual(stroke(line, { width: 2, [name]: 1 }), stroke(line, { width: 2 }));
    assert.deepEqual(
      warn.mock.calls.map((call) => call.arguments[0]),
      [`raystroke: stroke ignores the option "${name}"; did you mean "${meant}"?`],
    );
  }
  warn.mock.resetCalls();
  buffer(line, 1, { banana: 1 });
  assert.match(warn.mock.calls[0].arguments[0], /"banana"; it knows join, cap/);
  warn.mock.resetCalls();
  for (const [call, parameters] of Object.values(calls)) call(...parameters);
  assert.deepEqual(warn.mock.calls, []);
});

test('a three.js Quaternion is a rotation', () => {
  const box = (rotation) => ({ center: [0, 0, 0], halfExtents: [2, 1, 1], rotation });
  const wall = { min: [11, -9, -9], max: [12, 9, 9] };
  assert.ok(Math.abs(sweep(box(new Quaternion(0, 0, 1, 1)), [20, 0, 0], wall).time - 0.5) < 1e-9);
});

test('polygons with a stride of 3 are read as lines are', () => {
  const offsets = { ringOffsets: Uint32Array.of(0, 4), polygonOffsets: Uint32Array.of(0, 1) };
  const flat = { coords: [0, 0, 9, 0, 9, 9, 0, 9], ...offsets };
  const raised = { coords: [0, 0, 5, 9, 0, 6, 9, 9, 7, 0, 9, 8], stride: 3, ...offsets };
  assert.deepEqual(buffer(raised, 1), buffer(flat, 1));
  assert.deepEqual(buffer(raised, -1), buffer(flat, -1));
  assert.deepEqual(triangulate(raised), triangulate(flat));
  assert.deepEqual(toRings(raised), toRings(flat));
});
