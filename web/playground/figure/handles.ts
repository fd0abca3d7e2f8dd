// Handles are buttons over the canvas, so that mouse, touch, keyboard and screen readers all reach them.

import type { Vec2 } from 'raystroke';
import { h } from '../shell/dom.js';
import { format } from '../shell/numbers.js';
import type { Lens, Rect } from './camera.js';
import { dragTo, nudge, placeOf, settle } from './dragging.js';
import { clamp, type Inputs, type PathInput, type PointInput, type State } from './inputs.js';
import { arrowKeys } from './navigation.js';
import type { StageHost } from './spec.js';

interface Knob {
  name: string;
  input: PointInput | PathInput;
  lens: Lens;
  value: number[];
  /** Which point of a path. A half stands between two points, and adds one there. */
  index: number;
}

const margin = 12;
/** A segment shorter than this, in pixels, has no room for the handle that splits it. */
const shortestSplit = 64;

function within({ rect }: Lens, [x, y]: Vec2): Vec2 {
  return [
    clamp(x, rect.x + margin, rect.x + rect.width - margin),
    clamp(y, rect.y + margin, rect.y + rect.height - margin),
  ];
}

function knobsOf(name: string, input: PointInput | PathInput, state: State, lens: Lens): Knob[] {
  if (input.kind === 'point') return [{ name, input, lens, value: state[name] as number[], index: 0 }];
  const points = state[name] as number[][];
  const places = points.map((value) => lens.project(placeOf(input, value, state)));
  return points.flatMap((value, index) => {
    const knob = { name, input, lens, value, index };
    const [here, next] = [places[index], places[index + 1]];
    const roomy = next && Math.hypot(next[0] - here[0], next[1] - here[1]) >= shortestSplit;
    if (!roomy || points.length >= input.count[1]) return [knob];
    const middle = value.map((coordinate, axis) => (coordinate + points[index + 1][axis]) / 2);
    return [knob, { ...knob, value: middle, index: index + 0.5 }];
  });
}

export class Handles {
  readonly element = h('div', { class: 'handles' });
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private readonly knobs = new WeakMap<Element, Knob>();
  private readonly drags = new Map<number, { knob: Knob; grab: Vec2 }>();
  private state: State = {};
  private covered?: Rect;

  constructor(
    private readonly inputs: Inputs,
    private readonly host: StageHost,
  ) {
    const { element } = this;
    element.addEventListener('pointerdown', (event) => this.press(event));
    element.addEventListener('pointermove', (event) => this.drag(event));
    element.addEventListener('lostpointercapture', (event) => this.drags.delete(event.pointerId));
    element.addEventListener('keydown', (event) => this.key(event));
    element.addEventListener('dblclick', (event) => this.remove(this.knobs.get(event.target as Element)));
  }

  /** A handle that is pinned to the edge of its pane keeps clear of `covered`. */
  show(state: State, lenses: Lens[], covered?: Rect): void {
    this.state = state;
    this.covered = covered;
    const unused = new Set(this.buttons.keys());
    for (const [name, input] of Object.entries(this.inputs)) {
      if ((input.kind !== 'point' && input.kind !== 'path') || input.when?.(state) === false) continue;
      for (const [pane, lens] of lenses.entries()) {
        for (const knob of knobsOf(name, input, state, lens)) {
          const key = `${pane} ${name} ${knob.index}`;
          unused.delete(key);
          this.place(this.buttons.get(key) ?? this.create(key, knob, pane), knob);
        }
      }
    }
    // Hidden, not removed: the button may hold the pointer of the very drag that made it needless.
    for (const key of unused) this.buttons.get(key)?.classList.add('gone');
  }

  private create(key: string, { input, index }: Knob, pane: number): HTMLButtonElement {
    const kind = index % 1 ? 'splitter' : 'handle';
    const button = h('button', { type: 'button', class: `${kind} ${input.color ?? 'blue'}` });
    if (pane > 0 || index % 1) button.tabIndex = -1;
    const removable = input.kind === 'path' && input.count[0] < input.count[1];
    const editing = removable ? ' Enter adds a point; Delete or a double click removes this one.' : '';
    const depth =
      input.initial.flat().length % 3 === 0 && input.kind === 'point' ? ', Page Up and Page Down' : '';
    button.title = index % 1 ? 'Drag to add a point' : `Drag, or use the arrow keys${depth}.${editing}`;
    this.buttons.set(key, button);
    return this.element.appendChild(button);
  }

