// Turns a recorded call into the steps of a figure.

import { type Step as Recorded, record } from 'raystroke/explain';
import type { Step } from '../kit.js';

/** A caption for each kind of step that a figure shows, from the step's values. */
export type Captions = Record<string, (values: number[]) => string>;

export interface Told extends Step, Pick<Recorded, 'name' | 'values'> {}

/** Records `work`, and keeps the steps that have a caption. */
export function tell<T>(work: () => T, captions: Captions): { answer: T; story: Told[] } {
  const { result, steps } = record(work);
  const story = steps
    .filter(({ name }) => name in captions)
    .map(({ name, values, file, line, branches }) => ({
      name,
      values,
      caption: captions[name](values),
      code: { file, line, branches },
    }));
  return { answer: result, story };
}

/** The first step of one kind that `work` takes. It serves as a figure's `code` too. */
export function stepOf(name: string, work: () => unknown): Recorded {
  const step = record(work).steps.find((each) => each.name === name);
  if (!step) throw new Error(`No step "${name}" was taken.`);
  return step;
}

/** The values of the steps of one kind, up to and including the current step. */
export const soFar = (story: Told[], step: number, name: string) =>
  story.slice(0, step + 1).flatMap((told) => (told.name === name ? [told.values] : []));

export const atEnd = (story: Told[], step: number) => step >= story.length - 1;

/** The recipe's answer beside the kernel's. */
export const compare = (recipe: string, kernel: string, agree: boolean) =>
  agree ? `The recipe ${recipe}, and raystroke agrees.` : `{red|The recipe ${recipe}.} raystroke ${kernel}.`;

export const bothMethods = ['The recipe', 'raystroke'];
