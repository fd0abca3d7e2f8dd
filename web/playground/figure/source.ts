// Shows the C++ behind a figure. The files are those of the checkout when the site was built.

import { fill, h } from '../shell/dom.js';
import { colored } from '../shell/syntax.js';
import { excerpt, type SourceLine } from './excerpt.js';
import type { CodeRef } from './spec.js';

const sources = import.meta.glob<string>('../../../core/**/*.{cpp,hpp}', {
  query: '?raw',
  import: 'default',
});

function lineOf({ number, text, current, ran }: SourceLine): HTMLElement {
  const start = Math.min(text.search(/\S|$/), ran);
  return h(
    'code',
    { class: current && 'current', 'data-line': number },
    text.slice(0, start),
    ran > 0 && h('mark', {}, ...colored(text.slice(start, ran))),
    ...colored(text.slice(ran)),
  );
}

export class SourcePanel {
  private readonly title = h('span', { class: 'source-title' });
  private readonly place = h('span', { class: 'source-place' });
  private readonly listing = h('pre', { tabindex: 0, role: 'group', 'aria-label': 'C++ source' });
  readonly element = h(
    'details',
    { class: 'source', hidden: true },
    h('summary', {}, this.title, this.place),
    this.listing,
  );
  private wanted?: CodeRef;

  constructor(open: boolean) {
    this.element.open = open;
    new ResizeObserver(() => this.scrollToCurrent()).observe(this.listing);
  }

  /** Without a reference the last lines stay, unlit, so that stepping does not move the page about. */
  async show(code: CodeRef | undefined): Promise<void> {
    this.wanted = code;
    this.element.classList.toggle('idle', !code);
    this.element.ariaBusy = null;
    if (!code) return;
    this.element.hidden = false;
    this.title.textContent = 'line' in code ? 'The C++ that ran' : 'The C++ behind it';
    const ending = `/${code.file.replace(/^.*?(?=core\/)/, '')}`;
    const path = Object.keys(sources).find((each) => each.endsWith(ending));
    if (!path) throw new Error(`There is no source file ${code.file}.`);
    this.element.ariaBusy = 'true';
    const text = await sources[path]().catch(() => undefined);
    if (this.wanted !== code) return;
    this.element.ariaBusy = null;
    if (text === undefined) return fill(this.listing, '', () => ['The source did not load.']);
    fill(this.listing, JSON.stringify(code), () => {
      const lines = excerpt(text, code);
      this.place.textContent = `${path.replace(/^[./]+/, '')}:${lines.find((line) => line.current)?.number}`;
      queueMicrotask(() => this.scrollToCurrent());
      return lines.map(lineOf);
    });
  }

  /** Where the listing is cut short, as on a phone, it shows the last of the lines that ran: they take the step. */
  private scrollToCurrent(): void {
    const { listing } = this;
    const current = [...listing.querySelectorAll<HTMLElement>('.current')];
    const last = current.findLast((line) => line.querySelector('mark'));
    const toShowLast = last ? last.offsetTop + last.offsetHeight - listing.clientHeight : 0;
    listing.scrollTop = Math.max((current[0]?.offsetTop ?? 0) - 4, toShowLast + 4);
  }
}
