import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { memoryUsage } from 'raystroke';
import { clampedSlabs, countSteps, init, mollerTrumbore, record, segmentCapsules } from 'raystroke/explain';
import { assertFails } from '../../support/assertions.js';

const slabs = () => clampedSlabs({ origin: [-3, 0], direction: [2, 0] }, { min: [-1, -1], max: [1, 1] });

test('a call before init says which init, and a failed init can be tried again', async () => {
  assertFails(() => record(slabs), 'not-initialized', /record: await init\(\) from 'raystroke\/explain'/);
  assertFails(slabs, 'not-initialized', /clampedSlabs: await init/);
  await assert.rejects(init({ wasm: new Uint8Array(9) }), { name: 'RaystrokeError' });
  await Promise.all([init(), init()]);
});

test('a step has its name, its values and the line that reported it', () => {
  const { result, steps, dropped } = record(slabs);
  assert.deepEqual([result, dropped], [true, 0]);
  assert.deepEqual(
    steps.map(({ name, values }) => [name, ...values]),
    [
      ['recipe.box.slab', 0, 1, 2],
      ['recipe.box.clamp', 0, 1, 2, 1, 2],
      ['recipe.box.parallel', 1, 1],
    ],
  );
  for (const { name, file, line } of steps) {
    const source = readFileSync(new URL(`../../../${file}`, import.meta.url), 'utf8').split('\n');
    assert.ok(source[line - 1].includes(`RAYSTROKE_OBSERVE("${name}"`));
  }
});

test('countSteps counts by name', () => {
  assert.deepEqual(
    countSteps(() => [slabs(), slabs()]),
    {
      result: [true, true],
      counts: { 'recipe.box.slab': 2, 'recipe.box.clamp': 2, 'recipe.box.parallel': 2 },
      dropped: 0,
    },
  );
});

test('an inner recording sees its own steps, and the outer one sees all', () => {
  const outer = record(() => [slabs(), record(slabs), slabs()]);
  assert.deepEqual([outer.result[1].steps.length, outer.steps.length], [3, 9]);
});

test('the recording module is active only inside, even after a throw', () => {
  assert.ok(record(memoryUsage).result.heapBytes > 0);
  assertFails(() => record(() => [slabs(), mollerTrumbore()]), 'invalid-input', /mollerTrumbore/);
  assertFails(memoryUsage, 'not-initialized', /memoryUsage/);
  assert.equal(record(slabs).steps.length, 3);
});

test('work must be a synchronous function', () => {
  assertFails(() => record(7), 'invalid-input', /work is 7/);
  assertFails(() => record(async () => slabs()), 'invalid-input', /only synchronous/);
});

test('a full trace keeps its first steps whole, counts the rest, and holds no memory', () => {
  const before = record(memoryUsage).result.liveBytes;
  const points = Array.from({ length: 60_001 }, (_, x) => [x, 0]);
  const { result, steps, dropped } = record(() => segmentCapsules(points, { width: 1 }));
  assert.deepEqual([result.indices.length, steps.length, dropped], [60_000 * 54, 100_000, 20_000]);
  assert.deepEqual(steps.at(-1).values.slice(0, 3), [49_999, 49_999, 0]);
  assert.equal(record(memoryUsage).result.liveBytes, before);
  assert.equal(record(slabs).dropped, 0);
});

test('a step tells which marked branches were taken on the way to it, and they are no steps', () => {
  const cross = () => clampedSlabs({ origin: [3, -3], direction: [-1, 1] }, { min: [-1, -1], max: [1, 1] });
  const { steps } = record(cross);
  assert.deepEqual(
    steps.map(({ branches }) => branches.length),
    [1, 0, 0, 0],
  );
  const source = readFileSync(new URL(`../../../${steps[0].file}`, import.meta.url), 'utf8').split('\n');
  assert.match(source[steps[0].branches[0] - 2], /std::swap/);
  assert.deepEqual(countSteps(cross).counts, { 'recipe.box.slab': 2, 'recipe.box.clamp': 2 });
});
