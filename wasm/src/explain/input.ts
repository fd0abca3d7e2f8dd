import { readNumber, readObject } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { type VecLike, writeVector, writeVectorOf } from '../runtime/vectors.js';

/** @internal */
export function readSize(call: string, name: string, value: unknown, fallback?: number): number {
  const size = readNumber(call, name, value, fallback);
  return size >= 0 ? size : invalid(call, `${name} is ${size}; expected 0 or more`);
}

/** @internal Writes min then max at `into[at]`, and returns the box's dimensions. */
export function writeBounds(
  call: string,
  name: string,
  box: { min: VecLike; max: VecLike },
  into: Float64Array,
  at: number,
): 2 | 3 {
  const dimensions = writeVector(call, `${name}.min`, readObject(call, name, box).min, into, at);
  writeVectorOf(dimensions, call, `${name}.max`, box.max, into, at + 3);
  for (let axis = 0; axis < dimensions; axis++) {
    if (into[at + axis] > into[at + 3 + axis])
      invalid(call, `${name}.min[${axis}] is above ${name}.max[${axis}]`);
  }
  return dimensions;
}
