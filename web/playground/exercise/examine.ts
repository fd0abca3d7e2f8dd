// One press of Check. It is downloaded then, with the checker and the runner.

import type { Child } from '../shell/dom.js';
import { check } from './check.js';
import { describeProblem, describeReport } from './report.js';
import { CodeProblem, Runner } from './runner.js';
import type { Call, Task, Trial } from './task.js';

export interface Finding {
  report: Child[];
  /** Calls the code again, until the signal aborts. Missing where the code cannot be run. */
  call?: Call;
  failure?: Trial;
}

export async function examine(
  task: Task,
  code: string,
  signal: AbortSignal,
  brokenLine: () => Promise<number | undefined>,
): Promise<Finding> {
  const { call } = new Runner({ code, name: task.name }, signal);
  try {
    const report = await check(task, call);
    return { report: describeReport(task, report), call, failure: report.failure?.trial };
  } catch (error) {
    if (!(error instanceof CodeProblem)) throw error;
    return { report: describeProblem(error.message, error.isSyntaxError ? await brokenLine() : undefined) };
  }
}
