import { Crossing } from '../runtime/boundary.js';
import { readNumber, readOptions } from '../runtime/checks.js';
import { activeKernel } from '../runtime/kernel.js';
import { type Lines, stageLines } from './input.js';
import { type OutlineOptions, stageOutline } from './outline.js';
import { type Polylines, takePolylines } from './results.js';

const call = 'offset';

/**
 * The parallel of each line, without loops: a positive distance is to the left when y points up. Parts that
 * would come nearer than `distance` to the line are left out, so a line may give several pieces, or none.
 * The default join is round, and `cap` has no effect.
 */
export function offset(lines: Lines, distance: number, options?: OutlineOptions): Polylines {
  const kernel = activeKernel(call);
  readNumber(call, 'distance', distance);
  return Crossing.run(kernel, call, (crossing) => {
    const { address, rename } = stageLines(crossing, lines);
    const outline = stageOutline(crossing, readOptions(call, options));
    crossing.check(kernel.functions.offset(address, outline, distance), rename);
    return takePolylines(crossing);
  });
}
