import { invalid, show } from '../runtime/errors.js';
import { withKernel } from '../runtime/kernel.js';
import { type RecordingKernel, recordingKernel } from './init.js';

/** One thing that a kernel did. */
export interface Step {
  /** Such as 'recipe.box.slab'. */
  name: string;
  /** The numbers it reported. A vector takes two or three, a box six, and a truth is 0 or 1. */
  values: number[];
  /** The C++ file, from the repository's root. */
  file: string;
  /** The line that reported the step; the lines just above it took the step. */
  line: number;
  /** The last line of each marked branch of that file that was taken since its previous step. */
  branches: number[];
}

export interface Trace<T> {
  result: T;
  steps: Step[];
  /** How many steps came after the trace was full, at 100,000 steps or 1,000,000 values. */
  dropped: number;
}

export interface StepCounts<T> {
  result: T;
  /** How often each step was taken, by name. */
  counts: Record<string, number>;
  /** As in a `Trace`; these are not counted. */
  dropped: number;
}

/** The name of a mark that only says "this branch was taken". It is no step of its own. */
const branchMark = 'branch';

const literals = new Map<number, string>();
let depth = 0;

function literalAt(kernel: RecordingKernel, address: number): string {
  let text = literals.get(address);
  if (text === undefined) {
    // A compiler cache makes file names relative to the build folder.
    text = kernel.functions.literalAt(address).replace(/^(\.\.\/)+/, '');
    literals.set(address, text);
  }
  return text;
}

function runRecorded<T>(call: string, work: () => T) {
  const kernel = recordingKernel(call);
  if (typeof work !== 'function') invalid(call, `work is ${show(work)}; expected a function`);
  const { functions } = kernel;
  if (depth++ === 0) functions.startRecording();
  const first = functions.recordedSteps();
  const droppedBefore = functions.droppedSteps();
  try {
    const result = withKernel(kernel, work);
    if (result instanceof Promise)
      invalid(call, 'work returned a promise; only synchronous calls are recorded');
    return {
      kernel,
      result,
      // A copy, since reading a name may grow the heap.
      records: functions.stepsView().slice(first * functions.stepLayout.length),
      dropped: functions.droppedSteps() - droppedBefore,
    };
  } finally {
    if (--depth === 0) functions.stopRecording();
  }
}

/**
 * Runs `work` with every raystroke call in it on the recording module, and returns the steps that they took.
 * An object stays on the module it was made on: make a Mesh inside one `record` to trace its queries in another.
 */
export function record<T>(work: () => T): Trace<T> {
  const { kernel, result, records, dropped } = runRecorded('record', work);
  const steps: Step[] = [];
  const layout = kernel.functions.stepLayout;
  const values = kernel.functions.valuesView().slice();
  const taken = new Map<string, number[]>();
  for (let at = 0; at < records.length; at += layout.length) {
    const name = literalAt(kernel, records[at + layout.name]);
    const file = literalAt(kernel, records[at + layout.file]);
    const line = records[at + layout.line];
    const branches = taken.get(file) ?? [];
    if (name === branchMark) {
      taken.set(file, [...new Set([...branches, line])]);
      continue;
    }
    taken.delete(file);
    const first = records[at + layout.firstValue];
    const reported = values.subarray(first, first + records[at + layout.valueCount]);
    steps.push({ name, values: Array.from(reported), file, line, branches });
  }
  return { result, steps, dropped };
}

/** As `record`, but only counts the steps, which is cheap enough to do for every pixel of a picture. */
export function countSteps<T>(work: () => T): StepCounts<T> {
  const { kernel, result, records, dropped } = runRecorded('countSteps', work);
  const counts: Record<string, number> = {};
  const layout = kernel.functions.stepLayout;
  for (let at = 0; at < records.length; at += layout.length) {
    const name = literalAt(kernel, records[at + layout.name]);
    if (name !== branchMark) counts[name] = (counts[name] ?? 0) + 1;
  }
  return { result, counts, dropped };
}
