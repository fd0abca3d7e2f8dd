// Checks a function against the kernel: the hard cases, then seeded ones, and then the first failure is shrunk.

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { initialState, type State } from '../figure/inputs.js';
import { isInRange, simplerCases } from './shrink.js';
import { type Call, endless, kernelAnswer, type Task, type Trial, tryCase } from './task.js';

export const seededCount = 500;
const mostShrinkingCalls = 2000;

export interface Report {
  /** The hard cases that were tried. An endless loop ends the check. */
  hard: { name: string; passed: boolean }[];
  /** How many seeded cases passed before the first that failed. They wait until every hard case passes. */
  seeded?: number;
  failure?: {
    /** The name of the hard case that it began as, if it did. */
    name?: string;
    trial: Trial;
    /** How many times it was made simpler. */
    shrinks: number;
  };
}

/** The same cases on every check, so that a fault stays until it is mended. */
export function* seededCases(task: Task, count = seededCount, seed = 1): Generator<State> {
  const generator = xoroshiro128plus(seed);
  for (let made = 0; made < count; ) {
    const state = task.generate((low, high) => uniformInt(generator, low, high));
    if (!isInRange(task.inputs, state) || kernelAnswer(task, state) === undefined) continue;
    made++;
    yield state;
  }
}

/** Greedy shrinking, after Claessen and Hughes's QuickCheck: take any simpler case that fails in the same way. */
async function shrink(task: Task, first: Trial, call: Call): Promise<{ trial: Trial; shrinks: number }> {
  let calls = 0;
  async function simpler({ state, fault }: Trial): Promise<Trial | undefined> {
    const traits = task.traits(state);
    for (const other of simplerCases(task.inputs, state)) {
      if (kernelAnswer(task, other) === undefined) continue;
      if (!task.traits(other).every((trait) => traits.includes(trait))) continue;
      if (++calls > mostShrinkingCalls) return undefined;
      const trial = await tryCase(task, other, call);
      if (trial.fault?.kind === fault?.kind) return trial;
      if (trial.fault?.kind === endless) return undefined;
    }
    return undefined;
  }

  // Each try of an endless loop would take the whole time limit.
  if (first.fault?.kind === endless) return { trial: first, shrinks: 0 };
  for (let trial = first, shrinks = 0; ; shrinks++) {
    const next = await simpler(trial);
    if (!next) return { trial, shrinks };
    trial = next;
  }
}

export async function check(task: Task, call: Call): Promise<Report> {
  const hard: Report['hard'] = [];
  let first: { name: string; trial: Trial } | undefined;
  for (const { name, state } of task.cases) {
    const trial = await tryCase(task, { ...initialState(task.inputs), ...state } as State, call);
    hard.push({ name, passed: !trial.fault });
    if (trial.fault?.kind === endless) return { hard, failure: { name, trial, shrinks: 0 } };
    if (trial.fault) first ??= { name, trial };
  }
  if (first) return { hard, failure: { name: first.name, ...(await shrink(task, first.trial, call)) } };

  let seeded = 0;
  for (const state of seededCases(task)) {
    const trial = await tryCase(task, state, call);
    if (trial.fault) return { hard, seeded, failure: await shrink(task, trial, call) };
    seeded++;
  }
  return { hard, seeded };
}
