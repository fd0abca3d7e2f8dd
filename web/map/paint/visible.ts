import { scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import type { Level } from '../../../wasm/src/map/levels.js';
import type { Look } from '../lines/look.js';
import type { Box, Camera, View } from './camera.js';
import { reachOnGround } from './units.js';

/** Consecutive points of a level. Adding `renumber` to a feature's number there gives its number in the layer. */
export interface Piece {
  level: Level;
  first: number;
  end: number;
  renumber: number;
}

/** A piece to draw, moved east by a whole number of worlds. */
export interface Run extends Piece {
  copy: number;
}

/** Hidden chunks between two visible ones are cheaper to send than another draw call, up to this many. */
const widestGap = 4;
const mostCopies = 32;

/** The ground in view, with room for the lines that reach into it from outside. */
export function seenBox(look: Look, camera: Camera): Box {
  const { view } = camera;
  const [left, top, right, bottom] = camera.footprint(...(look.heightRange ?? [0, 0]));
  const marginAt = (past: number) => {
    const stretch = Math.max(
      scaleFactorAt(Math.max(top - past, -0.7)),
      scaleFactorAt(Math.min(bottom + past, 1.7)),
    );
    return (reachOnGround(look, view, stretch) + 2) / view.scale;
  };
  // In the air a pixel's width covers more ground the farther off it is.
  const margin = marginAt(marginAt(0)) * (look.heightRange ? 16 : 1);
  return [left - margin, top - margin, right + margin, bottom + margin];
}

/** The parts of a piece that meet the box. */
export function visibleRuns(piece: Piece, chunkSize: number, view: View, box: Box): Run[] {
  const { level, renumber } = piece;
  const { boxes } = level;
  const runs: Run[] = [];
  const open = new Map<number, Run>();
  // On a whole globe every copy lands in the same place, so one is enough.
  const single = view.globe && box[2] - box[0] >= 1;
  const repeats = view.globe || view.repeats;
  // A frame passes thousands of chunks, so nothing is allocated for those out of view.
  for (let chunk = Math.floor(piece.first / chunkSize); chunk * chunkSize < piece.end; chunk++) {
    const at = 4 * chunk;
    if (boxes[at + 1] > box[3] || boxes[at + 3] < box[1]) continue;
    const left = boxes[at];
    const right = boxes[at + 2];
    const firstCopy = single ? 0 : Math.ceil(box[0] - right);
    const lastCopy = single ? 0 : Math.floor(box[2] - left);
    if (firstCopy > lastCopy) continue;
    const middle = repeats && !single ? Math.round(view.x - (left + right) / 2) : 0;
    const spread = repeats ? mostCopies + Math.ceil(right - left) : 0;
    const first = Math.max(chunk * chunkSize, piece.first);
    const end = Math.min((chunk + 1) * chunkSize, piece.end);
    if (first === end) continue;
    for (
      let copy = Math.max(firstCopy, middle - spread);
      copy <= Math.min(lastCopy, middle + spread);
      copy++
    ) {
      const run = open.get(copy);
      if (run && first - run.end <= widestGap * chunkSize) {
        run.end = end;
      } else {
        runs.push({ level, first, end, renumber, copy });
        open.set(copy, runs[runs.length - 1]);
      }
    }
  }
  return runs;
}
