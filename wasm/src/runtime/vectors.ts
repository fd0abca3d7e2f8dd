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

/** @internal */
export function vectorAt(numbers: Float64Array, at: number): Vec3 {
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

/** @internal A vector to pass by name, with z = 0 for a 2D one. Without `dimensions`, either will do. */
export function readVector(call: string, name: string, value: unknown, dimensions?: 2 | 3): Vec3 {
  const numbers = new Float64Array(3);
  if (dimensions) writeVectorOf(dimensions, call, name, value, numbers, 0);
  else writeVector(call, name, value, numbers, 0);
  return vectorAt(numbers, 0);
}

/** @internal */
export function dimensionsOf(call: string, name: string, value: unknown): 2 | 3 {
  return writeVector(call, name, value, new Float64Array(3), 0);
}

/** @internal Writes x, y, z, w at `into[at]`, from a list or an object such as a three.js Quaternion. */
export function writeQuaternion(
  call: string,
  name: string,
  value: unknown,
  into: Float64Array,
  at: number,
): void {
  // A three.js Quaternion has a method named `length`.
  const listed = isObject(value) && typeof value.length === 'number';
  if (!isObject(value) || (listed && value.length !== 4)) {
    invalid(call, `${name} is ${show(value)}; expected the four numbers of a quaternion`);
  }
  for (let index = 0; index < 4; index++) {
    const part = value[listed ? index : 'xyzw'[index]];
    if (!inRange(part)) badNumber(call, `${name}[${index}]`, part);
    into[at + index] = part;
  }
}
