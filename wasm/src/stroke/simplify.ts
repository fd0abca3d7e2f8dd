import { readNumber } from '../runtime/checks.js';
import { linesKernel } from '../runtime/kernel.js';
import { inScope } from '../runtime/scope.js';
import { type Lines, stageLines } from './input.js';
import { copyPolylines, type Polylines } from './results.js';

const call = 'simplify';

/** Keeps a subset of each line's points, its ends among them, and strays no farther than `tolerance` in the plane. */
export function simplify(lines: Lines, tolerance: number): Polylines {
  const kernel = linesKernel(call);
  readNumber(call, 'tolerance', tolerance);
  return inScope(kernel, call, (scope) => {
    const staged = stageLines(scope, lines);
    return copyPolylines(scope, scope.own(kernel.functions.simplify(staged.lines, tolerance), staged.rename));
  });
}
