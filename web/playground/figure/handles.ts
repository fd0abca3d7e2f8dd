// Handles are buttons over the canvas, so that mouse, touch, keyboard and screen readers all reach them.

import type { Vec2 } from 'raystroke';
import { h } from '../shell/dom.js';
import { format } from '../shell/numbers.js';
import type { Lens } from './camera.js';
import { dragTo, nudge, placeOf, settle } from './dragging.js';
import { clamp, type Inputs, type PathInput, type PointInput, type State } from './inputs.js';
import { arrowKeys } from './navigation.js';
import type { StageHost } from './spec.js';

interface Grip {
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

function gripsOf(name: string, input: PointInput | PathInput, state: State, lens: Lens): Grip[] {
  if (input.kind === 'point') return [{ name, input, lens, value: state[name] as number[], index: 0 }];
  const points = state[name] as number[][];
  const places = points.map((value) => lens.project(placeOf(input, value, state)));
  return points.flatMap((value, index) => {
    const grip = { name, input, lens, value, index };
    const [here, next] = [places[index], places[index + 1]];
    const roomy = next && Math.hypot(next[0] - here[0], next[1] - here[1]) >= shortestSplit;
    if (!roomy || points.length >= input.count[1]) return [grip];
    const middle = value.map((coordinate, axis) => (coordinate + points[index + 1][axis]) / 2);
    return [grip, { ...grip, value: middle, index: index + 0.5 }];
  });
}

export class Handles {
  readonly element = h('div', { class: 'handles' });
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private readonly grips = new WeakMap<Element, Grip>();
  private readonly drags = new Map<number, { grip: Grip; grab: Vec2 }>();
  private state: State = {};

  constructor(
    private readonly inputs: Inputs,
    private readonly host: StageHost,
  ) {
    const { element } = this;
    element.addEventListener('pointerdown', (event) => this.press(event));
    element.addEventListener('pointermove', (event) => this.drag(event));
    element.addEventListener('lostpointercapture', (event) => this.drags.delete(event.pointerId));
    element.addEventListener('keydown', (event) => this.key(event));
    element.addEventListener('dblclick', (event) => this.remove(this.grips.get(event.target as Element)));
  }

  show(state: State, lenses: Lens[]): void {
    this.state = state;
    const unused = new Set(this.buttons.keys());
    for (const [name, input] of Object.entries(this.inputs)) {
      if ((input.kind !== 'point' && input.kind !== 'path') || input.when?.(state) === false) continue;
      for (const [pane, lens] of lenses.entries()) {
        for (const grip of gripsOf(name, input, state, lens)) {
          const key = `${pane} ${name} ${grip.index}`;
          unused.delete(key);
          this.place(this.buttons.get(key) ?? this.create(key, grip, pane), grip);
        }
      }
    }
    // Hidden, not removed: the button may hold the pointer of the very drag that made it needless.
    for (const key of unused) this.buttons.get(key)?.classList.add('gone');
  }

  private create(key: string, { input, index }: Grip, pane: number): HTMLButtonElement {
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

  private place(button: HTMLButtonElement, grip: Grip): void {
    const { input, lens, value, index } = grip;
    const exact = lens.project(placeOf(input, value, this.state));
    const [x, y] = within(lens, exact);
    this.grips.set(button, grip);
    button.classList.toggle('gone', Number.isNaN(x + y));
    button.classList.toggle('beyond', x !== exact[0] || y !== exact[1]);
    button.style.translate = `${x}px ${y}px`;
    const name = input.kind === 'path' ? `${input.label}, point ${Math.floor(index) + 1}` : input.label;
    button.ariaLabel =
      index % 1 ? `Add a point after ${name}` : `${name}: ${value.map((each) => format(each, 6)).join(', ')}`;
  }

  private write({ name, input, index }: Grip, value: number[], replaced = 1): void {
    const next =
      input.kind === 'point' ? value : (this.state[name] as number[][]).toSpliced(index, replaced, value);
    this.set(name, next);
  }

  /** Keeps its own copy current, since several events can arrive between two frames. */
  private set(name: string, value: State[string]): void {
    this.state = { ...this.state, [name]: value };
    this.host.setInput(name, value);
  }

  private current({ name, input, index }: Grip): number[] | undefined {
    return input.kind === 'point' ? (this.state[name] as number[]) : (this.state[name] as number[][])[index];
  }

  private insert(grip: Grip, index: number, value: number[]): Grip | undefined {
    const { input, name, lens } = grip;
    if (input.kind !== 'path' || (this.state[name] as number[][]).length >= input.count[1]) return undefined;
    const added = { ...grip, index };
    this.write(added, settle(input, value, lens), 0);
    return added;
  }

  private remove(grip: Grip | undefined): void {
    if (grip?.input.kind !== 'path' || grip.index % 1) return;
    const points = this.state[grip.name] as number[][];
    if (points.length <= grip.input.count[0]) return;
    this.host.checkpoint();
    this.set(grip.name, points.toSpliced(grip.index, 1));
    if (grip.index === points.length - 1) this.buttons.get(`0 ${grip.name} ${grip.index - 1}`)?.focus();
  }

  private pointerAt(event: PointerEvent): Vec2 {
    const { x, y } = this.element.getBoundingClientRect();
    return [event.clientX - x, event.clientY - y];
  }

  private press(event: PointerEvent): void {
    const pressed = this.grips.get(event.target as Element);
    if (!pressed || event.button !== 0) return;
    this.host.checkpoint();
    const grip = pressed.index % 1 ? this.insert(pressed, Math.ceil(pressed.index), pressed.value) : pressed;
    if (!grip) return;
    (event.target as Element).setPointerCapture(event.pointerId);
    const [x, y] = within(grip.lens, grip.lens.project(placeOf(grip.input, grip.value, this.state)));
    const pointer = this.pointerAt(event);
    this.drags.set(event.pointerId, { grip, grab: [x - pointer[0], y - pointer[1]] });
  }

  private drag(event: PointerEvent): void {
    const drag = this.drags.get(event.pointerId);
    if (!drag || !this.current(drag.grip)) return;
    const { grip, grab } = drag;
    const [x, y] = this.pointerAt(event);
    const value = dragTo(
      grip.input,
      grip.value,
      this.state,
      grip.lens,
      within(grip.lens, [x + grab[0], y + grab[1]]),
    );
    if (value) this.write(grip, value);
  }

  private key(event: KeyboardEvent): void {
    const grip = this.grips.get(event.target as Element);
    const value = grip && this.current(grip);
    if (!grip || !value || event.ctrlKey || event.metaKey) return;
    const away = { PageUp: 1, PageDown: -1 }[event.key];
    const arrow = arrowKeys[event.key];
    if (!event.repeat) this.host.checkpoint();
    if (arrow || (away && value.length === 3)) {
      const pixels = event.shiftKey ? 1 : 8;
      this.write(
        grip,
        nudge(grip.input, value, this.state, grip.lens, [...(arrow ?? [0, 0]), away ?? 0], pixels),
      );
    } else if (event.key === 'Delete' || event.key === 'Backspace') this.remove(grip);
    else if (event.key === 'Enter') {
      const next = this.current({ ...grip, index: grip.index + 1 });
      const middle = value.map((each, axis) =>
        next ? (each + next[axis]) / 2 : each + 20 * grip.lens.pixel,
      );
      this.insert(grip, grip.index + 1, middle);
    } else return;
    event.preventDefault();
  }
}
