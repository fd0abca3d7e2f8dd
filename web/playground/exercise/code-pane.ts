import { h } from '../shell/dom.js';
import { colored } from '../shell/syntax.js';
import type { Draft } from './draft.js';
import type { Editor } from './editor.js';

interface Host {
  label: string;
  signal: AbortSignal;
  onChange(): void;
  onCheck(): void;
}

/** The draft as a plain listing, which becomes an editor when it is first used. */
export class CodePane {
  readonly element: HTMLElement;
  private readonly listing: HTMLElement;
  private readonly problem = h('p', { class: 'exercise-problem', role: 'alert' });
  private editor?: Editor;

  constructor(
    private readonly draft: Draft,
    private readonly host: Host,
  ) {
    const edit = async () => (await this.open())?.focus();
    this.listing = h(
      'pre',
      { tabindex: 0, role: 'group', 'aria-label': host.label, onclick: edit },
      h('code', {}, ...colored(draft.code)),
    );
    const button = h('button', { type: 'button', class: 'button', onclick: edit }, 'Edit the code');
    this.element = h('div', { class: 'exercise-code' }, this.listing, button, this.problem);
    host.signal.addEventListener('abort', () => this.editor?.dispose());
  }

  /** Undefined where the editor could not be downloaded. */
  async open(): Promise<Editor | undefined> {
    const module = await import('./editor.js').catch(() => undefined);
    if (!module) this.problem.textContent = 'The editor did not load. Reload the page to try again.';
    if (!module || this.editor || this.host.signal.aborted) return this.editor;
    const { draft, host } = this;
    this.element.replaceChildren();
    this.editor = module.openEditor(this.element, {
      code: draft.code,
      label: host.label,
      onCheck: host.onCheck,
      onChange(code) {
        draft.edit(code);
        host.onChange();
      },
    });
    return this.editor;
  }

  replace(code: string): void {
    this.draft.replace(code);
    this.listing.replaceChildren(h('code', {}, ...colored(code)));
    this.editor?.replace(code);
    this.host.onChange();
  }
}
