// The cases that are one move simpler than a given one: fewer points, shorter numbers, sliders where they began.

import { type Inputs, rangeOf, type State } from '../figure/inputs.js';
import { pointsOf } from './task.js';

type Move = (value: number, axis: number, handle: number) => number;

/** Whether the figure can show the case. */
export const isInRange = (inputs: Inputs, state: State) =>
  Object.entries(inputs).every(
    ([name, input]) =>
      (input.kind !== 'point' && input.kind !== 'path') ||
      pointsOf({ [name]: input }, state).every((point) =>
        point.every((value, axis) => value >= rangeOf(input, axis)[0] && value <= rangeOf(input, axis)[1]),
      ),
  );

function moved(inputs: Inputs, state: State, move: Move): State {
  let handle = -1;
  const movePoint = (point: number[]) => {
    handle++;
    // Adding zero turns -0 into 0.
    return point.map((value, axis) => move(value, axis, handle) + 0);
  };
  const entries = Object.entries(inputs).map(([name, { kind }]) => {
    if (kind === 'point') return [name, movePoint(state[name] as number[])];
    return [name, kind === 'path' ? (state[name] as number[][]).map(movePoint) : state[name]];
  });
  return Object.fromEntries(entries);
}

function binaryPlaces(value: number): number {
  let places = 0;
  while (!Number.isInteger(value * 2 ** places)) places++;
  return places;
}

/** Every move lowers this, so shrinking ends. */
function complexity(inputs: Inputs, state: State): number {
  const ofCoordinates = pointsOf(inputs, state)
    .flat()
    .map((value) => 100 + 20 * binaryPlaces(value) + Math.abs(value) + (value < 0 ? 0.5 : 0));
  const ofSliders = Object.entries(inputs).map(([name, input]) =>
    input.kind === 'slider' ? Math.abs((state[name] as number) - input.initial) : 0,
  );
  return [...ofCoordinates, ...ofSliders].reduce((sum, each) => sum + each, 0);
}

function simplerNumbers(value: number): number[] {
  const rounded = Array.from({ length: binaryPlaces(value) }, (_, places) =>
    [Math.floor, Math.ceil].map((round) => round(value * 2 ** places) / 2 ** places),
  );
  return [...new Set([0, ...rounded.flat(), value - Math.sign(value), Math.abs(value)])];
}

function* variations(inputs: Inputs, state: State): Generator<State> {
  for (const [name, input] of Object.entries(inputs)) {
    if (input.kind === 'path') {
      const points = state[name] as number[][];
      if (points.length <= input.count[0]) continue;
      for (const at of points.keys()) yield { ...state, [name]: points.toSpliced(at, 1) };
    } else if (input.kind === 'slider') {
      const value = state[name] as number;
      yield { ...state, [name]: input.initial };
      yield { ...state, [name]: value + Math.sign(input.initial - value) * (input.step ?? 1) };
    }
  }
  const points = pointsOf(inputs, state);
  for (const point of points) yield moved(inputs, state, (value, axis) => value - point[axis]);
  for (const change of [Math.round, (value: number) => value / 2, (value: number) => value * 2])
    yield moved(inputs, state, change);
  for (const [handle, point] of points.entries()) {
    for (const [axis, old] of point.entries()) {
      for (const simpler of simplerNumbers(old)) {
        // Equal coordinates move together first, which keeps a level ray level and a repeated point repeated.
        yield moved(inputs, state, (value, along) => (along === axis && value === old ? simpler : value));
        yield moved(inputs, state, (value, along, at) => (along === axis && at === handle ? simpler : value));
      }
    }
  }
}

/** The boldest moves come first. */
export function* simplerCases(inputs: Inputs, state: State): Generator<State> {
  const present = complexity(inputs, state);
  for (const other of variations(inputs, state)) {
    if (complexity(inputs, other) < present && isInRange(inputs, other)) yield other;
  }
}
