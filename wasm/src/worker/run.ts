// One call on a pool: its parts, its progress and its abort signal.

import { readBoolean } from '../runtime/checks.js';
import { invalid, RaystrokeError, show } from '../runtime/errors.js';
import { readOptions } from '../runtime/options.js';
import { buffersOf } from './channel.js';
import type { Task, WorldRecipe } from './messages.js';
import type { Job, Scheduler } from './scheduler.js';

export interface CallControl {
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** Counts rays, sweeps, lines or features where a call is split; otherwise goes from 0 of 1 to 1 of 1. */
  onProgress?: (done: number, total: number) => void;
  /** Lets a call that runs in one piece move its typed arrays to the worker instead of copying, which empties them here. */
  transfer?: boolean;
}

/** @internal How to cut a call into parts that workers can do side by side. */
export interface Split {
  total: number;
  /** The fewest items that are worth a message. */
  least: number;
  /** The parameters for items `start` up to `end`. Typed arrays in `moved` are the part's own. */
  part(start: number, end: number): { parameters: unknown[]; moved?: unknown };
  merge(results: never[]): unknown;
}

const partsPerWorker = 8;

function readControl(call: string, control: CallControl | undefined): CallControl {
  const { signal, onProgress, transfer } = readOptions(call, control, ['signal', 'onProgress', 'transfer']);
  if (signal !== undefined && !(signal instanceof AbortSignal))
    invalid(call, `signal is ${show(signal)}; expected an AbortSignal`);
  if (onProgress !== undefined && typeof onProgress !== 'function')
    invalid(call, `onProgress is ${show(onProgress)}; expected a function`);
  return { signal, onProgress, transfer: readBoolean(call, 'transfer', transfer) };
}

interface Part extends Pick<Job, 'prepare' | 'long'> {
  items: number;
}

function runParts(
  scheduler: Scheduler,
  call: string,
  parts: Part[],
  { signal, onProgress }: CallControl,
  recipe?: WorldRecipe,
): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const total = parts.reduce((sum, part) => sum + part.items, 0);
    const results: unknown[] = [];
    let done = 0;
    let settled = false;
    const settle = (action: () => void) => {
      settled = true;
      signal?.removeEventListener('abort', abort);
      action();
    };
    const fail = (error: unknown) => {
      if (settled) return;
      settle(() => reject(error));
      scheduler.cancel(jobs);
    };
    const abort = () => fail(signal?.reason);
    const report = () => {
      try {
        onProgress?.(done, total);
      } catch (error) {
        fail(error);
      }
    };
    const jobs = parts.map(({ prepare, long, items }, index): Job => {
      const finish = (result: unknown) => {
        if (settled) return;
        results[index] = result;
        done += items;
        report();
        if (done === total) settle(() => resolve(results));
      };
      return { call, prepare, long, recipe, resolve: finish, reject: fail };
    });
    signal?.addEventListener('abort', abort);
    report();
    if (!settled) scheduler.submit(jobs);
  });
}

/** @internal */
export async function run<Result>(
  scheduler: Scheduler,
  call: string,
  task: Task,
  given: CallControl | undefined,
  { split, recipe }: { split?: Split; recipe?: WorldRecipe } = {},
): Promise<Result> {
  const control = readControl(call, given);
  const step = split ? Math.max(split.least, Math.ceil(split.total / (partsPerWorker * scheduler.size))) : 0;
  const whole = async (wholeControl: CallControl) => {
    const prepare = () => ({
      task,
      transfer: wholeControl.transfer ? [...new Set(task.parameters.flatMap(buffersOf))] : [],
    });
    const [result] = await runParts(
      scheduler,
      call,
      [{ prepare, long: true, items: split?.total || 1 }],
      wholeControl,
      recipe,
    );
    return result as Result;
  };
  if (!split || step >= split.total) return whole(control);

  const parts = Array.from({ length: Math.ceil(split.total / step) }, (_, index): Part => {
    const [start, end] = [index * step, Math.min((index + 1) * step, split.total)];
    const prepare = () => {
      const { parameters, moved } = split.part(start, end);
      return { task: { ...task, parameters }, transfer: buffersOf(moved) };
    };
    return { prepare, long: !recipe, items: end - start };
  });
  try {
    return split.merge((await runParts(scheduler, call, parts, control, recipe)) as never[]) as Result;
  } catch (error) {
    // A part counts from its own start, so only the whole call can name the right index.
    if (error instanceof RaystrokeError && error.code === 'invalid-input')
      return whole({ signal: control.signal });
    throw error;
  }
}
