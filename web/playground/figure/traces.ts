import type { Step as Recorded } from 'raystroke/explain';
import type { Step } from './spec.js';

export type Captions = Record<string, (values: number[]) => string>;

/** The recorded steps that have a caption, each with its numbers and its lines of C++. */
export function captioned(recorded: Recorded[], captions: Captions): (Step & Recorded)[] {
  return recorded
    .filter(({ name }) => name in captions)
    .map((step) => ({ ...step, caption: captions[step.name](step.values), code: { file: step.file, line: step.line } }));
}
