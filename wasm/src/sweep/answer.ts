// Unpacks the `Record` of wasm/bindings/sweep.cpp. A bound function's status is the length of its answer.

import { type Crossing, check, scratchOf } from '../runtime/boundary.js';
import type { Kernel } from '../runtime/kernel.js';
import type { Request } from './request.js';
import type { Slide, SweepHit } from './types.js';

const recordLength = 11;

function numbersOf(kernel: Kernel, call: string, status: number, crossing?: Crossing): Float64Array {
  check(kernel, call, status);
  const scratch = scratchOf(kernel);
  return crossing && status > scratch.length ? crossing.peek(0, Float64Array) : scratch;
}

/** Adding 0 turns -0 into 0, which strict comparisons tell apart. */
function vectorAt(numbers: Float64Array, at: number, dimensions: number): number[] {
  const x = numbers[at] + 0;
  const y = numbers[at + 1] + 0;
  return dimensions === 2 ? [x, y] : [x, y, numbers[at + 2] + 0];
}

function hitAt(numbers: Float64Array, at: number, dimensions: number): SweepHit {
  // At its full length, because a first push reserves room for 17.
  const contacts = new Array<number[]>(numbers[at + 4] | 0);
  for (let index = 0; index < contacts.length; index++) {
    contacts[index] = vectorAt(numbers, at + recordLength + 3 * index, dimensions);
  }
  const hit: SweepHit = {
    status: numbers[at] ? 'overlap' : 'hit',
    time: numbers[at + 1],
    normal: vectorAt(numbers, at + 5, dimensions),
    point: vectorAt(numbers, at + 8, dimensions),
    contacts,
    depth: numbers[at + 2],
  };
  if (numbers[at + 3] >= 0) hit.index = numbers[at + 3];
  return hit;
}

type Asked = Pick<Request, 'call' | 'dimensions' | 'crossing'>;

export function readHit(kernel: Kernel, { call, dimensions, crossing }: Asked, status: number) {
  return status === 0 ? null : hitAt(numbersOf(kernel, call, status, crossing), 0, dimensions);
}

export function readSlide(kernel: Kernel, { call, dimensions, crossing }: Asked, status: number): Slide {
  const numbers = numbersOf(kernel, call, status, crossing);
  const hits = [];
  for (let at = 3; at < status; at += recordLength + 3 * numbers[at + 4]) {
    hits.push(hitAt(numbers, at, dimensions));
  }
  return { displacement: vectorAt(numbers, 0, dimensions), hits };
}
