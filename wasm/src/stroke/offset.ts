import { readNumber } from '../runtime/checks.js';
import { linesKernel } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { type Lines, stageLines } from './input.js';
import { type OutlineOptions, outlineOptionNames, readOutline } from './outline.js';
import { copyPolylines, type Polylines } from './results.js';

const call = 'offset';

/**
 * The parallel of each line, without loops: a positive distance is to the left when y points up. Parts that
 * would come nearer than `distance` to the line are left out, so a line may give several pieces, or none.
 * The default join is round, and `cap` has no effect.
 */
export function offset(lines: Lines, distance: number, options?: OutlineOptions): Polylines {
  const kernel = linesKernel(call);
  readNumber(call, 'distance', distance);
  return inScope(kernel, call, (scope) => {
    const staged = stageLines(scope, lines);
    const outline = readOutline(scope, readOptions(call, options, outlineOptionNames));
    return copyPolylines(
      scope,
      scope.own(kernel.functions.offset(staged.lines, distance, outline), staged.rename),
    );
  });
}
