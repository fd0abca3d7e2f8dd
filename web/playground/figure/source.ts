// Shows the C++ behind a figure. The files are those of the checkout when the site was built.

import { fill, h } from '../shell/dom.js';
import { excerpt } from './excerpt.js';
import type { CodeRef } from './spec.js';

const sources = import.meta.glob<string>(
  ['../../../core/**/*.{cpp,hpp}', '../../../wasm/bindings/explain/**/*.{cpp,hpp}'],
  { query: '?raw', import: 'default' },
);

const tokens =
  /(\/\/.*)|\b(auto|bool|break|case|class|const|constexpr|continue|do|double|else|false|float|for|if|inline|int|namespace|return|static|struct|switch|template|true|using|void|while)\b|\b(\d[\w.]*)/g;

function highlight(text: string): (Node | string)[] {
  const kinds = ['', 'comment', 'keyword', 'number'];
  return text
    .split(tokens)
    .flatMap((part, at) => (!part ? [] : at % 4 ? h('span', { class: kinds[at % 4] }, part) : part));
}

export class SourcePanel {
  private readonly place = h('span', { class: 'source-place' });
  private readonly listing = h('pre', { tabindex: 0, role: 'group', 'aria-label': 'C++ source' });
  readonly element = h(
    'details',
    { class: 'source', hidden: true },
    h('summary', {}, h('span', { class: 'source-title' }, 'The C++ that ran'), this.place),
    this.listing,
  );
  private wanted?: CodeRef;

  constructor(open: boolean) {
    this.element.open = open;
  }

  /** Without a reference the last lines stay, dimmed, so that stepping does not move the page about. */
  async show(code: CodeRef | undefined): Promise<void> {
    this.wanted = code;
    this.element.classList.toggle('idle', !code);
    if (!code) return;
    this.element.hidden = false;
    const ending = `/${code.file.replace(/^.*?(?=(core|wasm)\/)/, '')}`;
    const path = Object.keys(sources).find((each) => each.endsWith(ending));
    if (!path) throw new Error(`There is no source file ${code.file}.`);
    const text = await sources[path]().catch(() => undefined);
    if (this.wanted !== code) return;
    if (text === undefined) return fill(this.listing, '', () => ['The source did not load.']);
    fill(this.listing, JSON.stringify(code), () => {
      const lines = excerpt(text, code);
      this.place.textContent = `${path.replace(/^[./]+/, '')}:${lines.find((line) => line.current)?.number}`;
      return lines.map(({ number, text, current }) =>
        h('code', { class: current && 'current', 'data-line': number }, ...highlight(text)),
      );
    });
  }
}
