import { check, scratchOf } from '../runtime/boundary.js';
import type { Kernel } from '../runtime/kernel.js';

export interface Sight {
  /** 'unknown': nothing blocks the line, but it passes over a hole or past the edge of the data. */
  status: 'visible' | 'blocked' | 'unknown';
  /** Where a blocked line first goes under the ground. */
  blockedAt?: number[];
}

/** @internal What `answerSight` left. */
export function readSight(kernel: Kernel, call: string, status: number): Sight {
  if (check(kernel, call, status) !== 1) return { status: status === 0 ? 'visible' : 'unknown' };
  const scratch = scratchOf(kernel);
  return { status: 'blocked', blockedAt: [scratch[0], scratch[1], scratch[2]] };
}
