import { badNumber, inRange, isObject } from './checks.js';
import { invalid, show } from './errors.js';

/** A vector going in: an array, or an object such as a three.js Vector3. */
export type VecLike = ArrayLike<number> | { x: number; y: number; z?: number };
export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
export type Floats = Float32Array | Float64Array | number[];

/** @internal Writes x, y, z at `into[at]`, with z = 0 for a 2D vector, and returns the dimensions it had. */
export function writeVector(
  call: string,
  name: string,
  value: unknown,
  into: Float64Array,
  at: number,
): 2 | 3 {
  if (!isObject(value)) invalid(call, `${name} is ${show(value)}; expected [x, y, z] or {x, y, z}`);
  const { length } = value;
  const listed = typeof length === 'number';
  if (listed && length !== 2 && length !== 3)
    invalid(call, `${name} has ${length} components; expected 2 or 3`);
  const x = listed ? value[0] : value.x;
  const y = listed ? value[1] : value.y;
  const flat = listed ? length === 2 : value.z === undefined;
  const z = flat ? 0 : listed ? value[2] : value.z;
  if (!inRange(x)) badNumber(call, name + (listed ? '[0]' : '.x'), x);
  if (!inRange(y)) badNumber(call, name + (listed ? '[1]' : '.y'), y);
  if (!inRange(z)) badNumber(call, name + (listed ? '[2]' : '.z'), z);
  into[at] = x;
  into[at + 1] = y;
  into[at + 2] = z;
  return flat ? 2 : 3;
}

/** @internal As `writeVector`, where only `dimensions` will do. */
export function writeVectorOf(
  dimensions: 2 | 3,
  call: string,
  name: string,
  value: unknown,
  into: Float64Array,
  at: number,
): void {
  const found = writeVector(call, name, value, into, at);
  if (found !== dimensions) invalid(call, `${name} is ${found}D; expected ${dimensions}D`);
}
