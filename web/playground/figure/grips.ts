// Dragging a shape by any part of it, and not only by its handle.

import type { Vec2 } from 'raystroke';
import type { Grip, Scene } from '../draw/scene.js';
import { distanceToSegment } from '../lessons/vectors.js';
import type { Lens } from './camera.js';
import { dragTo, placeOf } from './dragging.js';
import { clamp, type Inputs, type PathInput, type PointInput, rangeOf, type State } from './inputs.js';
import type { StageHost } from './spec.js';

/** How near to its outline a shape can be taken, in pixels. */
const reach = 8;

function touches({ outline, closed }: Grip, pointer: Vec2): boolean {
  const edges = outline.map((from, at) => [from, outline[(at + 1) % outline.length]]);
  if (!closed) edges.pop();
  if (edges.some(([from, to]) => distanceToSegment(pointer, from, to) <= reach)) return true;
  const sides = edges.map(
    ([[ax, ay], [bx, by]]) => (bx - ax) * (pointer[1] - ay) - (by - ay) * (pointer[0] - ax),
  );
  return closed && (sides.every((side) => side > 0) || sides.every((side) => side < 0));
}

/** One input that a drag moves, as it was when the drag began. */
interface Held {
  name: string;
  input: PointInput | PathInput;
  points: number[][];
}

export class Grips {
  private state: State = {};
  private scenes: Scene[] = [];
  private drag?: { pointerId: number; lens: Lens; from: Vec2; held: Held[] };

  constructor(
    private readonly stage: HTMLElement,
    private readonly inputs: Inputs,
    private readonly host: StageHost,
  ) {
    // Before the view's own listener, which would pan or orbit.
    stage.addEventListener('pointerdown', (event) => this.press(event), { capture: true });
    stage.addEventListener('pointermove', (event) => this.move(event));
    stage.addEventListener('lostpointercapture', ({ pointerId }) => {
      if (pointerId === this.drag?.pointerId) this.drag = undefined;
    });
    // A finger on a shape does not scroll the page.
    stage.addEventListener('touchstart', (event) => this.drag && event.preventDefault(), { passive: false });
  }

  /** A path that the scene gave no grip is taken by the straight lines between its handles. */
  show(state: State, scenes: Scene[]): void {
    this.state = state;
    this.scenes = scenes;
    for (const [name, input] of Object.entries(this.inputs)) {
      if (input.kind !== 'path' || input.when?.(state) === false) continue;
      const line = (state[name] as number[][]).map((value) => placeOf(input, value, state));
      for (const scene of scenes) {
        if (!scene.grips.some(({ moves }) => moves.includes(name))) scene.grip([name], line);
      }
    }
  }

  private pointerAt(event: PointerEvent): Vec2 {
    const { x, y } = this.stage.getBoundingClientRect();
    return [event.clientX - x, event.clientY - y];
  }

  /** The uppermost grip under the pointer. */
  private find(event: PointerEvent): { grip: Grip; lens: Lens } | undefined {
    const panes = [...this.stage.querySelectorAll('.pane')];
    const scene = this.scenes[panes.findIndex((pane) => pane.contains(event.target as Node))];
    const pointer = this.pointerAt(event);
    const grip = scene?.grips.findLast((each) => touches(each, pointer));
    return grip && { grip, lens: scene.lens };
  }

  private press(event: PointerEvent): void {
    const found = event.button === 0 && !this.drag && this.find(event);
    if (!found) return;
    event.stopPropagation();
    this.stage.setPointerCapture(event.pointerId);
    this.host.checkpoint();
    const held = found.grip.moves.map((name): Held => {
      const input = this.inputs[name] as PointInput | PathInput;
      const value = this.state[name];
      return { name, input, points: (input.kind === 'point' ? [value] : value) as number[][] };
    });
    this.drag = { pointerId: event.pointerId, lens: found.lens, from: this.pointerAt(event), held };
  }

  private move(event: PointerEvent): void {
    if (event.pointerId !== this.drag?.pointerId) {
      this.stage.classList.toggle('gripping', Boolean(this.find(event)));
      return;
    }
    const { lens, from, held } = this.drag;
    const every = held.flatMap(({ input, points }) =>
      points.map((value) => {
        const [x, y] = lens.project(placeOf(input, value, this.state));
        return { input, value, x, y, away: Math.hypot(x - from[0], y - from[1]) };
      }),
    );
    // The nearest point follows the pointer as its handle would, and the others keep their places beside it.
    const leader = every.filter(({ away }) => !Number.isNaN(away)).sort((a, b) => a.away - b.away)[0];
    if (!leader) return;
    const [x, y] = this.pointerAt(event);
    const to: Vec2 = [leader.x + x - from[0], leader.y + y - from[1]];
    const moved = dragTo(leader.input, leader.value, this.state, lens, to);
    if (!moved) return;
    const shift = moved.map((coordinate, axis) =>
      every.reduce((wanted, { input, value }) => {
        const [least, most] = rangeOf(input, axis);
        return clamp(wanted, least - value[axis], most - value[axis]);
      }, coordinate - leader.value[axis]),
    );
    for (const { name, input, points } of held) {
      // Twelve decimals drop the rounding of the sum, and adding 0 turns -0 into 0.
      const shifted = points.map((value) =>
        value.map(
          (each, axis) => clamp(Number((each + shift[axis]).toFixed(12)), ...rangeOf(input, axis)) + 0,
        ),
      );
      this.host.setInput(name, input.kind === 'point' ? shifted[0] : shifted);
    }
  }
}
