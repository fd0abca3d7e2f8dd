import { timed } from '../../../shell/timing.js';
import type { Result } from '../races.js';

export interface Contest<Ours, Theirs = Ours> {
  ours(): Ours;
  peer(): Theirs;
  /** Where the peer can be called in two ways, the faster counts. */
  peerAnotherWay?(): Theirs;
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
export function judge<Ours, Theirs>({ ours, peer, peerAnotherWay, agree }: Contest<Ours, Theirs>): Result {
  const agreement = agree(ours(), peer());
  const runners = [ours, peer, ...(peerAnotherWay ? [peerAnotherWay] : [])];
  const times = Array.from({ length: rounds }, () => runners.map(timeOf));
  const [mine, ...theirs] = runners.map((_, at) => median(times.map((round) => round[at])));
  return { ours: mine, peer: Math.min(...theirs), agreement };
}
