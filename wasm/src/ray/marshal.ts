// Rays and hits on their way through the scratch block; wasm/bindings/ray.cpp is the other side.

import type { Crossing } from '../runtime/boundary.js';
import { badNumber, readChoice, readNumber, readObject, readOptions } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { writeVector, writeVectorOf } from '../runtime/vectors.js';
import type { BoxHit, Hits, MeshHit, Ray, SideOption, TriangleHit } from './types.js';

/** Where a query's other arguments start in the scratch block. */
export const afterRay = 8;
export const meshHitLength = 11;

const sides = ['both', 'front', 'back'] as const;

export function readSide(call: string, options: SideOption | undefined): number {
  return options === undefined ? 0 : readChoice(call, 'side', readOptions(call, options).side, sides);
}

export function writeRange(call: string, range: Pick<Ray, 'near' | 'far'>, scratch: Float64Array): void {
  const { near, far = Infinity } = range;
  if (typeof far !== 'number' || Number.isNaN(far)) badNumber(call, 'far', far);
  scratch[6] = readNumber(call, 'near', near, 0);
  scratch[7] = far;
}

/** Without `dimensions`, the origin decides them. */
export function writeRay(call: string, ray: Ray, scratch: Float64Array, dimensions?: 2 | 3): 2 | 3 {
  const { origin, direction } = readObject(call, 'ray', ray);
  if (dimensions) writeVectorOf(dimensions, call, 'ray.origin', origin, scratch, 0);
  else dimensions = writeVector(call, 'ray.origin', origin, scratch, 0);
  writeVectorOf(dimensions, call, 'ray.direction', direction, scratch, 3);
  writeRange(call, ray, scratch);
  return dimensions;
}

export function readTriangleHit(from: Float64Array): TriangleHit {
  const { triangle: _, ...hit } = readMeshHit(from, 0);
  return hit;
}

export function readMeshHit(from: Float64Array, at: number): MeshHit {
  return {
    t: from[at],
    u: from[at + 1],
    v: from[at + 2],
    point: [from[at + 3], from[at + 4], from[at + 5]],
    normal: [from[at + 6], from[at + 7], from[at + 8]],
    frontFace: from[at + 9] !== 0,
    triangle: from[at + 10] | 0,
  };
}

export function readBoxHit(from: Float64Array): BoxHit {
  return { tEnter: from[0], tExit: from[1], inside: from[2] !== 0, normal: [from[3], from[4], from[5]] };
}

/** Arrays for `count` results: new ones, or those of `out`, which may be longer. */
export function hitsFor(call: string, count: number, out: Hits | undefined): Hits {
  if (out === undefined) return { t: new Float64Array(count), index: new Int32Array(count) };
  const { t, index } = readObject(call, 'out', out);
  if (!(t instanceof Float64Array && index instanceof Int32Array)) {
    invalid(call, 'out must hold a Float64Array t and an Int32Array index');
  }
  const room = Math.min(t.length, index.length);
  if (room < count) invalid(call, `out has room for ${room} results; ${count} are needed`);
  if (t.length === count && index.length === count) return out;
  return { t: t.subarray(0, count), index: index.subarray(0, count) };
}

/** Copies numbers into the heap, floats as floats, and gives the arguments that describe them there. */
export function stageFloats(
  crossing: Crossing,
  name: string,
  values: ArrayLike<unknown>,
): [address: number, length: number, itemBytes: number] {
  return values instanceof Float32Array
    ? [crossing.stage(name, Float32Array, values), values.length, 4]
    : [crossing.stage(name, Float64Array, values), values.length, 8];
}
