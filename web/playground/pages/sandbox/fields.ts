// Controls that can be typed into: a quantity with a slider, and the coordinates of a handle.

import type { Vec3 } from 'raystroke';
import { showRange } from '../../figure/controls.js';
import { clamp, type Inputs, type SliderInput, type State } from '../../figure/inputs.js';
import type { Store } from '../../figure/store.js';
import { type Figure, format, h, slider } from '../../kit.js';
import { messageOf } from '../../shell/dom.js';
import { rounded, typedNumber } from './measures.js';
import { refuse } from './read/content.js';

/** Text that is taken on Enter or on leaving it. What `take` refuses stays, with the reason in `problem`. */
function textField(take: (text: string) => void, problem: HTMLElement) {
  const element = h('input', {
    type: 'text',
    size: 4,
    autocomplete: 'off',
    spellcheck: 'false',
    enterkeyhint: 'done',
  });
  let shown: string | undefined;
  const complain = (words: string) => {
    problem.textContent = words;
    element.ariaInvalid = String(words !== '');
  };
  element.addEventListener('change', () => {
    try {
      take(element.value);
      complain('');
    } catch (error) {
      complain(messageOf(error));
    }
  });
  // Here the keys edit text, and Ctrl+Z is not the figure's.
  element.addEventListener('keydown', (event) => event.stopPropagation());
  return {
    element,
    /** Leaves what is being typed alone, until the value itself changes. */
    show(text: string) {
      if (text === shown) return;
      shown = text;
      element.value = text;
      complain('');
    },
  };
}

const problemLine = () => h('span', { class: 'field-problem', role: 'status' });

interface QuantityOptions extends Pick<SliderInput, 'label' | 'min' | 'max' | 'when'> {
  unit(): string;
  /** What the slider covers, by ratio. It also reaches 0 and the negatives where `min` allows them. */
  span(): [low: number, high: number];
  /** What is shown for each 1 of the input. */
  factor?(): number;
  /** The word for 0, such as "auto". */
  zero?: string;
}

const notches = 200;

/** A number that is dragged over the range that suits the data, or typed at any size. */
export function quantity(initial: number, options: QuantityOptions): SliderInput {
  const { label, min, max, when, unit, span, zero, factor = () => 1 } = options;
  const fromNotch = (notch: number) => {
    const [low, high] = span();
    const size = rounded(low * (high / low) ** ((Math.abs(notch) - 1) / (notches - 1)), 2);
    return clamp((Math.sign(notch) * size) / factor(), min, max);
  };
  const toNotch = (value: number) => {
    const [low, high] = span();
    const share = Math.log(Math.abs(value * factor()) / low) / Math.log(high / low);
    return Math.sign(value) * (1 + (notches - 1) * clamp(share, 0, 1));
  };

  function control(name: string, store: Store) {
    const problem = problemLine();
    const field = textField((text) => {
      const value = zero && ['', zero].includes(text.trim()) ? 0 : typedNumber(text, unit()) / factor();
      if (value < min)
        refuse(min > 0 && value <= 0 ? 'It must be more than 0.' : `The least is ${format(min * factor())}.`);
      if (value > max) refuse(`The most is ${format(max * factor())}.`);
      store.commit({ inputs: { ...store.now.inputs, [name]: value + 0 } });
    }, problem);
    const unitName = h('span');
    const first = min < 0 ? -notches : Number(min > 0);
    const range = h('input', { type: 'range', min: first, max: notches, 'aria-label': label });
    for (const type of ['pointerdown', 'keydown']) range.addEventListener(type, () => store.checkpoint());
    range.addEventListener('input', () => store.setInput(name, fromNotch(range.valueAsNumber)));
    return {
      element: h(
        'div',
        { class: 'control quantity', 'data-input': name },
        h('span', { class: 'name' }, label),
        h('div', { class: 'track' }, range),
        h('span', { class: 'typed' }, field.element, unitName),
        problem,
      ),
      update() {
        const value = store.now.inputs[name] as number;
        const text = value === 0 && zero ? zero : String(rounded(value * factor(), 9));
        // Several notches round to one value, and the arrow keys have to get past them.
        showRange(range, fromNotch(range.valueAsNumber) === value ? range.valueAsNumber : toNotch(value));
        field.show(text);
        field.element.ariaLabel = unit() ? `${label} in ${unit()}` : `${label} in the file’s units`;
        unitName.textContent = unit();
        range.ariaValueText = `${text} ${unit()}`;
      },
    };
  }
  return slider(initial, { label, min, max, when, control });
}

/** How a handle's value is shown in the coordinates of the user's data. */
export interface Coordinates {
  axes: string[];
  unit: string;
  /** Whether a view that is zoomed in goes to a typed place. */
  follow?: boolean;
  show(value: number[]): number[];
  /** The value with some coordinates replaced. It throws a Refusal for a place that is out of reach. */
  take(value: number[], typed: (number | undefined)[]): number[];
}

/** A field for each coordinate. All of them, with commas between, may be pasted into any one. */
export const coordinateFields =
  (label: string, current: () => Coordinates) => (name: string, store: Store) => {
    const problem = problemLine();
    const value = () => store.now.inputs[name] as number[];
    const parts = value().map((_, axis) => {
      const field = textField((text) => {
        const { axes, unit, follow, take } = current();
        const listed = text.split(/\s*;\s*|,\s+|(?<=\.\d+°?\s*[NS]?),/);
        const texts =
          listed.length === axes.length ? listed : axes.map((_, at) => (at === axis ? text : undefined));
        if (unit === '°' && (/[EW]/i.test(texts[0] ?? '') || /[NS]/i.test(texts[1] ?? '')))
          refuse('Latitude comes first, with N or S, and then longitude, with E or W.');
        const next = take(
          value(),
          texts.map((each) => (each === undefined ? each : typedNumber(each, unit))),
        );
        const { inputs, camera } = store.now;
        const center =
          follow && camera.zoom > 1 ? ([next[0], next[1], camera.center[2]] as Vec3) : camera.center;
        store.commit({ inputs: { ...inputs, [name]: next }, camera: { ...camera, center } });
      }, problem);
      return { field, caption: h('span') };
    });
    return {
      element: h(
        'div',
        { class: 'control coordinates', 'data-input': name },
        h('span', { class: 'name' }, label),
        ...parts.map(({ field, caption }) => h('label', { class: 'typed' }, caption, field.element)),
        problem,
      ),
      update() {
        const { axes, show } = current();
        const shown = show(value());
        for (const [axis, { field, caption }] of parts.entries()) {
          caption.textContent = axes[axis].slice(0, 3);
          field.element.ariaLabel = `${label} ${axes[axis]}`;
          field.show(String(shown[axis]));
          // Map coordinates are long. The field only grows, so that a drag does not shuffle the rows.
          field.element.size = Math.max(field.element.size, String(shown[axis]).length);
        }
      },
    };
  };

/**
 * For new data: resets the camera, and gives inputs the defaults that suit it. An input that the user has set stays as
 * it is, unless it is in `forced`.
 */
export function adoptDefaults(figure: Figure, inputs: Inputs, defaults: State, forced: State = {}): void {
  const next = { ...figure.snapshot.inputs };
  for (const [name, value] of Object.entries(defaults)) {
    if (String(next[name]) === String(inputs[name].initial)) next[name] = value;
    Object.assign(inputs[name], { initial: value });
  }
  figure.restore({ inputs: { ...next, ...forced } });
  figure.refresh();
}

/** An input's `when`, for those that only some calls use. */
export const during =
  (input: string, ...values: string[]) =>
  (state: Record<string, unknown>) =>
    values.includes(state[input] as string);
