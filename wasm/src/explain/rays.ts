import { check, scratchOf } from '../runtime/boundary.js';
import { readObject, readOptions } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { type VecLike, writeVectorOf } from '../runtime/vectors.js';
import { recordingKernel } from './init.js';
import { readSize, writeBounds } from './input.js';

/** The recipes know no `near` or `far`. */
export interface RecipeRay {
  origin: VecLike;
  direction: VecLike;
}

export interface Epsilons {
  /** A triangle counts only if its determinant is below minus this. Default 1e-5. */
  epsilon?: number;
  /** How far outside [0, 1] u and v may be. Default 0.001. */
  slack?: number;
}

function writeRay(call: string, ray: RecipeRay, dimensions: 2 | 3, scratch: Float64Array): void {
  writeVectorOf(dimensions, call, 'ray.origin', readObject(call, 'ray', ray).origin, scratch, 0);
  writeVectorOf(dimensions, call, 'ray.direction', ray.direction, scratch, 3);
  if (scratch[3] === 0 && scratch[4] === 0 && scratch[5] === 0) invalid(call, 'ray.direction is zero');
}

/** Ray against triangle, as taught. It misses front faces and small triangles, and hits outside large ones. */
export function mollerTrumbore(
  ray: RecipeRay,
  a: VecLike,
  b: VecLike,
  c: VecLike,
  options?: Epsilons,
): { t: number; u: number; v: number } | null {
  const call = 'mollerTrumbore';
  const kernel = recordingKernel(call);
  const given = readOptions(call, options);
  const epsilon = readSize(call, 'epsilon', given.epsilon, 1e-5);
  const slack = readSize(call, 'slack', given.slack, 0.001);
  const scratch = scratchOf(kernel);
  writeRay(call, ray, 3, scratch);
  writeVectorOf(3, call, 'a', a, scratch, 6);
  writeVectorOf(3, call, 'b', b, scratch, 9);
  writeVectorOf(3, call, 'c', c, scratch, 12);
  if (!check(kernel, call, kernel.functions.recipeTriangle(epsilon, slack))) return null;
  return { t: scratch[0], u: scratch[1], v: scratch[2] };
}

/** Ray against box in 2D or 3D, as taught. It hits boxes behind the ray, and misses along a face. */
export function clampedSlabs(ray: RecipeRay, box: { min: VecLike; max: VecLike }): boolean {
  const call = 'clampedSlabs';
  const kernel = recordingKernel(call);
  const scratch = scratchOf(kernel);
  const dimensions = writeBounds(call, 'box', box, scratch, 6);
  writeRay(call, ray, dimensions, scratch);
  return check(kernel, call, kernel.functions.recipeBox(dimensions)) === 1;
}
