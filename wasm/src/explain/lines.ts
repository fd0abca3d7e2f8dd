import { countGroups, readNumber, readObject } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { type Vec2, type VecLike, writeVector } from '../runtime/vectors.js';
import { recordingKernel } from './init.js';
import { readSize } from './input.js';

export interface RecipeStrokeOptions {
  /** The full width. */
  width: number;
  /** RGBA per point. */
  colors?: Uint8Array;
  /** One level for the whole line. Default: the points' own z, if they have one. */
  z?: number;
}

/** Shaped as the result of `stroke`, so that the same code draws both. */
export interface RecipeTriangles {
  positions: Float32Array;
  origin: Vec2;
  indices: Uint32Array;
  z?: Float32Array;
  colors?: Uint8Array;
}

const mostPoints = 100_000;

function strokeBy(
  call: string,
  recipe: 'recipeMiterStrip' | 'recipeCapsules',
  points: VecLike[],
  options: RecipeStrokeOptions,
): RecipeTriangles {
  const kernel = recordingKernel(call);
  const count = countGroups(call, 'points', points, 1, mostPoints);
  const { colors, z } = readOptions(call, readObject(call, 'options', options), ['width', 'colors', 'z']);
  const width = readSize(call, 'width', options.width);
  if (colors !== undefined && !(colors instanceof Uint8Array && colors.length === 4 * count)) {
    invalid(call, `colors is not a Uint8Array of ${4 * count} items, four for each point`);
  }

  const point = new Float64Array(3);
  const coords = new Float64Array(2 * count);
  const levels = new Float32Array(count);
  let raised = z !== undefined;
  for (let index = 0; index < count; index++) {
    if (writeVector(call, `points[${index}]`, points[index], point, 0) === 3) raised = true;
    coords.set(point.subarray(0, 2), 2 * index);
    levels[index] = point[2];
  }
  if (z !== undefined) levels.fill(readNumber(call, 'z', z));

  return inScope(kernel, call, (scope) => {
    const strip = scope.own(kernel.functions[recipe](scope.stage('points', Float64Array, coords), width));
    const { sources } = strip;
    const triangles: RecipeTriangles = {
      positions: new Float32Array(strip.positions),
      origin: [0, 0],
      indices: scope.copy(strip.indices),
    };
    if (raised) triangles.z = Float32Array.from(sources, (source) => levels[source]);
    if (colors) {
      triangles.colors = new Uint8Array(4 * sources.length).map(
        (_, at) => colors[4 * sources[at >> 2] + (at & 3)],
      );
    }
    return triangles;
  });
}

/** One thick line as a miter strip, as taught. Sharp corners spike, and a reversal or a repeated point gives NaN. */
export function miterStrip(points: VecLike[], options: RecipeStrokeOptions): RecipeTriangles {
  return strokeBy('miterStrip', 'recipeMiterStrip', points, options);
}

/** One thick line as a quad and two 8-triangle round ends per segment, as taught. They overlap at each corner. */
export function segmentCapsules(points: VecLike[], options: RecipeStrokeOptions): RecipeTriangles {
  return strokeBy('segmentCapsules', 'recipeCapsules', points, options);
}
