// Keeps a figure's answer up with its inputs while the pool works, and shows progress and Cancel.

import type { CallControl, Pool } from 'raystroke/worker';
import { h } from '../../kit.js';
import type { Timed } from '../../shell/timing.js';

export type Control = CallControl & { signal: AbortSignal };
export type Work<Answer> = (control: Control) => Promise<Answer>;

/** In milliseconds. A call that has become needless is left to finish until then, since stopping it costs a worker. */
const patience = 1000;
const tick = 300;

/** The time for a call, its way to the worker and back included. */
export async function timedCall<Value>(call: () => Promise<Value>): Promise<Timed<Value>> {
  const start = performance.now();
  return { value: await call(), milliseconds: performance.now() - start };
}

/** Starts a worker if there is none, so that the next call's time is its own. */
export const warmUp = (pool: Pool, control: Control) => pool.stroke([], { width: 1 }, control);

/** A mesh or a ground in the pool, which is built when it is first needed. */
export class Resident<World extends { dispose(): void }> {
  private built?: Timed<World>;

  constructor(
    private readonly pool: Pool,
    private readonly build: Work<World>,
    /** Any cheap query. It makes a worker that replaced a stopped one build its copy before a call is timed. */
    private readonly touch: (world: World, control: Control) => Promise<unknown>,
  ) {}

  async ready(control: Control): Promise<Timed<World>> {
    await warmUp(this.pool, control);
    this.built ??= await timedCall(() => this.build(control));
    await this.touch(this.built.value, control);
    return this.built;
  }

  dispose(): void {
    this.built?.value.dispose();
  }
}

export class Runner<Answer> {
  private readonly bar = h('progress', { 'aria-label': 'Working' });
  private readonly words = h('span');
  private readonly button = h('button', { class: 'button', type: 'button', onclick: () => this.press() });
  readonly element = h('p', { class: 'working', hidden: true }, this.bar, this.words, this.button);
  /** Called when there is something new to show. */
  changed = () => {};

  private readonly tasks = new Set<AbortController>();
  private wanted?: { key: string; work: Work<Answer> };
  private running?: { key: string; stop: AbortController; since: number; over: Promise<void> };
  private outcome?: { key: string; answer?: Answer; error?: unknown };

  constructor(leaving: AbortSignal) {
    leaving.addEventListener('abort', () => this.forget());
  }

  get waiting(): boolean {
    return this.running !== undefined;
  }

  /** Whether the user has cancelled the call that is wanted. */
  get stopped(): boolean {
    return !this.running && this.outcome !== undefined && !this.outcome.answer && !this.outcome.error;
  }

  /** The newest answer, which is to an earlier `key` while the work for this one goes on. Throws the work's error. */
  ask(key: unknown, work: Work<Answer>): Answer | undefined {
    this.wanted = { key: JSON.stringify(key), work };
    this.advance();
    if (this.outcome?.error && !this.running) throw this.outcome.error;
    return this.outcome?.answer;
  }

  async settled(): Promise<Answer | undefined> {
    while (this.running) await this.running.over;
    return this.outcome?.answer;
  }

  /** For new data, which makes every answer stale. */
  forget(): void {
    this.wanted = this.running = this.outcome = undefined;
    for (const task of this.tasks) task.abort();
  }

  /** Runs any work under the progress bar. */
  async track<Result>(work: Work<Result>, stop = new AbortController()): Promise<Result> {
    const since = performance.now();
    const timer = setInterval(() => {
      this.show('Cancel', `${Math.round((performance.now() - since) / 1000)} s`);
      this.advance();
    }, tick);
    const onProgress = (done: number, total: number) => {
      // A call in one piece cannot say how far it is, so the bar then only shows that work goes on.
      if (total > 1) this.bar.value = done / total;
      else this.bar.removeAttribute('value');
    };
    this.tasks.add(stop);
    this.element.hidden ||= this.bar.hidden;
    try {
      return await work({ signal: stop.signal, onProgress });
    } finally {
      clearInterval(timer);
      this.tasks.delete(stop);
      if (this.stopped) this.show('Run again', 'Stopped.');
      else if (this.tasks.size === 0) this.element.hidden = true;
    }
  }

  private show(action: 'Cancel' | 'Run again', words: string): void {
    this.element.hidden = false;
    this.bar.hidden = action !== 'Cancel';
    this.words.textContent = words;
    this.button.textContent = action;
  }

  private press(): void {
    if (this.tasks.size === 0) this.outcome = undefined;
    else if (this.running && this.wanted) this.outcome = { key: this.wanted.key };
    this.running = undefined;
    for (const task of this.tasks) task.abort();
    this.changed();
  }

  private advance(): void {
    const { wanted, running } = this;
    if (!wanted || (running ?? this.outcome)?.key === wanted.key) return;
    if (running && performance.now() - running.since < patience) return;
    running?.stop.abort();
    const { key, work } = wanted;
    const stop = new AbortController();
    const finish = (outcome: { answer?: Answer; error?: unknown }) => {
      if (stop.signal.aborted) return;
      this.outcome = { key, ...outcome };
      this.running = undefined;
      this.advance();
      this.changed();
    };
    const over = this.track(work, stop).then(
      (answer) => finish({ answer }),
      (error) => finish({ error }),
    );
    this.running = { key, stop, since: performance.now(), over };
  }
}
