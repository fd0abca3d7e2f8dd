import { readString, view } from '../runtime/boundary.js';
import { invalid, show } from '../runtime/errors.js';
import { activate } from '../runtime/kernel.js';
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

/** Name, file, line, first value and value count, as in wasm/bindings/explain/recorder.cpp. */
const wordsPerStep = 5;
const literals = new Map<number, string>();
let depth = 0;

function literalAt(kernel: RecordingKernel, address: number): string {
  let text = literals.get(address);
  if (text === undefined) {
    // A compiler cache makes file names relative to the build folder.
    text = readString(kernel, address).replace(/^(\.\.\/)+/, '');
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
  const previous = activate(kernel);
  try {
    const result = work();
    if (result instanceof Promise)
      invalid(call, 'work returned a promise; only synchronous calls are recorded');
    const all = view(kernel, Uint32Array, functions.stepsAddress(), functions.recordedSteps() * wordsPerStep);
    return {
      kernel,
      result,
      words: all.subarray(first * wordsPerStep),
      dropped: functions.droppedSteps() - droppedBefore,
    };
  } finally {
    activate(previous);
    if (--depth === 0) functions.stopRecording();
  }
}

/**
 * Runs `work` with every raystroke call in it on the recording module, and returns the steps that they took.
 * An object stays on the module it was made on: make a Mesh inside one `record` to trace its queries in another.
 */
export function record<T>(work: () => T): Trace<T> {
  const { kernel, result, words, dropped } = runRecorded('record', work);
  const steps: Step[] = [];
  const values = kernel.functions.valuesAddress();
  for (let at = 0; at < words.length; at += wordsPerStep) {
    steps.push({
      name: literalAt(kernel, words[at]),
      values: Array.from(view(kernel, Float64Array, values + 8 * words[at + 3], words[at + 4])),
      file: literalAt(kernel, words[at + 1]),
      line: words[at + 2],
    });
  }
  return { result, steps, dropped };
}

/** As `record`, but only counts the steps, which is cheap enough to do for every pixel of a picture. */
export function countSteps<T>(work: () => T): StepCounts<T> {
  const { kernel, result, words, dropped } = runRecorded('countSteps', work);
  const counts: Record<string, number> = {};
  for (let at = 0; at < words.length; at += wordsPerStep) {
    const name = literalAt(kernel, words[at]);
    counts[name] = (counts[name] ?? 0) + 1;
  }
  return { result, counts, dropped };
}
