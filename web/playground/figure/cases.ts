import { fill, h } from '../shell/dom.js';
import { inline } from '../shell/markup.js';
import type { Part } from './controls.js';
import type { State } from './inputs.js';
import type { Snapshot } from './link.js';
import type { HardCase } from './spec.js';
import type { Store } from './store.js';

/** The named hard cases. One is lit for as long as the inputs that it sets are unchanged. */
export function hardCases(
  cases: HardCase[],
  store: Store,
  home: () => Snapshot,
  go: (to: Snapshot) => void,
): Part {
  const note = h('p', { class: 'case-note', 'aria-live': 'polite' });
  let chosen: HardCase | undefined;
  const buttons = cases.map((each) => {
    const onclick = () => {
      const { inputs, camera } = home();
      chosen = each;
      go({
        inputs: { ...inputs, ...each.state } as State,
        camera: { ...camera, ...each.camera },
        step: null,
      });
      update();
    };
    return h('button', { type: 'button', class: 'chip', onclick }, each.name);
  });
  const holds = ({ state }: HardCase) =>
    Object.entries(state).every(
      ([name, value]) => JSON.stringify(value) === JSON.stringify(store.now.inputs[name]),
    );

  function update(): void {
    const lit = chosen && holds(chosen) ? chosen : undefined;
    for (const [at, button] of buttons.entries()) button.ariaPressed = String(cases[at] === lit);
    fill(note, lit?.note ?? '', () => (lit?.note ? inline(lit.note) : []));
  }

  const row = h(
    'div',
    { class: 'chips', role: 'group', 'aria-label': 'Hard cases' },
    h('span', { class: 'name' }, 'Hard cases'),
    ...buttons,
  );
  return { element: h('div', { class: 'cases', hidden: cases.length === 0 }, row, note), update };
}
