// The figure of an exercise: one case, with the student's answer beside the kernel's.

import { record } from 'raystroke/explain';
import { type Camera, homeCamera, isOrbit } from '../figure/camera.js';
import type { Inputs, State, StateOf } from '../figure/inputs.js';
import { type CodeRef, type Figure, figure, h, js, raw, type Scene, type View } from '../kit.js';
import { lengthOf, range } from '../lessons/vectors.js';
import { type Call, kernelAnswer, pointsOf, type Task, type Trial, tryCase } from './task.js';

export interface Picture<Given extends Inputs = Inputs, Answer = unknown, Case = StateOf<Given>> {
  view: View;
  /** Markup: what the colours of a wrong answer mean. */
  key?: string;
  /** The case, under either answer. */
  drawCase(scene: Scene, state: Case): void;
  /** `wanted` comes only with an answer of the student's that is wrong. */
  drawAnswer(scene: Scene, state: Case, answer: Answer, wanted?: Answer): void;
  /** The kernel's working, as lines of TeX. */
  formulas(state: Case, wanted: Answer): string[];
  /** The C++ that goes with the formulas, if not the kernel's last step. */
  code?(state: Case): CodeRef | undefined;
  /** The body of a Node test of the kernel's answer. The student's code is no part of it. */
  test(state: Case, wanted: Answer): string;
}

/** `wanted` is undefined where the kernel refuses the case, and `reply` until the student's function has run. */
type Shown = Partial<Trial> & { state: State; code?: CodeRef };

const margin = 2;
const closestZoom = 2;

/** A shrunk case is small, so the camera goes to it. */
function cameraOn(view: View, points: number[][]): Camera {
  const spans = range(3).map((axis) => points.map((point) => point[axis] ?? 0));
  const center = spans.map((span) => (Math.min(...span) + Math.max(...span)) / 2) as Camera['center'];
  const half = spans.map((span, axis) => Math.max(...span) - center[axis]);
  const fits = isOrbit(view)
    ? [view.radius / (lengthOf(half) + margin / 2)]
    : range(2).map((axis) => (view.bounds[axis + 2] - view.bounds[axis]) / 2 / (half[axis] + margin));
  return { ...homeCamera(view), center, zoom: Math.min(closestZoom, ...fits) };
}

export class Comparison {
  readonly figure: Figure;
  /** The call on show, with what it logged and threw. */
  private readonly transcript = h('pre', {
    class: 'exercise-transcript',
    'aria-label': 'The call on show',
    role: 'group',
  });
  private call?: Call;
  private latest?: Trial;
  private isAsking = false;

  constructor(
    private readonly task: Task,
    private readonly picture: Picture,
  ) {
    this.figure = figure({
      id: 'exercise',
      title: 'Your answer beside the kernel’s',
      hint: `Once it has been checked, your function runs again as you drag. ${picture.key ?? ''}`.trim(),
      view: picture.view,
      panes: ['Your function', 'raystroke'],
      aspect: 1.45,
      inputs: task.inputs,
      cases: task.cases,
      compute: (state) => this.compute(state),
      waiting: () => this.isAsking,
      extras: { side: this.transcript },
      draw(scene, { result: { state, wanted, given, fault }, pane }) {
        picture.drawCase(scene, state);
        if (pane === 1 && wanted !== undefined) picture.drawAnswer(scene, state, wanted);
        if (pane === 0 && given !== undefined) picture.drawAnswer(scene, state, given, fault && wanted);
      },
      formulas: ({ result: { state, wanted } }) =>
        wanted === undefined ? [] : picture.formulas(state, wanted),
      readout: ({ result }) => this.readout(result),
      code: ({ result }) => result.code,
      test: ({ result: { state, wanted } }) =>
        wanted === undefined
          ? js`assert.throws(() => {${raw(picture.test(state, null))}});`
          : picture.test(state, wanted),
    });
  }

  /** From now on the figure asks `call` about each case. Without one, no code runs. */
  follow(call: Call | undefined, failure?: Trial): void {
    if (!call && !this.call) return;
    this.call = call;
    this.latest = failure;
    if (failure) {
      const camera = cameraOn(this.picture.view, pointsOf(this.task.inputs, failure.state));
      this.figure.restore({ inputs: failure.state, camera });
    }
    this.figure.refresh();
  }

  private compute(state: State): Shown {
    const { result: wanted, steps } = record(() => kernelAnswer(this.task, state));
    const asks = this.call && wanted !== undefined;
    if (asks && JSON.stringify(this.latest?.state) !== JSON.stringify(state)) void this.ask(state);
    // Until the worker answers, the last case stays whole, so that a drag does not flicker.
    const shown: Shown = (asks && this.latest) || { state, wanted };
    this.transcribe(shown);
    return { ...shown, code: this.picture.code?.(state) ?? steps.at(-1) };
  }

  /** One question at a time. Each answer refreshes the figure, which asks again if the case has moved on. */
  private async ask(state: State): Promise<void> {
    const { call } = this;
    if (!call || this.isAsking) return;
    this.isAsking = true;
    const trial = await tryCase(this.task, state, call).catch(() => undefined);
    this.isAsking = false;
    if (call === this.call) {
      this.latest = trial;
      if (!trial) this.call = undefined;
    }
    this.figure.refresh();
  }

  private readout({ wanted, reply, fault }: Shown): string {
    if (wanted === undefined) return 'A ray needs a direction. Drag its aim away from its origin.';
    const kernel = `raystroke ${this.task.describe(wanted)}`;
    if (!reply)
      return `${kernel}. ${this.call ? 'Your function is running.' : 'Press **Check** to run your function.'}`;
    return fault
      ? `{red|Your function ${fault.says}} ${kernel}.`
      : `${kernel}, and {green|your function agrees}.`;
  }

  private transcribe({ state, reply }: Shown): void {
    const parameters = this.task.argumentsOf(state).map((value) => js`${value}`.replace(/\s+/g, ' '));
    const lines = [`${this.task.name}(${parameters.join(', ')})`, ...(reply?.logs ?? [])];
    if (reply && 'error' in reply) lines.push(reply.error);
    this.transcript.textContent = lines.join('\n');
  }
}
