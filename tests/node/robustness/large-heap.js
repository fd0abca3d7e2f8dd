// Run by memory.test.js. Addresses past 2³¹ turn negative wherever one is taken for a signed number.

import assert from 'node:assert/strict';
import { Mesh, memoryUsage, Terrain } from 'raystroke';
import { calls } from './calls.js';

const answers = (table) =>
  structuredClone(Object.values(table).map(([call, parameters]) => call(...parameters)));
const expected = answers(calls);

const addressOf = (world) => world.handle.native().$$.ptr;

// Ever smaller grids fill the gaps that the larger ones leave.
const ballast = [];
const heights = new Float32Array(4096 * 4096);
const fill = (side) =>
  ballast.push(new Terrain({ heights: heights.subarray(0, side * side), columns: side, rows: side }));
while (memoryUsage().liveBytes < 2 ** 31) fill(4096);
for (const side of [1024, 128, 16, 2]) {
  do fill(side);
  while (addressOf(ballast.at(-1)) < 2 ** 31);
}
for (let count = 0; count < 2000; count++) fill(2);
assert.ok(addressOf(new Mesh([])) > 2 ** 31);

// A second copy of the table builds its worlds high in the heap.
assert.deepEqual(answers((await import('./calls.js?high')).calls), expected);
assert.equal(ballast[0].heightAt(1, 1), 0);
console.log('survived');