  private shownAt({ input, lens, value }: Knob): Vec2 {
    const [x, y] = within(lens, lens.project(placeOf(input, value, this.state)));
    const { covered } = this;
    const hidden = covered && x > covered.x - margin && y < covered.y + covered.height + margin;
    return hidden ? [covered.x - 1.5 * margin, y] : [x, y];
  }

  private place(button: HTMLButtonElement, knob: Knob): void {
    const { input, lens, value, index } = knob;
    const exact = lens.project(placeOf(input, value, this.state));
    const [x, y] = this.shownAt(knob);
    this.knobs.set(button, knob);
    button.classList.toggle('gone', Number.isNaN(x + y));
    button.classList.toggle('beyond', x !== exact[0] || y !== exact[1]);
    button.style.translate = `${x}px ${y}px`;
    const name = input.kind === 'path' ? `${input.label}, point ${Math.floor(index) + 1}` : input.label;
    button.ariaLabel =
      index % 1 ? `Add a point after ${name}` : `${name}: ${value.map((each) => format(each, 6)).join(', ')}`;
  }

  private write({ name, input, index }: Knob, value: number[], replaced = 1): void {
    const next =
      input.kind === 'point' ? value : (this.state[name] as number[][]).toSpliced(index, replaced, value);
    this.set(name, next);
  }

  /** Keeps its own copy current, since several events can arrive between two frames. */
  private set(name: string, value: State[string]): void {
    this.state = { ...this.state, [name]: value };
    this.host.setInput(name, value);
  }

  private current({ name, input, index }: Knob): number[] | undefined {
    return input.kind === 'point' ? (this.state[name] as number[]) : (this.state[name] as number[][])[index];
  }

  private insert(knob: Knob, index: number, value: number[]): Knob | undefined {
    const { input, name, lens } = knob;
    if (input.kind !== 'path' || (this.state[name] as number[][]).length >= input.count[1]) return undefined;
    const added = { ...knob, index };
    this.write(added, settle(input, value, lens), 0);
    return added;
  }

  private remove(knob: Knob | undefined): void {
    if (knob?.input.kind !== 'path' || knob.index % 1) return;
    const points = this.state[knob.name] as number[][];
    if (points.length <= knob.input.count[0]) return;
    this.host.checkpoint();
    this.set(knob.name, points.toSpliced(knob.index, 1));
    if (knob.index === points.length - 1) this.buttons.get(`0 ${knob.name} ${knob.index - 1}`)?.focus();
  }

  private pointerAt(event: PointerEvent): Vec2 {
    const { x, y } = this.element.getBoundingClientRect();
    return [event.clientX - x, event.clientY - y];
  }

  private press(event: PointerEvent): void {
    const pressed = this.knobs.get(event.target as Element);
    if (!pressed || event.button !== 0) return;
    this.host.checkpoint();
    const knob = pressed.index % 1 ? this.insert(pressed, Math.ceil(pressed.index), pressed.value) : pressed;
    if (!knob) return;
    (event.target as Element).setPointerCapture(event.pointerId);
    const [x, y] = this.shownAt(knob);
    const pointer = this.pointerAt(event);
    this.drags.set(event.pointerId, { knob, grab: [x - pointer[0], y - pointer[1]] });
  }

  private drag(event: PointerEvent): void {
    const drag = this.drags.get(event.pointerId);
    if (!drag || !this.current(drag.knob)) return;
    const { knob, grab } = drag;
    const [x, y] = this.pointerAt(event);
    const value = dragTo(
      knob.input,
      knob.value,
      this.state,
      knob.lens,
      within(knob.lens, [x + grab[0], y + grab[1]]),
    );
    if (value) this.write(knob, value);
  }

  private key(event: KeyboardEvent): void {
    const knob = this.knobs.get(event.target as Element);
    const value = knob && this.current(knob);
    if (!knob || !value || event.ctrlKey || event.metaKey) return;
    const away = { PageUp: 1, PageDown: -1 }[event.key];
    const arrow = arrowKeys[event.key];
    if (!event.repeat) this.host.checkpoint();
    if (arrow || (away && value.length === 3)) {
      const pixels = event.shiftKey ? 1 : 8;
      this.write(
        knob,
        nudge(knob.input, value, this.state, knob.lens, [...(arrow ?? [0, 0]), away ?? 0], pixels),
      );
    } else if (event.key === 'Delete' || event.key === 'Backspace') this.remove(knob);
    else if (event.key === 'Enter') {
      const next = this.current({ ...knob, index: knob.index + 1 });
      const middle = value.map((each, axis) =>
        next ? (each + next[axis]) / 2 : each + 20 * knob.lens.pixel,
      );
      this.insert(knob, knob.index + 1, middle);
    } else return;
    event.preventDefault();
  }
}
