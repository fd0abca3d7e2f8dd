// The sliders, choices and toggles beside a figure.

import { h, prefersReducedMotion } from '../shell/dom.js';
import { iconButton, showPlaying } from '../shell/icons.js';
import { format } from '../shell/numbers.js';
import { type ChoiceInput, clamp, type Inputs, type SliderInput, type ToggleInput } from './inputs.js';
import type { Player } from './player.js';
import type { Store } from './store.js';

export interface Part {
  element: HTMLElement;
  update(): void;
}

/** Sets a range input, and the length of its filled track. */
export function showRange(range: HTMLInputElement, value: number): void {
  range.valueAsNumber = value;
  const [min, max] = [Number(range.min), Number(range.max)];
  range.style.setProperty('--filled', `${max > min ? (100 * (value - min)) / (max - min) : 100}%`);
}

function sliderControl(name: string, input: SliderInput, store: Store, player: Player): Part {
  const { min, max, log, label, unit } = input;
  const toTrack = (value: number) => (log ? (200 * Math.log(value / min)) / Math.log(max / min) : value);
  const fromTrack = (place: number) =>
    log ? Number((min * (max / min) ** (place / 200)).toPrecision(3)) : place;
  const step = log ? 1 : (input.step ?? 10 ** Math.floor(Math.log10((max - min) / 100)));
  const value = () => store.now.inputs[name] as number;
  const output = h('span', { class: 'value', 'aria-hidden': 'true' });
  const range = h('input', {
    type: 'range',
    min: toTrack(min),
    max: toTrack(max),
    step,
    'aria-label': label,
  });
  for (const type of ['pointerdown', 'keydown']) range.addEventListener(type, () => store.checkpoint());
  range.addEventListener('input', () => {
    if (player.playing === name) player.stop();
    store.setInput(name, clamp(fromTrack(range.valueAsNumber), min, max));
  });

  const play = () => {
    let place = value() < max ? value() : min;
    player.start(name, (seconds) => {
      place = Math.min(max, place + ((max - min) * seconds) / (input.play ?? 1));
      store.setInput(name, input.step ? Math.min(max, min + Math.round((place - min) / step) * step) : place);
      return place < max;
    });
  };
  const button = input.play
    ? iconButton('play', 'Play', () => (player.playing === name ? player.stop() : play()))
    : null;
  if (input.autoplay && !prefersReducedMotion()) play();

  return {
    element: h(
      'div',
      { class: 'control slider' },
      h('span', { class: 'name' }, label),
      output,
      h('div', { class: 'track' }, button, range),
    ),
    update() {
      showRange(range, toTrack(value()));
      output.textContent = `${format(value())}${!unit || /^[°%×]/.test(unit) ? '' : ' '}${unit ?? ''}`;
      range.ariaValueText = output.textContent;
      if (button) showPlaying(button, player.playing === name);
    },
  };
}

let radioGroups = 0;

function choiceControl(name: string, { label, options }: ChoiceInput, store: Store): Part {
  const group = `choice-${radioGroups++}`;
  const radios = Object.keys(options).map((value) => {
    const onchange = () => store.commit({ inputs: { ...store.now.inputs, [name]: value } });
    return h('input', { type: 'radio', name: group, value, onchange });
  });
  const segments = radios.map((radio) => h('label', {}, radio, h('span', {}, options[radio.value])));
  return {
    element: h(
      'div',
      { class: 'control', role: 'radiogroup', 'aria-label': label },
      h('span', { class: 'name' }, label),
      h('div', { class: 'segments' }, ...segments),
    ),
    update() {
      for (const radio of radios) radio.checked = radio.value === store.now.inputs[name];
    },
  };
}

function toggleControl(name: string, { label }: ToggleInput, store: Store): Part {
  const box = h('input', { type: 'checkbox', role: 'switch' });
  box.addEventListener('change', () =>
    store.commit({ inputs: { ...store.now.inputs, [name]: box.checked } }),
  );
  return {
    element: h('label', { class: 'control toggle' }, box, label),
    update() {
      box.checked = store.now.inputs[name] === true;
    },
  };
}

export function controls(inputs: Inputs, store: Store, player: Player): Part {
  const parts = Object.entries(inputs).flatMap(([name, input]) => {
    if (input.control) return { input, ...input.control(name, store) };
    if (input.kind === 'slider') return { input, ...sliderControl(name, input, store, player) };
    if (input.kind === 'choice') return { input, ...choiceControl(name, input, store) };
    return input.kind === 'toggle' ? { input, ...toggleControl(name, input, store) } : [];
  });
  return {
    element: h('div', { class: 'controls' }, ...parts.map(({ element }) => element)),
    update() {
      for (const { input, element, update } of parts) {
        element.hidden = input.when?.(store.now.inputs) === false;
        update();
      }
    },
  };
}
