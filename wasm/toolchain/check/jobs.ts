import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { labelled } from '../shell.js';

export type Jobs = Record<string, () => Promise<void>>;

/** Runs every job, in order and side by side, whichever fail. Then it lists them, and throws if any did. */
export async function runJobs(jobs: Jobs): Promise<void> {
  // Most jobs have parallel stretches of their own, so a second job only has to fill their gaps.
  const limit = pLimit(Math.min(availableParallelism(), 2));
  const run = async (name: string) => {
    const start = performance.now();
    const fault = await labelled(name, jobs[name]).catch((error: Error) => error.message);
    return { name, fault, seconds: Math.round((performance.now() - start) / 1000) };
  };
  const outcomes = await Promise.all(Object.keys(jobs).map((name) => limit(run, name)));

  console.log();
  for (const { name, fault, seconds } of outcomes) {
    const verdict = fault === undefined ? 'passed' : `FAILED  ${fault}`;
    console.log(`${name.padEnd(14)}${String(seconds).padStart(5)} s  ${verdict}`);
  }
  const failed = outcomes.filter(({ fault }) => fault !== undefined).map(({ name }) => name);
  if (failed.length > 0) throw new Error(`Failed: ${failed.join(', ')}`);
}
