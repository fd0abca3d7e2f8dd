import type { Scene } from '../draw/scene.js';
import type { Bounds, Camera, Lens, View } from './camera.js';
import type { Inputs, State, StateOf } from './inputs.js';

/**
 * Lines of C++, by a path in the checkout. A recorded step names the lines that ran on the way to its
 * RAYSTROKE_OBSERVE. `find` only quotes the statement or block on whose first line that text stands.
 */
export type CodeRef =
  { file: string; line: number; branches?: readonly number[] } | { file: string; find: string };

export interface Step {
  /** One sentence of markup. */
  caption: string;
  code?: CodeRef;
}

/** What a figure shows at one moment. */
export interface Frame<Values = State, Result = unknown> {
  state: Values;
  result: Result;
  /** The index of the current step. It starts at the last, so a figure opens on its answer. */
  step: number;
  /** Which of the `panes` is being drawn. */
  pane: number;
}

export interface HardCase<Values = State> {
  name: string;
  /** Markup, shown until the reader changes an input that is not `incidental`, or zooms far out. */
  note?: string;
  /** Laid over the initial state. */
  state: Partial<Values>;
  camera?: Partial<Camera>;
}

/** How a stage reports what the reader does. */
export interface StageHost {
  /** Aborts when the figure goes. */
  signal: AbortSignal;
  /** Marks a place for undo to come back to; call it when a gesture starts. */
  checkpoint(): void;
  setInput(name: string, value: State[string]): void;
  setCamera(camera: Camera): void;
  redraw(): void;
}

export interface FigureSpec<
  Given extends Inputs = Inputs,
  Result = unknown,
  Shown = Frame<StateOf<Given>, Result>,
> {
  /** Unique on its page, and part of its share links: never rename it. */
  id: string;
  title: string;
  /** Markup: what to try. */
  hint?: string;
  view: View;
  /** Another view of the same coordinates for some states, such as a map of a 3D scene. The camera is shared. */
  viewFor?(state: StateOf<Given>): View | undefined;
  /** Width over height of the picture, or of each pane. Default 1.75; phones get a squarer one. */
  aspect?: number;
  /** Titles of side-by-side copies of the view, each with the same handles. */
  panes?: string[];
  /** Puts the controls under the picture instead of beside it. Figures with panes always do. */
  wide?: boolean;
  inputs: Given;
  cases?: HardCase<StateOf<Given>>[];
  /** Runs when an input changes. A RaystrokeError is shown over the nearest picture that can be drawn, faded. */
  compute(state: StateOf<Given>): Result;
  /** True while a worker is still finding the result. Call the figure's `refresh` when it has. */
  waiting?(): boolean;
  /** Rewrites the unchecked inputs of a link from before some were replaced. */
  upgrade?(inputs: Record<string, unknown>): Record<string, unknown>;
  /** Elements of the page's own, before the picture, after it, and under the controls. */
  extras?: { head?: HTMLElement; foot?: HTMLElement; side?: HTMLElement };
  steps?(result: Result, state: StateOf<Given>): Step[];
  draw?(scene: Scene, frame: Shown): void;
  /** A strip under the picture whose axes scale apart, for a profile or a number line. */
  chart?: { height: number; bounds(frame: Shown): Bounds; draw(scene: Scene, frame: Shown): void };
  /** Lines of TeX; see `tex`. */
  formulas?(frame: Shown): (string | false | null | undefined)[];
  /** Markup: the outcome in a sentence, which screen readers announce too. */
  readout?(frame: Shown): string;
  /** The C++ to show where the current step names none. */
  code?: CodeRef | ((frame: Shown) => CodeRef | undefined);
  /** The body of a Node test of what is on show; see `js`. Undefined where there is no result. */
  test(frame: Shown): string | undefined;
  /**
   * In place of `draw`, fills the panes with something that draws itself, such as maps. It runs when the figure is
   * first seen, and returns what to call for each frame. Handles, panning and zooming work as ever.
   */
  backdrop?(panes: HTMLElement[], signal: AbortSignal): (frame: Shown, lenses: Lens[]) => void;
}
