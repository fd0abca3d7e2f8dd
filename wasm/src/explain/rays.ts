import { readObject } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { readOptions } from '../runtime/options.js';
import { readVector, type VecLike } from '../runtime/vectors.js';
import { recordingKernel } from './init.js';
import { readBounds, readSize } from './input.js';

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

function readRay(call: string, ray: RecipeRay, dimensions: 2 | 3) {
  const origin = readVector(call, 'ray.origin', readObject(call, 'ray', ray).origin, dimensions);
  const direction = readVector(call, 'ray.direction', ray.direction, dimensions);
  if (direction.every((part) => part === 0)) invalid(call, 'ray.direction is zero');
  return { origin, direction };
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
  const given = readOptions(call, options, ['epsilon', 'slack']);
  const epsilon = readSize(call, 'epsilon', given.epsilon, 1e-5);
  const slack = readSize(call, 'slack', given.slack, 0.001);
  const { origin, direction } = readRay(call, ray, 3);
  const [first, second, third] = Object.entries({ a, b, c }).map(([name, corner]) =>
    readVector(call, name, corner, 3),
  );
  return kernel.functions.recipeTriangle(origin, direction, first, second, third, epsilon, slack) ?? null;
}

/** Ray against box in 2D or 3D, as taught. It hits boxes behind the ray, and misses along a face. */
export function clampedSlabs(ray: RecipeRay, box: { min: VecLike; max: VecLike }): boolean {
  const call = 'clampedSlabs';
  const kernel = recordingKernel(call);
  const { dimensions, min, max } = readBounds(call, 'box', box);
  const { origin, direction } = readRay(call, ray, dimensions);
  return kernel.functions.recipeBox(origin, direction, min, max, dimensions);
}
