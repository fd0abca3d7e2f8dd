import type { Kernel, SpaceFunctions } from '../runtime/kernel.js';
import { vectorAt } from '../runtime/vectors.js';

export interface Sight {
  /** 'unknown': nothing blocks the line, but it passes over a hole or past the edge of the data. */
  status: 'visible' | 'blocked' | 'unknown';
  /** Where a blocked line first goes under the ground. */
  blockedAt?: number[];
}

/** @internal What `answerSight` left in the scratch block. */
export function readSight({ scratch, functions }: Kernel<SpaceFunctions>): Sight {
  const layout = functions.sightLayout;
  if (scratch[layout.blocked]) return { status: 'blocked', blockedAt: vectorAt(scratch, layout.blockedAt) };
  return { status: scratch[layout.unknown] ? 'unknown' : 'visible' };
}
