import { stroke } from 'raystroke';
import { Vector2 } from 'three';
import { SVGLoader } from 'three/addons/loaders/SVGLoader.js';
import { paintedArea } from '../../../lessons/area.js';
import { range } from '../../../lessons/vectors.js';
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

/** Each side gets the lines in its own form, and fills one list of triangles. */
export function raceStrokes({ roads }: Entry): Result {
  const lines = roads.features
    .flatMap(({ geometry }) =>
      geometry.type === 'LineString' ? [geometry.coordinates] : geometry.coordinates,
    )
    .map((line) => line.map(onGround));
  const offsets = new Uint32Array(lines.length + 1);
  for (const [at, line] of lines.entries()) offsets[at + 1] = offsets[at] + line.length;
  const flat = { coords: Float64Array.from(lines.flat(2)), offsets };
  const paths = lines.map((line) => line.map(([x, y]) => new Vector2(x, y)));
  const style = SVGLoader.getStrokeStyle(width, undefined, 'miter', 'butt', miterLimit);
  return judge({
    ours: () => stroke(flat, { width, join: 'miter', miterLimit }),
    peer() {
      const vertices: number[] = [];
      let count = 0;
      for (const path of paths)
        count += SVGLoader.pointsToStrokeWithBuffers(
          path,
          style,
          undefined,
          undefined,
          vertices,
          undefined,
          undefined,
          count,
        );
      return vertices;
    },
    agree(ours, vertices) {
      const positions = Float32Array.from(vertices.filter((_, at) => at % 3 !== 2));
      return sameCover(paintedArea(ours), paintedArea({ positions, indices: range(positions.length / 2) }));
    },
  });
}
