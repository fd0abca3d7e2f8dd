// What the three figures have in common: the name of their data, a pool with its progress bar, and exports.

import type { Pool } from 'raystroke/worker';
import { type Figure, h } from '../../kit.js';
import { messageOf } from '../../shell/dom.js';
import { columnPicker } from './columns.js';
import { type Provenance, refuse } from './read/content.js';
import type { Request } from './read/open.js';
import { type Control, Runner } from './runner.js';
import { download, type Pieces } from './writers.js';

/** Data on a figure. A sample has no `request`. */
export interface Source<Content> {
  name: string;
  content: Content & Partial<Provenance>;
  request?: Request;
}

export interface StationHost {
  pool: Pool;
  signal: AbortSignal;
  /** Shows the file picker. */
  choose(): void;
  /** Reads a file again. */
  open(request: Request): void;
  /** Puts the sample back. */
  close(): void;
}

const labels = { svg: 'SVG', geojson: 'GeoJSON', obj: 'OBJ' };

/** Each writes what is on show, or throws why it cannot. `answer` waits for the call that is running. */
type Exporters<Answer> = Partial<
  Record<keyof typeof labels, (answer: () => Promise<Answer>, control: Control) => Promise<Pieces>>
>;

export class Station<Answer> {
  readonly runner: Runner<Answer>;
  private readonly name = h('span', { class: 'source-name' });
  private readonly size = h('span', { class: 'source-size' });
  private readonly close: HTMLElement;
  private readonly remarks = h('div', { class: 'remarks' });
  private readonly exports = h('div', { class: 'exports' });
  /** For a figure's `extras`. */
  readonly head: HTMLElement;

  constructor(private readonly host: StationHost) {
    this.runner = new Runner(host.signal);
    const tool = (words: string, label: string, onclick: () => void) =>
      h('button', { class: 'tool', type: 'button', 'aria-label': label, title: label, onclick }, words);
    const choose = tool('Open', 'Open another file', host.choose);
    this.close = tool('Close', 'Close the file', host.close);
    this.head = h(
      'div',
      { class: 'source-head' },
      h('p', {}, this.name, this.size, choose, this.close),
      this.remarks,
    );
  }

  /** What the readout says in place of an answer. */
  get excuse(): string {
    return this.runner.stopped ? 'The call was stopped, so there is no result.' : 'Working…';
  }

  /** `overlays` lie on the picture. */
  mount(figure: Figure, exporters: Exporters<Answer>, ...overlays: HTMLElement[]): void {
    const { runner } = this;
    const problem = h('p', { class: 'field-problem', role: 'status' });
    const answer = async () => (await runner.settled()) ?? refuse('There is no result to export.');
    const buttons = Object.entries(exporters).map(([ending, write]) => {
      const save = async (control: Control) =>
        download(`raystroke-${figure.id}.${ending}`, await write(answer, control), control.signal);
      const onclick = () => {
        const stop = new AbortController();
        problem.textContent = '';
        runner.track(save, stop).catch((error) => {
          problem.textContent = stop.signal.aborted ? 'The export was stopped.' : messageOf(error);
        });
      };
      const label = `Export ${labels[ending as keyof typeof labels]}`;
      return h('button', { class: 'button', type: 'button', onclick }, label);
    });
    runner.changed = () => {
      problem.textContent = '';
      figure.refresh();
    };
    this.exports.append(...buttons, problem);
    figure.element.dataset.exports = figure.id;
    figure.element.querySelector('.stage')?.append(...overlays, runner.element);
    figure.element.querySelector('.figure-foot')?.prepend(this.exports);
  }

  /** Names new data, and drops the answers about the old. */
  present({ name, content: { notes = [], table }, request }: Source<object>, size = ''): void {
    this.size.textContent = size;
    this.runner.forget();
    this.name.textContent = this.name.title = name;
    this.close.hidden = !request;
    this.remarks.replaceChildren(...notes.map((note) => h('p', {}, note)));
    if (table && request)
      this.remarks.append(columnPicker(table, (columns) => this.host.open({ ...request, columns })));
  }
}
