// Unpacks the `Record` of wasm/bindings/sweep.cpp.

import { check, scratchOf } from '../runtime/boundary.js';
import type { Kernel } from '../runtime/kernel.js';
import type { Request } from './request.js';
import type { SweepHit } from './types.js';

const recordLength = 11;

/** Reads a bound function's answer from start to end. Its status is the answer's length. */
export class Answer {
  readonly #numbers: Float64Array;
  readonly #length: number;
  readonly #planar: boolean;
  #at = 0;

  constructor(kernel: Kernel, { call, crossing, dimensions }: Request, status: number) {
    this.#length = check(kernel, call, status);
    const scratch = scratchOf(kernel);
    this.#numbers = crossing && status > scratch.length ? crossing.peek(0, Float64Array) : scratch;
    this.#planar = dimensions === 2;
  }

  nextVector(): number[] {
    this.#at += 3;
    return this.#vectorAt(this.#at - 3);
  }

  nextHit(): SweepHit | null {
    const numbers = this.#numbers;
    const at = this.#at;
    if (at === this.#length) return null;
    this.#at += recordLength;
    const contacts = [];
    for (let left = numbers[at + 4]; left > 0; left--) contacts.push(this.nextVector());
    const hit: SweepHit = {
      status: numbers[at] ? 'overlap' : 'hit',
      time: numbers[at + 1],
      normal: this.#vectorAt(at + 5),
      point: this.#vectorAt(at + 8),
      contacts,
      depth: numbers[at + 2],
    };
    if (numbers[at + 3] >= 0) hit.index = numbers[at + 3];
    return hit;
  }

  /** Adding 0 turns -0 into 0, which strict comparisons tell apart. */
  #vectorAt(at: number): number[] {
    const numbers = this.#numbers;
    const x = numbers[at] + 0;
    const y = numbers[at + 1] + 0;
    return this.#planar ? [x, y] : [x, y, numbers[at + 2] + 0];
  }
}
