import { chunkSize, type Level } from '../detail/job.js';
import type { Box, View } from './camera.js';

/** Consecutive points to draw, moved east by a whole number of worlds. */
export interface Run {
  first: number;
  end: number;
  copy: number;
}

/** Hidden chunks between two visible ones are cheaper to send than another draw call, up to this many. */
const widestGap = 4;
const mostCopies = 32;

/** The copies of the world in which something from `left` to `right` meets the box. */
function copiesInView(view: View, box: Box, left: number, right: number): [first: number, last: number] {
  const [first, last] = [Math.ceil(box[0] - right), Math.floor(box[2] - left)];
  if (view.globe || view.repeats) {
    const middle = Math.round(view.x - (left + right) / 2);
    const spread = mostCopies + Math.ceil(right - left);
    return [Math.max(first, middle - spread), Math.min(last, middle + spread)];
  }
  return [Math.max(first, 0), Math.min(last, 0)];
}

/** The parts of a level that meet the box. */
export function visibleRuns({ boxes, count }: Level, view: View, box: Box): Run[] {
  const runs: Run[] = [];
  const open = new Map<number, Run>();
  // On a whole globe every copy lands in the same place, so one is enough.
  const single = view.globe && box[2] - box[0] >= 1;
  for (let at = 0; at < boxes.length; at += 4) {
    if (boxes[at + 1] > box[3] || boxes[at + 3] < box[1]) continue;
    const first = (at / 4) * chunkSize;
    const end = Math.min(first + chunkSize, count);
    const [firstCopy, lastCopy] = single ? [0, 0] : copiesInView(view, box, boxes[at], boxes[at + 2]);
    for (let copy = firstCopy; copy <= lastCopy; copy++) {
      const run = open.get(copy);
      if (run && first - run.end <= widestGap * chunkSize) {
        run.end = end;
      } else {
        runs.push({ first, end, copy });
        open.set(copy, runs[runs.length - 1]);
      }
    }
  }
  return runs;
}
