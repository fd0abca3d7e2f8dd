import { timed } from '../../../shell/timing.js';
import type { Result } from '../races.js';

export interface Contest<Ours, Theirs = Ours> {
  ours(): Ours;
  peer(): Theirs;
  /** Says what agreed, or throws. */
  agree(ours: Ours, theirs: Theirs): string;
}

const rounds = 5;
/** Browsers blur their clocks, so a short job is repeated for at least this many milliseconds. */
const shortestRound = 40;

function timeOf(work: () => unknown): number {
  let [total, calls] = [0, 0];
  for (; total < shortestRound; calls++) total += timed(work).milliseconds;
  return total / calls;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Checks the answers, which also warms both sides up, then times the two in turn. */
export function judge<Ours, Theirs>({ ours, peer, agree }: Contest<Ours, Theirs>): Result {
  const agreement = agree(ours(), peer());
  const times = Array.from({ length: rounds }, () => [timeOf(ours), timeOf(peer)]);
  return {
    ours: median(times.map(([time]) => time)),
    peer: median(times.map(([, time]) => time)),
    agreement,
  };
}
