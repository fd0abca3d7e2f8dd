import { h } from '../shell/dom.js';
import { keepingFocus } from '../shell/focus.js';
import { type Icon, icon } from '../shell/icons.js';
import type { Part } from './controls.js';
import type { Store } from './store.js';

interface Actions {
  undo(): void;
  reset(): void;
  link(): string;
  /** Missing while the figure has no result. */
  test(): string | undefined;
}

/** Undo, reset, and the two things that a reader can take away. */
export function toolbar(store: Store, actions: Actions): Part {
  const status = h('p', { role: 'status' });
  const text = h('textarea', { readonly: true, spellcheck: 'false', 'aria-label': 'Text to copy' });
  const hide = () => keepingFocus(element, () => takeaway.toggleAttribute('hidden', true));
  const close = h('button', { type: 'button', class: 'tool', onclick: hide }, 'Close');
  const takeaway: HTMLElement = h('div', { class: 'takeaway', hidden: true }, status, close, text);
  let offeredFor = store.now;

  // The text is shown as well as copied, because a page served over plain HTTP has no clipboard.
  async function offer(what: string, content: string | undefined, rows: number): Promise<void> {
    offeredFor = store.now;
    takeaway.hidden = false;
    text.hidden = content === undefined;
    status.textContent = content === undefined ? 'There is no result to test.' : '';
    if (content === undefined) return;
    Object.assign(text, { value: content, rows });
    try {
      await navigator.clipboard.writeText(content);
      status.textContent = `The ${what} is on your clipboard.`;
    } catch {
      status.textContent = `Copy the ${what} from here.`;
      text.select();
    }
  }

  const tool = (name: Icon, label: string, onclick: () => void) =>
    h('button', { type: 'button', class: 'tool', onclick }, icon(name), label);
  const undo = tool('undo', 'Undo', actions.undo);
  const tools = [
    undo,
    tool('reset', 'Reset', actions.reset),
    tool('link', 'Share', () => offer('link', actions.link(), 2)),
    tool('code', 'Copy as a Node test', () => offer('test', actions.test(), 12)),
  ];
  const element: HTMLElement = h(
    'div',
    { class: 'toolbar' },
    h('div', { class: 'tools' }, ...tools),
    takeaway,
  );
  return {
    element,
    update() {
      undo.ariaDisabled = String(!store.canUndo);
      if (offeredFor !== store.now) takeaway.hidden = true;
    },
  };
}
