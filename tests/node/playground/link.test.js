import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { RaystrokeError } from 'raystroke';
import { importPlayground } from './modules.js';

const { pageOf, readLink, readSnapshot, writeLink } = await importPlayground('figure/link');
const { choice, path, point, slider, toggle } = await importPlayground('figure/inputs');

const inputs = {
  eye: point([0, 0, 1], { label: 'Eye', min: [-5, -5, 0], max: [5, 5, 9] }),
  line: path(
    [
      [0, 0],
      [1, 1],
    ],
    { label: 'Line', count: [2, 4] },
  ),
  width: slider(1, { label: 'Width', min: 0.5, max: 4 }),
  level: slider(2, { label: 'Level', min: 0, max: 6, step: 1 }),
  join: choice('miter', { label: 'Join', options: { miter: 'Miter', round: 'Round' } }),
  wires: toggle(false, { label: 'Wires' }),
};
const home = { center: [0, 0, 0], zoom: 1, yaw: 30, pitch: 25 };
const restore = (hash) => {
  const shared = readLink(hash);
  return shared && readSnapshot(shared.state, inputs, home);
};
const linkTo = (state) =>
  `#/page?v=1&figure=demo&state=${Buffer.from(JSON.stringify(state)).toString('base64url')}`;
const seeded = { seed: 8, numRuns: 2000 };

const number = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const plain = { noNullPrototype: true };
const snapshots = fc.record(
  {
    inputs: fc.record(
      {
        eye: fc.tuple(number(-5, 5), number(-5, 5), number(0, 9)),
        line: fc.array(fc.tuple(number(-1e9, 1e9), number(-1e9, 1e9)), { minLength: 2, maxLength: 4 }),
        width: number(0.5, 4),
        level: fc.integer({ min: 0, max: 6 }),
        join: fc.constantFrom('miter', 'round'),
        wires: fc.boolean(),
      },
      plain,
    ),
    camera: fc.record(
      {
        center: fc.tuple(number(-9, 9), number(-9, 9), number(-9, 9)),
        zoom: number(0.1, 1e6),
        yaw: number(-360, 360),
        pitch: number(-89, 89),
      },
      plain,
    ),
    step: fc.option(fc.nat(999)),
  },
  plain,
);

test('a link gives back exactly what was shared', () => {
  fc.assert(
    fc.property(snapshots, (snapshot) =>
      assert.deepEqual(restore(writeLink('page', 'demo', snapshot)), snapshot),
    ),
    seeded,
  );
});

test('a stored version 1 link still reads, and what it leaves out keeps its default', () => {
  const stored = '#/strokes?v=1&figure=demo&state=eyJpbnB1dHMiOnsid2lkdGgiOjIuNX0sInN0ZXAiOjN9';
  assert.equal(pageOf(stored), 'strokes');
  assert.deepEqual(restore(stored), {
    inputs: {
      eye: [0, 0, 1],
      line: [
        [0, 0],
        [1, 1],
      ],
      width: 2.5,
      level: 2,
      join: 'miter',
      wires: false,
    },
    camera: home,
    step: 3,
  });
});

test('a plain address names its page and no figure', () => {
  assert.deepEqual(['', '#', '#/', '#/?x=1', '#/map', '#/map/'].map(pageOf), [
    'home',
    'home',
    'home',
    'home',
    'map',
    'map',
  ]);
  assert.equal(readLink('#/map?utm_source=mail'), null);
});

test('a bad link names its fault', () => {
  const faults = [
    [linkTo({}).replace('v=1', 'v=2'), /version 1 only/],
    ['#/page?v=1&state=e30', /names no figure/],
    [linkTo({ step: 1 }).slice(0, -3), /damaged or cut short/],
    [linkTo({}) + 'A'.repeat(70_000), /longer than 65536/],
    [linkTo([]), /the state is not an object/],
    [linkTo(JSON.parse('{"inputs":{"__proto__":{}}}')), /unknown field "__proto__"/],
    [linkTo({ inputs: { eye: [0, 0] } }), /eye is not a list of 3/],
    [linkTo({ inputs: { eye: [0, 0, -1] } }), /eye\[2\] is not a number from 0 to 9/],
    [linkTo({ inputs: { line: Array(5).fill([0, 0]) } }), /line is not a list of 2 to 4/],
    [
      linkTo({
        inputs: {
          line: [
            [0, 0],
            [1, '1'],
          ],
        },
      }),
      /line\[1\]\[1\] is not a number/,
    ],
    [linkTo({ inputs: { level: 1.5 } }), /level is not a whole number/],
    [linkTo({ inputs: { join: 'constructor' } }), /join is not one of miter, round/],
    [linkTo({ inputs: { wires: 1 } }), /wires is not true or false/],
    [linkTo({ camera: { zoom: 0 } }), /camera.zoom/],
    [linkTo({ step: -1 }), /step is not a number/],
    [undefined, /not text/],
  ];
  for (const [hash, message] of faults) {
    assert.throws(
      () => restore(hash),
      (error) => error instanceof RaystrokeError && message.test(error.message),
      String(message),
    );
  }
});

test('any text either restores a state that is valid, or throws a RaystrokeError', () => {
  const damaged = fc
    .tuple(snapshots, fc.nat(400), fc.string({ maxLength: 2 }))
    .map(([snapshot, at, text]) => {
      const link = writeLink('page', 'demo', snapshot);
      return link.slice(0, at) + text + link.slice(at + text.length);
    });
  const fields = (names) =>
    fc.dictionary(fc.constantFrom(...Object.keys(names)), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 });
  const misfilled = fc.record({ inputs: fields(inputs), camera: fields(home) }).map(linkTo);
  const anything = fc.oneof(fc.string({ unit: 'binary' }), fc.jsonValue().map(linkTo), damaged, misfilled);
  const property = fc.property(anything, (hash) => {
    let snapshot;
    try {
      snapshot = restore(hash);
    } catch (error) {
      return error instanceof RaystrokeError;
    }
    return (
      !snapshot ||
      (snapshot.inputs.line.flat().every(Number.isFinite) &&
        snapshot.camera.zoom > 0 &&
        snapshot.inputs.width <= 4)
    );
  });
  fc.assert(property, { ...seeded, numRuns: 5000 });
});
