// Where a handle goes when it is dragged or nudged.

import { vec3 } from 'gl-matrix';
import type { Vec2 } from 'raystroke';
import type { Lens } from './camera.js';
import { clamp, type HandleOptions, rangeOf, type State } from './inputs.js';

type Handle = HandleOptions<number[]>;

export const placeOf = (input: Handle, value: number[], state: State) => input.place?.(value, state) ?? value;

function snapOf({ snap }: Handle, { pixel, zoom }: Lens): number {
  if (snap === undefined) return 10 ** Math.floor(Math.log10(pixel * 2));
  return snap / 10 ** Math.max(0, Math.ceil(Math.log10(zoom / 2)));
}

/** Rounds the coordinates that differ from `before` to tidy numbers, and keeps all of them in range. */
export function settle(input: Handle, value: number[], lens: Lens, before?: number[]): number[] {
  const snap = snapOf(input, lens);
  return value.map((coordinate, axis) => {
    if (coordinate === before?.[axis]) return coordinate;
    // Adding 0 turns -0, which JSON cannot hold, into 0.
    return clamp(Number((Math.round(coordinate / snap) * snap).toPrecision(14)), ...rangeOf(input, axis)) + 0;
  });
}

/** The value under a place on the canvas. A point that is free in 3D moves in the plane that faces the eye. */
export function dragTo(
  input: Handle,
  start: number[],
  state: State,
  lens: Lens,
  pointer: Vec2,
): number[] | null {
  const ray = lens.ray(pointer);
  const picked = input.pick?.(ray, state);
  if (picked) return settle(input, picked, lens);
  const shown = placeOf(input, start, state);
  const anchor = [0, 1, 2].map((axis) => shown[axis] ?? 0);
  // The last such axis, so that a flat handle with one axis locked still moves in the plane of the picture.
  const locked = anchor.findLastIndex(
    (_, axis) => axis >= start.length || rangeOf(input, axis)[0] === rangeOf(input, axis)[1],
  );
  const normal =
    locked < 0
      ? lens.ray(lens.project(lens.center)).direction
      : anchor.map((_, axis) => Number(axis === locked));
  const distance =
    vec3.dot(normal, vec3.subtract([0, 0, 0], anchor, ray.origin)) / vec3.dot(normal, ray.direction);
  if (!Number.isFinite(distance) || (lens.solid && distance < 0)) return null;
  const value = start.map(
    (each, axis) => each - anchor[axis] + ray.origin[axis] + distance * ray.direction[axis],
  );
  return settle(input, value, lens);
}

/** One key press: along the world axis that looks most like the given right, up and away on the screen. */
export function nudge(
  input: Handle,
  value: number[],
  state: State,
  lens: Lens,
  [right, up, away]: number[],
  pixels: number,
): number[] {
  const { matrix } = lens;
  const screen = (axis: number) => [
    matrix[4 * axis] * lens.rect.width,
    matrix[4 * axis + 1] * lens.rect.height,
    matrix[4 * axis + 3],
  ];
  // Each screen direction takes an axis of its own, so that the keys reach every axis from any angle.
  const free = value
    .map((_, axis) => axis)
    .filter((axis) => rangeOf(input, axis)[0] < rangeOf(input, axis)[1]);
  const wanted = [right, up, away];
  for (const [direction, amount] of wanted.entries()) {
    free.sort((a, b) => Math.abs(screen(b)[direction]) - Math.abs(screen(a)[direction]));
    const axis = free.length > 1 || amount !== 0 ? free.shift() : undefined;
    if (axis === undefined || amount === 0) continue;
    const distance =
      Math.max(pixels * lens.pixel, snapOf(input, lens)) * amount * (Math.sign(screen(axis)[direction]) || 1);
    const moved = settle(input, value.with(axis, value[axis] + distance), lens, value);
    return Number.isNaN(lens.project(placeOf(input, moved, state))[0]) ? value : moved;
  }
  return value;
}
