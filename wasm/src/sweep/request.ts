// Packs shapes and motions as the `Mover` of wasm/bindings/sweep.cpp.

import { type Crossing, scratchOf, view } from '../runtime/boundary.js';
import { badNumber, countGroups, inRange, isObject, readNumber } from '../runtime/checks.js';
import { invalid, show } from '../runtime/errors.js';
import type { Kernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { writeVector } from '../runtime/vectors.js';

// Enums, because the bundler writes their values in place.
enum Field {
  First = 1,
  Second = 4,
  Rest = 7,
  Translation = 11,
  Spin = 14,
  End = 17,
}

enum Kind {
  Box,
  OrientedBox,
  Sphere,
  Capsule,
  Convex,
}

/** Where an argument goes in the request, and what errors call its parts. Made once, so that calls join no strings. */
function roleOf(slot: number, shape: string, motion: string) {
  return {
    at: slot * Field.End,
    shape,
    min: `${shape}.min`,
    max: `${shape}.max`,
    center: `${shape}.center`,
    halfExtents: `${shape}.halfExtents`,
    rotation: `${shape}.rotation`,
    radius: `${shape}.radius`,
    start: `${shape}.start`,
    end: `${shape}.end`,
    vertices: `${shape}.vertices`,
    motion,
    translation: `${motion}.translation`,
    spin: `${motion}.spin`,
  };
}

export type Role = ReturnType<typeof roleOf>;
export const roleA = roleOf(0, 'a', 'motionA');
export const roleB = roleOf(1, 'b', 'motionB');
export const roleInWorld = roleOf(0, 'shape', 'motion');

/** Only a hull has to be staged in the heap. */
export function isHull(shape: unknown): boolean {
  return isObject(shape) && shape.vertices !== undefined;
}

/** Kept outside the heap until it is sent, because staging a hull may move the scratch block. */
const numbers = new Float64Array(2 * Field.End);

/** The common case, a plain array of good numbers, without boxing them. Returns its length, or 0 for anything else. */
function copyPlain(value: unknown, into: Float64Array, at: number): number {
  if (!Array.isArray(value)) return 0;
  const { length } = value;
  const x = value[0];
  const y = value[1];
  const z = length === 2 ? 0 : value[2];
  if (length > 3 || typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') return 0;
  into[at] = x;
  into[at + 1] = y;
  into[at + 2] = z;
  return Math.abs(x) + Math.abs(y) + Math.abs(z) <= limits.magnitude ? length : 0;
}

/** Packs a box and its displacement if all three vectors are plain and alike. Returns their length, or 0. */
function copyPlainBox(min: unknown, max: unknown, move: unknown, into: Float64Array, at: number): number {
  const length = copyPlain(min, into, at + Field.First);
  if (!length || copyPlain(max, into, at + Field.Second) !== length) return 0;
  into[at] = Kind.Box;
  into[at + Field.Spin] = into[at + Field.Spin + 1] = into[at + Field.Spin + 2] = 0;
  return copyPlain(move, into, at + Field.Translation) === length ? length : 0;
}

const atRest = [undefined, undefined, [0, 0], [0, 0, 0]];

/** A short cut for what games ask most: sends two aligned boxes in straight motion. Returns their dimensions, or 0. */
export function sendBoxes(kernel: Kernel, a: unknown, moveA: unknown, b: unknown, moveB: unknown): number {
  if (!isObject(a) || !isObject(b)) return 0;
  // Read first, because a getter may use the scratch block.
  const { min: minA, max: maxA } = a;
  const { min: minB, max: maxB } = b;
  const into = scratchOf(kernel);
  const length = copyPlainBox(minA, maxA, moveA, into, 0);
  const ofB = moveB === undefined ? atRest[length] : moveB;
  return copyPlainBox(minB, maxB, ofB, into, Field.End) === length ? length : 0;
}

/** The arguments of one call. */
export class Request {
  /** `dimensions` is 0 until the first vector settles it. */
  constructor(
    readonly call: string,
    public dimensions: number,
    readonly crossing?: Crossing,
  ) {}

  addShape(role: Role, shape: unknown): void {
    const { at } = role;
    if (!isObject(shape)) this.#refuse(role, shape);
    if (shape.min !== undefined || shape.max !== undefined) {
      numbers[at] = Kind.Box;
      this.#vector(role.min, shape.min, at + Field.First);
      this.#vector(role.max, shape.max, at + Field.Second);
    } else if (shape.halfExtents !== undefined) {
      numbers[at] = Kind.OrientedBox;
      this.#vector(role.center, shape.center, at + Field.First);
      this.#vector(role.halfExtents, shape.halfExtents, at + Field.Second);
      this.#rotation(role.rotation, shape.rotation, at + Field.Rest);
    } else if (shape.start !== undefined || shape.end !== undefined) {
      numbers[at] = Kind.Capsule;
      this.#vector(role.start, shape.start, at + Field.First);
      this.#vector(role.end, shape.end, at + Field.Second);
      numbers[at + Field.Rest] = readNumber(this.call, role.radius, shape.radius);
    } else if (this.crossing && shape.vertices !== undefined) {
      numbers[at] = Kind.Convex;
      this.#hull(this.crossing, role.vertices, shape.vertices, at + Field.Rest);
    } else if (shape.center !== undefined || shape.radius !== undefined) {
      numbers[at] = Kind.Sphere;
      this.#vector(role.center, shape.center, at + Field.First);
      numbers[at + Field.Rest] = readNumber(this.call, role.radius, shape.radius);
    } else {
      this.#refuse(role, shape);
    }
  }

  addMotion(role: Role, motion: unknown): void {
    const { at } = role;
    if (!isObject(motion) || (motion.translation === undefined && motion.spin === undefined)) {
      this.addDisplacement(role, role.motion, motion);
      return;
    }
    this.addRest(role);
    if (motion.translation !== undefined)
      this.#vector(role.translation, motion.translation, at + Field.Translation);
    if (motion.spin === undefined) return;
    if (this.dimensions === 3) this.#vector(role.spin, motion.spin, at + Field.Spin);
    else numbers[at + Field.Spin + 2] = this.#angle(role.spin, motion.spin);
  }

  addDisplacement(role: Role, name: string, displacement: unknown): void {
    this.addRest(role);
    this.#vector(name, displacement, role.at + Field.Translation);
  }

  /** No motion. */
  addRest({ at }: Role): void {
    for (let index = Field.Translation; index < Field.End; index++) numbers[at + index] = 0;
  }

  send(kernel: Kernel): void {
    scratchOf(kernel).set(numbers);
  }

  #vector(name: string, value: unknown, at: number): void {
    const found = copyPlain(value, numbers, at) || writeVector(this.call, name, value, numbers, at);
    this.dimensions ||= found;
    if (found !== this.dimensions) this.#mixed(name, found);
  }

  #angle(name: string, value: unknown): number {
    return isObject(value) ? this.#mixed(name, 3) : readNumber(this.call, name, value, 0);
  }

  #rotation(name: string, value: unknown, at: number): void {
    if (this.dimensions === 2) {
      numbers[at] = this.#angle(name, value);
      return;
    }
    if (typeof value === 'number') this.#mixed(name, 2);
    const quaternion: unknown = value === undefined ? [0, 0, 0, 1] : value;
    if (!isObject(quaternion) || (quaternion.length ?? 4) !== 4) {
      invalid(this.call, `${name} is ${show(value)}; expected the four numbers of a quaternion`);
    }
    for (let index = 0; index < 4; index++) {
      const part = quaternion.length ? quaternion[index] : quaternion['xyzw'[index]];
      if (!inRange(part)) badNumber(this.call, `${name}[${index}]`, part);
      numbers[at + index] = part;
    }
  }

  #hull(crossing: Crossing, name: string, vertices: unknown, at: number): void {
    const count = countGroups(this.call, name, vertices, 1, limits.points);
    if (count === 0) invalid(this.call, `${name} is empty`);
    const address = crossing.reserve(24 * count);
    const coordinates = view(crossing.kernel, Float64Array, address, 3 * count);
    for (let index = 0; index < count; index++) {
      this.#vector(`${name}[${index}]`, (vertices as unknown[])[index], at);
      for (let axis = 0; axis < 3; axis++) coordinates[3 * index + axis] = numbers[at + axis];
    }
    numbers[at] = address;
    numbers[at + 1] = count;
  }

  #mixed(name: string, found: number): never {
    return invalid(this.call, `${name} is ${found}D, but the rest is ${this.dimensions}D`);
  }

  #refuse(role: Role, shape: unknown): never {
    const forms = '{min, max}, {center, halfExtents}, {center, radius}, {start, end, radius} or {vertices}';
    return invalid(this.call, `${role.shape} is ${show(shape)}; expected a shape: ${forms}`);
  }
}
