import { readNumber, readObject } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { dimensionsOf, readVector, type VecLike } from '../runtime/vectors.js';

/** @internal */
export function readSize(call: string, name: string, value: unknown, fallback?: number): number {
  const size = readNumber(call, name, value, fallback);
  return size >= 0 ? size : invalid(call, `${name} is ${size}; expected 0 or more`);
}

/** @internal */
export function readBounds(call: string, name: string, box: { min: VecLike; max: VecLike }) {
  const dimensions = dimensionsOf(call, `${name}.min`, readObject(call, name, box).min);
  const min = readVector(call, `${name}.min`, box.min, dimensions);
  const max = readVector(call, `${name}.max`, box.max, dimensions);
  for (let axis = 0; axis < dimensions; axis++) {
    if (min[axis] > max[axis]) invalid(call, `${name}.min[${axis}] is above ${name}.max[${axis}]`);
  }
  return { dimensions, min, max };
}
