// What a check found, in words. Anything that the student's code produced goes in as text.

import { type Child, h } from '../shell/dom.js';
import { plural } from '../shell/numbers.js';
import { type Report, seededCount } from './check.js';
import type { Task } from './task.js';

const headline = (text: string, color?: 'red' | 'green') => h('p', {}, h('strong', { class: color }, text));

const quoted = (text: string) => h('pre', { class: 'exercise-quote' }, text);

function failureOf(task: Task, { failure, seeded = 0 }: Report): Child[] {
  if (!failure) return [];
  const { name, trial, shrinks } = failure;
  const traits = task.traits(trial.state);
  const place = shrinks ? `after ${plural(shrinks, 'step')} of making it simpler` : 'as it is';
  return [
    headline(name ? `It fails on “${name}”.` : `It fails on seeded case ${seeded + 1}.`, 'red'),
    h('p', {}, `Your function ${trial.fault?.says}`),
    'error' in trial.reply && quoted(trial.reply.error),
    h(
      'p',
      {},
      `The figure below shows the case, ${place}.`,
      traits.length > 0 && ` In it ${traits.join(', and ')}.`,
    ),
  ];
}

export function describeReport(task: Task, report: Report): Child[] {
  const { hard, seeded, failure } = report;
  const rows = hard.map(({ name, passed }) => ({ name, passed }));
  if (seeded !== undefined)
    rows.push({ name: `${seededCount} seeded cases`, passed: seeded === seededCount });
  const marks = rows.map(({ name, passed }) =>
    h(
      'li',
      {},
      h(
        'span',
        { class: passed ? 'green' : 'red', role: 'img', 'aria-label': passed ? 'Passed' : 'Failed' },
        passed ? '✓' : '✗',
      ),
      name,
    ),
  );
  return [
    ...(failure
      ? failureOf(task, report)
      : [headline('It passes.', 'green'), h('p', {}, 'Your function agrees with raystroke on every case.')]),
    h('ul', { class: 'exercise-cases' }, ...marks),
  ];
}

export const describeProblem = (message: string, line?: number): Child[] => [
  headline('The code did not run.', 'red'),
  quoted(line ? `Near line ${line}: ${message}` : message),
];
