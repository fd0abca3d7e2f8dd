import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buffer, Mesh, memoryUsage, offset, stroke, Terrain } from 'raystroke';
import { assertFails } from '../../support/assertions.js';
import { calls } from './calls.js';

test('100,000 mixed calls, a third of them failing, leave live memory flat', () => {
  const all = Object.entries(calls)
    .filter(([name]) => name !== 'geo buffer')
    .map(([, entry]) => entry);
  const round = (count) => {
    let failures = 0;
    for (let index = 0; index < count; index++) {
      const [call, parameters] = all[index % all.length];
      try {
        call(
          ...(Math.floor(index / all.length) % 3 === 0
            ? parameters.with(index % 2 === 0 ? 0 : -1, [0, 0, NaN])
            : parameters),
        );
      } catch {
        failures++;
      }
    }
    return failures;
  };
  round(1000);
  const before = memoryUsage();
  assert.ok(round(100_000) > 25_000);
  assert.ok(Math.abs(memoryUsage().liveBytes - before.liveBytes) < 256);
  assert.equal(memoryUsage().heapBytes, before.heapBytes);
});

test('input past a limit is refused before anything is allocated', () => {
  const { heapBytes } = memoryUsage();
  const lines = { coords: { length: 2e9 } };
  for (const call of [
    () => stroke(lines, { width: 1 }),
    () => buffer(lines, 1),
    () => offset(lines, 1),
    () =>
      stroke(
        [
          [0, 0],
          [1e12, 0],
        ],
        { width: 1, dash: [0.5, 0.5] },
      ),
    () => new Mesh({ length: 9e8 }),
    () => new Terrain({ heights: { length: 1e10 }, columns: 1e5, rows: 1e5 }),
  ]) {
    assertFails(call, 'limit-exceeded', /./);
  }
  assert.equal(memoryUsage().heapBytes, heapBytes);
});

const runScript = (name, ...flags) =>
  execFileSync(process.execPath, [...flags, fileURLToPath(new URL(name, import.meta.url))], {
    encoding: 'utf8',
  });

test('in a heap of 16 MB, running out is an error, and live objects go on working', () => {
  assert.match(runScript('small-heap.js', '--wasm-max-mem-pages=256'), /survived/);
});

test('every call works at addresses above 2 GB', () => {
  assert.match(runScript('large-heap.js'), /survived/);
});
