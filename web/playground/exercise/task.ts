// What an exercise asks for, and how one answer is judged. Nothing here touches the DOM.

import { RaystrokeError } from 'raystroke';
import type { Inputs, State, StateOf } from '../figure/inputs.js';
import type { HardCase } from '../figure/spec.js';

/** Seeded whole numbers from `low` to `high`, both included. */
export type Dice = (low: number, high: number) => number;

export interface Fault {
  /** Shrinking keeps this the same, so that it does not slip to another fault. */
  kind: string;
  /** Our own words, to follow "Your function". */
  says: string;
}

/**
 * Every number in a case is a small multiple of a power of two. Sums and products of those are exact, so a student
 * needs no exact arithmetic to agree with the kernel about a ray through an edge.
 */
export interface Task<Given extends Inputs = Inputs, Answer = unknown, Case = StateOf<Given>> {
  /** The function to write. It is part of the storage key: never rename it. */
  name: string;
  starter: string;
  worked: string;
  /** Markup, from the gentlest to the plainest. */
  hints: string[];
  /** A case is a state of these, so that any case can be shown, dragged and shared. */
  inputs: Given;
  cases: HardCase<Case>[];
  generate(dice: Dice): Case;
  /** What is special about a case, each as a clause. Shrinking adds none. */
  traits(state: Case): string[];
  argumentsOf(state: Case): unknown[];
  /** The kernel's answer. */
  solve(state: Case): Answer;
  /** What the function returned as an answer, or undefined where it has another form. */
  read(value: unknown): Answer | undefined;
  /** That form, to follow "It should return". */
  form: string;
  judge(given: Answer, wanted: Answer): Fault | undefined;
  /** An answer as a predicate, such as "misses". */
  describe(answer: Answer): string;
}

/** Infers a task's types from its inputs. */
export const task = <Given extends Inputs, Answer>(given: Task<Given, Answer>) => given;

/** What one call of the student's function did. `error` and `logs` are the student's text, never markup. */
export type Reply = { logs: string[] } & ({ value: unknown } | { error: string } | { timedOut: true });

export type Call = (parameters: unknown[]) => Promise<Reply>;

export interface Trial<Answer = unknown, Case = State> {
  state: Case;
  reply: Reply;
  wanted: Answer;
  given?: Answer;
  fault?: Fault;
}

export const timeLimitSeconds = 2;
export const endless = 'endless';

/** The kernel's answer, or undefined where it refuses the case, as it does a ray with no direction. */
export function kernelAnswer(task: Task, state: State): unknown {
  try {
    return task.solve(state);
  } catch (error) {
    if (error instanceof RaystrokeError) return undefined;
    throw error;
  }
}

export async function tryCase(task: Task, state: State, call: Call): Promise<Trial> {
  const wanted = task.solve(state);
  const reply = await call(task.argumentsOf(state));
  const failed = (kind: string, says: string) => ({ state, reply, wanted, fault: { kind, says } });
  if ('timedOut' in reply) {
    return failed(
      endless,
      `was still running after ${timeLimitSeconds} seconds, and was stopped. Does it have a loop that never ends?`,
    );
  }
  if ('error' in reply) return failed('error', 'stops with an error.');
  const given = task.read(reply.value);
  if (given !== undefined) return { state, reply, wanted, given, fault: task.judge(given, wanted) };
  const what =
    reply.value === undefined ? 'nothing' : Number.isNaN(reply.value) ? 'NaN' : 'the wrong kind of value';
  return failed('form', `returns ${what}. It should return ${task.form}.`);
}

/** The place of every handle. */
export const pointsOf = (inputs: Inputs, state: State): number[][] =>
  Object.entries(inputs).flatMap(([name, { kind }]) =>
    kind === 'point' ? [state[name] as number[]] : kind === 'path' ? (state[name] as number[][]) : [],
  );

/** The clauses whose conditions hold. */
export const traitsWhere = (conditions: Record<string, boolean>) =>
  Object.keys(conditions).filter((clause) => conditions[clause]);
