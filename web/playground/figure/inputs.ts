// A figure's inputs. Each one is at once a piece of state, its handle or control, and its check for share links.

import type { Vec2, Vec3 } from 'raystroke';
import type { Color } from '../draw/palette.js';
import type { Store } from './store.js';

interface Base<Value> {
  initial: Value;
  /** Plain text: the control's label, or the handle's name for a screen reader. */
  label: string;
  /** Hides the handle or control while this is false. */
  when?(state: Record<string, unknown>): boolean;
  /** A control of the page's own, in place of the usual one or beside a handle. */
  control?(name: string, store: Store): { element: HTMLElement; update(): void };
  /** No hard case's note depends on it, unless the case sets it: a wireframe switch, say. */
  incidental?: boolean;
}

export interface HandleOptions<Value> extends Omit<Base<Value>, 'initial'> {
  color?: Color;
  /** The least and the greatest value of each coordinate. Equal ones lock an axis. */
  min?: readonly number[];
  max?: readonly number[];
  /** Drags land on multiples of this, or of a tenth or less once zoomed in. Default: a round number near one pixel. */
  snap?: number;
  /** Where to show the handle, if not at its value: an (x, y) can stand on a terrain. */
  place?(value: Value, state: Record<string, unknown>): readonly number[];
  /** The value under the pointer's ray, for dragging over a surface; null falls back to a plane. */
  pick?(ray: { origin: Vec3; direction: Vec3 }, state: Record<string, unknown>): Value | null;
}

export interface PointInput<Value = number[]> extends Base<Value>, HandleOptions<Value> {
  kind: 'point';
}

export interface PathInput<Value = number[]> extends Base<Value[]>, HandleOptions<Value> {
  kind: 'path';
  /** The fewest and the most points. Between them, the reader adds and removes points. */
  count: readonly [number, number];
}

export interface SliderInput extends Base<number> {
  kind: 'slider';
  min: number;
  max: number;
  step?: number;
  unit?: string;
  /** Spaces the values by ratio; `min` must be positive. */
  log?: boolean;
  /** Adds a play button, which runs from `min` to `max` in this many seconds. */
  play?: number;
  /** Plays once when first seen, unless the reader prefers reduced motion. */
  autoplay?: boolean;
}

export interface ChoiceInput<Value extends string = string> extends Base<Value> {
  kind: 'choice';
  /** The label of each value. */
  options: Record<Value, string>;
}

export interface ToggleInput extends Base<boolean> {
  kind: 'toggle';
}

export type Input = PointInput | PathInput | SliderInput | ChoiceInput | ToggleInput;
export type Inputs = Record<string, Input>;
export type StateOf<Given extends Inputs> = { [Name in keyof Given]: Given[Name]['initial'] };
export type State = StateOf<Inputs>;

/** A handle. */
export function point(initial: Vec2, options: HandleOptions<Vec2>): PointInput<Vec2>;
export function point(initial: Vec3, options: HandleOptions<Vec3>): PointInput<Vec3>;
export function point(initial: number[], options: HandleOptions<number[]>): PointInput {
  return { kind: 'point', initial, ...options };
}

type PathOptions<Value> = HandleOptions<Value> & { count?: readonly [number, number] };

/** A handle for each point of a line. */
export function path(initial: Vec2[], options: PathOptions<Vec2>): PathInput<Vec2>;
export function path(initial: Vec3[], options: PathOptions<Vec3>): PathInput<Vec3>;
export function path(initial: number[][], options: PathOptions<number[]>): PathInput {
  return { kind: 'path', initial, count: [initial.length, initial.length], ...options };
}

export function slider(initial: number, options: Omit<SliderInput, 'kind' | 'initial'>): SliderInput {
  return { kind: 'slider', initial, ...options };
}

export function choice<Value extends string>(
  initial: NoInfer<Value>,
  options: Omit<ChoiceInput<Value>, 'kind' | 'initial'>,
): ChoiceInput<Value> {
  return { kind: 'choice', initial, ...options };
}

export function toggle(initial: boolean, options: Omit<ToggleInput, 'kind' | 'initial'>): ToggleInput {
  return { kind: 'toggle', initial, ...options };
}

export function initialState(inputs: Inputs): State {
  return Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.initial]));
}

/** No handle goes farther from the origin than this. */
const reach = 1e9;

export function rangeOf(input: HandleOptions<number[]>, axis: number): [number, number] {
  return [input.min?.[axis] ?? -reach, input.max?.[axis] ?? reach];
}

export const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);
