import { fill, h } from '../shell/dom.js';
import { inline } from '../shell/markup.js';
import type { Part } from './controls.js';
import type { Inputs, State } from './inputs.js';
import type { Snapshot } from './link.js';
import type { HardCase } from './spec.js';
import type { Store } from './store.js';

/** The named hard cases. One is lit, with its note, for as long as the figure shows it. */
export function hardCases(
  cases: HardCase[],
  inputs: Inputs,
  store: Store,
  home: () => Snapshot,
  go: (to: Snapshot) => void,
): Part {
  const note = h('p', { class: 'case-note', 'aria-live': 'polite' });
  let chosen: HardCase | undefined;
  const snapshotOf = ({ state, camera }: HardCase): Snapshot => ({
    inputs: { ...home().inputs, ...state } as State,
    camera: { ...home().camera, ...camera },
    step: null,
  });
  const buttons = cases.map((each) => {
    const onclick = () => {
      chosen = each;
      go(snapshotOf(each));
      update();
    };
    return h('button', { type: 'button', class: 'chip', onclick }, each.name);
  });

  function shows(snapshot: Snapshot, hardCase: HardCase): boolean {
    const closeEnough = snapshot.camera.zoom >= (hardCase.camera?.zoom ?? 0) / 4;
    const unchanged = Object.entries(snapshotOf(hardCase).inputs).every(
      ([name, value]) =>
        (inputs[name].incidental && !(name in hardCase.state)) ||
        JSON.stringify(value) === JSON.stringify(snapshot.inputs[name]),
    );
    return closeEnough && unchanged;
  }

  function update(): void {
    // A case may also come from a link or from Undo, but a figure does not open on one.
    const candidates = cases.filter((each) => each === chosen || !shows(home(), each));
    const showing = candidates.filter((each) => shows(store.now, each));
    const lit = showing.find((each) => each === chosen) ?? showing.at(0);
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
