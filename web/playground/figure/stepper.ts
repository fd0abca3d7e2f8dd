import { fill, h } from '../shell/dom.js';
import { iconButton, showPlaying } from '../shell/icons.js';
import { inline } from '../shell/markup.js';
import { showRange } from './controls.js';
import { clamp } from './inputs.js';
import type { Player } from './player.js';
import type { Step } from './spec.js';
import type { Store } from './store.js';

const playerName = '#steps';

export const stepAt = (step: number | null, count: number) => clamp(step ?? count, 0, Math.max(0, count - 1));

/** Play, step and scrub. */
export function stepper(store: Store, player: Player): { element: HTMLElement; update(steps: Step[]): void } {
  let count = 0;
  const current = () => stepAt(store.now.step, count);
  const go = (step: number) => store.set({ step: step >= count - 1 ? null : Math.max(0, step) });
  const jump = (step: number) => {
    player.stop();
    go(step);
  };
  const play = () => {
    if (player.playing === playerName) return player.stop();
    let place = current() < count - 1 ? current() : 0;
    player.start(playerName, (seconds) => {
      place += seconds * Math.max(0.8, count / 10);
      go(Math.floor(place));
      return place < count - 1;
    });
  };

  const button = iconButton('play', 'Play', play);
  const range = h('input', { type: 'range', min: 0, step: 1, 'aria-label': 'Step' });
  range.addEventListener('input', () => jump(range.valueAsNumber));
  const counter = h('span', { class: 'value' });
  const caption = h('p', { class: 'step-caption', 'aria-live': 'polite' });
  const back = iconButton('back', 'Previous step', () => jump(current() - 1));
  const forward = iconButton('forward', 'Next step', () => jump(current() + 1));
  return {
    element: h(
      'div',
      { class: 'stepper' },
      h('div', { class: 'track' }, button, back, forward, range, counter),
      caption,
    ),
    update(steps) {
      count = steps.length;
      range.max = String(Math.max(0, count - 1));
      showRange(range, current());
      showPlaying(button, player.playing === playerName);
      back.ariaDisabled = String(current() === 0);
      forward.ariaDisabled = String(current() >= count - 1);
      counter.textContent = `${Math.min(current() + 1, count)} / ${count}`;
      const text = steps[current()]?.caption ?? '';
      fill(caption, text, () => inline(text));
    },
  };
}
