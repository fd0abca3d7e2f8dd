// "Write it yourself": an editor, a check against the kernel, and a figure of both answers.
// Only the Check button starts the student's code. A link sets the figure's inputs, which are numbers, and no more.

import type { Inputs } from '../figure/inputs.js';
import { type Block, h, type PageContext } from '../kit.js';
import type { Child } from '../shell/dom.js';
import { CodePane } from './code-pane.js';
import { Comparison, type Picture } from './comparison.js';
import { Draft } from './draft.js';
import { help } from './help.js';
import type { Task } from './task.js';
import './exercise.css';

/** `statement` is prose. The blocks end a lesson. */
export function exercise<Given extends Inputs, Answer>(
  { signal }: PageContext,
  task: Task<Given, Answer>,
  statement: string,
  picture: Picture<Given, Answer>,
): Block[] {
  const comparison = new Comparison(task as unknown as Task, picture as unknown as Picture);
  const { element } = new Workbench(task as unknown as Task, comparison, signal);
  return [`## Write it yourself\n\n${statement}`, element, comparison.figure];
}

const button = (kind: string, label: string, onclick: () => void) =>
  h('button', { type: 'button', class: kind, onclick }, label);

class Workbench {
  readonly element: HTMLElement;
  private readonly draft: Draft;
  private readonly pane: CodePane;
  private readonly report = h('div', { class: 'exercise-report', role: 'status' });
  private readonly keeping = h('span', { class: 'exercise-keeping' });
  private readonly checkButton = button('button primary', 'Check', () => this.toggleCheck());
  private readonly bringBack = button('tool', 'Bring back my code', () => this.restoreOwn());
  /** Aborting it ends the worker of the latest check. */
  private run?: AbortController;
  private isChecking = false;

  constructor(
    private readonly task: Task,
    private readonly comparison: Comparison,
    signal: AbortSignal,
  ) {
    this.draft = new Draft(task);
    this.pane = new CodePane(this.draft, {
      label: `Your code for ${task.name}`,
      signal,
      onChange: () => this.edited(),
      onCheck: () => void this.check(),
    });
    this.checkButton.title = 'Ctrl+Enter or ⌘Enter in the editor';
    const startAgain = button('tool', 'Start again', () => this.pane.replace(task.starter));
    this.element = h(
      'section',
      { class: 'exercise', 'aria-label': `Write ${task.name} yourself` },
      this.pane.element,
      h('div', { class: 'exercise-tools' }, this.checkButton, startAgain, this.bringBack, this.keeping),
      this.report,
      help(task, () => {
        this.pane.replace(task.worked);
        this.checkButton.focus();
      }),
    );
    this.say(h('p', {}, 'Check runs the code on the hard cases, and then on seeded ones.'));
    this.showKeeping();
    signal.addEventListener('abort', () => this.stop());
    addEventListener('popstate', () => this.interrupt(), { signal });
  }

  private say(...content: Child[]): void {
    this.report.classList.remove('outdated');
    this.report.replaceChildren(h('div', {}, ...content));
  }

  private showKeeping(): void {
    const { isKept, setAside } = this.draft;
    this.bringBack.hidden = setAside === undefined;
    this.keeping.textContent = isKept
      ? ''
      : 'This browser is not keeping your code: copy it before you leave.';
  }

  private restoreOwn(): void {
    this.pane.replace(this.draft.setAside ?? this.draft.code);
    this.checkButton.focus();
  }

  /** The report stays to be read while the fault is mended, and the figure goes on with the code that was checked. */
  private edited(): void {
    this.showKeeping();
    if (this.run) this.report.classList.add('outdated');
  }

  private setChecking(on: boolean): void {
    this.isChecking = on;
    this.checkButton.textContent = on ? 'Stop' : 'Check';
    this.report.ariaBusy = String(on);
  }

  private stop(): void {
    this.run?.abort();
    this.comparison.follow(undefined);
    this.setChecking(false);
  }

  private interrupt(): void {
    if (this.isChecking) this.say(h('p', {}, 'Stopped.'));
    this.stop();
  }

  private toggleCheck(): void {
    if (this.isChecking) this.interrupt();
    else void this.check();
  }

  private async check(): Promise<void> {
    this.stop();
    this.run = new AbortController();
    const { signal } = this.run;
    const { code } = this.draft;
    this.setChecking(true);
    this.say(h('p', {}, 'Checking…'));
    try {
      const module = await import('./examine.js').catch(() => undefined);
      const brokenLine = async () => (await this.pane.open())?.brokenLine();
      const finding = await module?.examine(this.task, code, signal, brokenLine);
      if (signal.aborted) return;
      this.say(
        ...(finding?.report ?? [h('p', {}, 'The checker did not load. Reload the page to try again.')]),
      );
      this.comparison.follow(finding?.call, finding?.failure);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.setChecking(false);
    }
    if (code !== this.draft.code) this.edited();
  }
}
