import { h } from '../shell/dom.js';
import { inline } from '../shell/markup.js';
import { colored } from '../shell/syntax.js';
import type { Task } from './task.js';

/** The hints and the worked answer, each closed until it is asked for. */
export function help({ hints, worked }: Pick<Task, 'hints' | 'worked'>, useWorked: () => void): HTMLElement {
  const fold = (title: string, ...content: Node[]) => h('details', {}, h('summary', {}, title), ...content);
  return h(
    'div',
    { class: 'exercise-help' },
    ...hints.map((hint, at) => fold(`Hint ${at + 1}`, h('p', {}, ...inline(hint)))),
    fold(
      'A worked answer',
      h(
        'pre',
        { tabindex: 0, role: 'group', 'aria-label': 'A worked answer' },
        h('code', {}, ...colored(worked)),
      ),
      h('button', { type: 'button', class: 'button', onclick: useWorked }, 'Put it in the editor'),
    ),
  );
}
