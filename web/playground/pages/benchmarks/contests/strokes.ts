import { buildLine } from 'pixi.js';
import { stroke } from 'raystroke';
import { paintedArea } from '../../../lessons/area.js';
import type { Entry, Result } from '../races.js';
import { sameCover } from './answers.js';
import { judge } from './contest.js';

const width = 2;
const miterLimit = 4;

/** Metres east and north of the middle of Chicago. */
const onGround = ([longitude, latitude]: number[]) => [
  (longitude + 87.63) * 82_800,
  (latitude - 41.88) * 111_200,
];

/** Into one pair of pixi's plain arrays, or a pair for each line. Which is faster depends on the garbage collector. */
function pixiStroke(lines: number[][], apart: boolean) {
  const style = { width, join: 'miter', cap: 'butt', miterLimit, alignment: 0.5 } as const;
  const parts: { vertices: number[]; indices: number[] }[] = [];
  for (const line of lines) {
    const closed = line.length >= 8 && line[0] === line.at(-2) && line[1] === line.at(-1);
    if (apart || parts.length === 0) parts.push({ vertices: [], indices: [] });
    const { vertices, indices } = parts[parts.length - 1];
    buildLine(line, style, false, closed, vertices, indices);
  }
  return parts;
}

/** Each side gets the lines in its own form. */
export function raceStrokes({ roads }: Entry): Result {
  const lines = roads.features
    .flatMap(({ geometry }) =>
      geometry.type === 'LineString' ? [geometry.coordinates] : geometry.coordinates,
    )
    .map((line) => line.map(onGround));
  const offsets = new Uint32Array(lines.length + 1);
  for (const [at, line] of lines.entries()) offsets[at + 1] = offsets[at] + line.length;
  const flat = { coords: Float64Array.from(lines.flat(2)), offsets };
  const lists = lines.map((line) => line.flat());
  return judge({
    ours: () => stroke(flat, { width, join: 'miter', miterLimit }),
    peer: () => pixiStroke(lists, false),
    peerAnotherWay: () => pixiStroke(lists, true),
    agree: (ours, [{ vertices, indices }]) =>
      sameCover(paintedArea(ours), paintedArea({ positions: Float64Array.from(vertices), indices })),
  });
}
