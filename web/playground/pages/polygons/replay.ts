// Replays what the planar engine reported, in the caller's units. It decides nothing: every edge, order and winding
// number is the kernel's.

import type { Vec2 } from 'raystroke';
import type { Step as Recorded } from 'raystroke/explain';

/** An edge on the sweep line. `winding`, `isInside` and `countedBy` are of the face on its right. */
export interface ActiveEdge {
  slot: number;
  start: Vec2;
  end: Vec2;
  /** What crossing it from left to right adds to the winding number. */
  delta: number;
  winding: number;
  isInside: boolean;
  /** Missing for the moment between an edge's entry and the count of its face. */
  countedBy?: Recorded;
}

/** One change to the sweep line. */
export interface Moment {
  kind: 'enter' | 'count' | 'continue' | 'leave' | 'cut' | 'schedule' | 'swap';
  step: Recorded;
  /** How far the sweep has come. */
  at: Vec2;
  /** From left to right, after the change. */
  active: ActiveEdge[];
  /** The edge that changed, or the left one of a pair, and its place in the list. */
  edge: ActiveEdge;
  index: number;
  /** The crossings that have been foreseen so far, the latest last. */
  foreseen: Vec2[];
}

export interface Pass {
  /** The corners that were drawn for this pass, each with the label of the edge that it starts. */
  corners: { point: Vec2; label: number; step: Recorded }[];
  moments: Moment[];
  roundings: { exact: Vec2; rounded: Vec2; step: Recorded }[];
  output: [Vec2, Vec2][];
  /** Nothing crossed and no edge was dropped, so this pass is the last. */
  isClean: boolean;
  step: Recorded;
}

export interface Placed {
  step: Recorded;
  /** The point whose x is the value at this index. */
  point(index: number): Vec2;
}

/** Steps hold grid coordinates. `shift` is taken off the grid's origin first, so far coordinates keep their fractions. */
export function placed(steps: Recorded[], shift = 0): Placed[] {
  let grid = [shift, shift, 1];
  return steps.map((step) => {
    if (step.name === 'planar.grid') grid = step.values;
    const [x, y, size] = grid;
    return {
      step,
      point: (at) => [x - shift + step.values[at] * size, y - shift + step.values[at + 1] * size],
    };
  });
}

function momentAfter(last: Moment | undefined, { step, point }: Placed): Moment | undefined {
  const { at = point(1), active = [], foreseen = [] } = last ?? {};
  const [slot] = step.values;
  const index = active.findIndex((edge) => edge.slot === slot);
  const edge = active[index];
  const moment = { step, at: point(1), active, edge, index, foreseen };
  switch (step.name) {
    case 'planar.enter': {
      const [left, delta] = step.values.slice(5);
      const added = { slot, start: point(1), end: point(3), delta, winding: 0, isInside: false };
      const place = active.findIndex((other) => other.slot === left) + 1;
      return {
        ...moment,
        kind: 'enter',
        active: active.toSpliced(place, 0, added),
        edge: added,
        index: place,
      };
    }
    case 'planar.count': {
      const counted = { ...edge, winding: step.values[1], isInside: step.values[2] !== 0, countedBy: step };
      return { ...moment, kind: 'count', at, active: active.with(index, counted), edge: counted };
    }
    case 'planar.continue': {
      const next = { ...edge, start: point(1), end: point(3) };
      return { ...moment, kind: 'continue', active: active.with(index, next), edge: next };
    }
    case 'planar.leave':
      return { ...moment, kind: step.values[3] ? 'cut' : 'leave', active: active.toSpliced(index, 1) };
    case 'planar.schedule':
      return { ...moment, kind: 'schedule', at, foreseen: [...foreseen, point(1)] };
    case 'planar.swap': {
      // The edges change slots, and the faces stay with the slots.
      const right = active[index + 1];
      const lineOf = ({ start, end, delta }: ActiveEdge) => ({ start, end, delta });
      const pair = [
        { ...edge, ...lineOf(right) },
        { ...right, ...lineOf(edge) },
      ];
      return { ...moment, kind: 'swap', active: active.toSpliced(index, 2, ...pair), edge: pair[0] };
    }
    default:
      return undefined;
  }
}

/** A call resolves one or more sets of rings, each by passes until one is clean. */
export function replay(steps: Recorded[], shift = 0): Pass[][] {
  const resolves: Pass[][] = [];
  const fresh = (): Omit<Pass, 'isClean' | 'step'> => ({
    corners: [],
    moments: [],
    roundings: [],
    output: [],
  });
  let pass = fresh();
  for (const each of placed(steps, shift)) {
    const { step, point } = each;
    const moment = momentAfter(pass.moments.at(-1), each);
    if (moment) pass.moments.push(moment);
    else if (step.name === 'planar.corner')
      pass.corners.push({ point: point(0), label: step.values[2], step });
    else if (step.name === 'planar.round') pass.roundings.push({ exact: point(0), rounded: point(2), step });
    else if (step.name === 'planar.output') pass.output.push([point(0), point(2)]);
    else if (step.name === 'planar.pass') {
      if (step.values[0] === 1) resolves.push([]);
      resolves[resolves.length - 1].push({ ...pass, isClean: step.values[1] !== 0, step });
      pass = fresh();
    }
  }
  return resolves;
}
