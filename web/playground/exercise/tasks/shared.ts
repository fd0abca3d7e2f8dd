// What the tasks have in common.

import type { Vec2 } from 'raystroke';
import { format } from '../../shell/numbers.js';
import type { Dice, Task } from '../task.js';

/** Quarters keep a dragged case exact too. */
export const room = { min: [-6, -4], max: [6, 4], snap: 0.25 };

export const pointIn = (dice: Dice, [width, height]: Vec2, step = 1): Vec2 => [
  dice(-width / step, width / step) * step,
  dice(-height / step, height / step) * step,
];

export const same = (a: number[], b: number[]) => a.every((value, axis) => value === b[axis]);

/** For a function that returns when something is hit, or null. */
export function timeOrMiss(
  tolerance: number,
): Pick<Task<never, number | null>, 'read' | 'form' | 'judge' | 'describe'> {
  const describe = (t: number | null, digits = 3) =>
    t === null ? 'finds no hit' : `finds a hit at t\u00a0=\u00a0${format(t, digits)}`;
  return {
    form: 'a number, or null for a miss',
    read: (value) =>
      value === null || (typeof value === 'number' && !Number.isNaN(value)) ? value : undefined,
    describe: (t) => describe(t),
    judge(given, wanted) {
      if (given === null || wanted === null) {
        if (given === wanted) return undefined;
        return given === null
          ? { kind: 'false miss', says: 'misses a real hit.' }
          : { kind: 'false hit', says: `${describe(given)}, where there is none.` };
      }
      if (Math.abs(given - wanted) <= tolerance * Math.max(1, wanted)) return undefined;
      const digits = format(given) === format(wanted) ? 12 : 3;
      return {
        kind: 'wrong time',
        says: `${describe(given, digits)}, and not at ${format(wanted, digits)}.`,
      };
    },
  };
}
