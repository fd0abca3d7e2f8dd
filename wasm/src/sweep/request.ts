// Packs shapes and motions as the `Mover` of wasm/bindings/sweep.cpp.

import type { SpaceScope } from '../ray/marshal.js';
import { countGroups, isObject, readNumber } from '../runtime/checks.js';
import { invalid, show } from '../runtime/errors.js';
import type { Kernel, SpaceFunctions } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { callStamp } from '../runtime/scope.js';
import { writeQuaternion, writeVector } from '../runtime/vectors.js';

/** Where an argument goes in the request, and what errors call its parts. Made once, so that calls join no strings. */
function roleOf(slot: number, shape: string, motion: string) {
  return {
    slot,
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

/** The number for each kind of shape, the same in every module. embind's own enums are slow to read. */
function kindsOf({ ShapeKind: { box, orientedBox, capsule, convex, sphere } }: SpaceFunctions) {
  return {
    box: box.value,
    orientedBox: orientedBox.value,
    capsule: capsule.value,
    convex: convex.value,
    sphere: sphere.value,
  };
}
let kinds: ReturnType<typeof kindsOf> | undefined;

const noRotation = [0, 0, 0, 1];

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

/** As `copyPlain`, for a quaternion. */
function copyPlainRotation(value: unknown, into: Float64Array, at: number): boolean {
  if (!Array.isArray(value) || value.length !== 4) return false;
  const x = value[0];
  const y = value[1];
  const z = value[2];
  const w = value[3];
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number' || typeof w !== 'number')
    return false;
  into[at] = x;
  into[at + 1] = y;
  into[at + 2] = z;
  into[at + 3] = w;
  return Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(w) <= limits.magnitude;
}

const atRest = [undefined, undefined, [0, 0], [0, 0, 0]];

/**
 * Two aligned boxes take less time to sweep than a Request takes to read them, so plain ones go straight to the
 * scratch block. Returns their dimensions, or 0 where they have to go by a Request.
 */
export function sendPlainBoxes(
  kernel: Kernel<SpaceFunctions>,
  a: unknown,
  motionA: unknown,
  b: unknown,
  motionB: unknown,
): number {
  if (!isObject(a) || !isObject(b)) return 0;
  const { min: minA, max: maxA } = a;
  if (minA === undefined) return 0;
  const { min: minB, max: maxB } = b;
  const stamp = callStamp();
  const dimensions = sendPlainBox(kernel, roleA, minA, maxA, motionA);
  const ofB = motionB === undefined ? atRest[dimensions] : motionB;
  const isPlain = sendPlainBox(kernel, roleB, minB, maxB, ofB) === dimensions;
  // A getter that called the package has written over the scratch block.
  return isPlain && callStamp() === stamp ? dimensions : 0;
}

function sendPlainBox(
  kernel: Kernel<SpaceFunctions>,
  role: Role,
  min: unknown,
  max: unknown,
  move: unknown,
): number {
  const { scratch, functions } = kernel;
  const layout = functions.moverLayout;
  const at = role.slot * layout.length;
  kinds ??= kindsOf(functions);
  scratch[at + layout.kind] = kinds.box;
  for (let axis = 0; axis < 3; axis++) scratch[at + layout.spin + axis] = 0;
  const dimensions = copyPlain(min, scratch, at + layout.first);
  const isPlain =
    copyPlain(max, scratch, at + layout.second) === dimensions &&
    copyPlain(move, scratch, at + layout.translation) === dimensions;
  return isPlain ? dimensions : 0;
}

/** The arguments of one call. */
export class Request {
  private readonly layout: SpaceFunctions['moverLayout'];

  /** `dimensions` is 0 until the first vector settles it. */
  constructor(
    private readonly scope: SpaceScope,
    public dimensions: number,
  ) {
    this.layout = scope.kernel.functions.moverLayout;
  }

  addShape(role: Role, shape: unknown): void {
    const { layout } = this;
    const { call, input, kernel } = this.scope;
    kinds ??= kindsOf(kernel.functions);
    const at = role.slot * layout.length;
    if (!isObject(shape)) this.refuse(role, shape);
    if (shape.min !== undefined || shape.max !== undefined) {
      input[at + layout.kind] = kinds.box;
      this.addVector(role.min, shape.min, at + layout.first);
      this.addVector(role.max, shape.max, at + layout.second);
    } else if (shape.halfExtents !== undefined) {
      input[at + layout.kind] = kinds.orientedBox;
      this.addVector(role.center, shape.center, at + layout.first);
      this.addVector(role.halfExtents, shape.halfExtents, at + layout.second);
      this.addRotation(role.rotation, shape.rotation, at + layout.rotation);
    } else if (shape.start !== undefined || shape.end !== undefined) {
      input[at + layout.kind] = kinds.capsule;
      this.addVector(role.start, shape.start, at + layout.first);
      this.addVector(role.end, shape.end, at + layout.second);
      input[at + layout.radius] = readNumber(call, role.radius, shape.radius);
    } else if (shape.vertices !== undefined) {
      input[at + layout.kind] = kinds.convex;
      this.addHull(role.vertices, shape.vertices, at);
    } else if (shape.center !== undefined || shape.radius !== undefined) {
      input[at + layout.kind] = kinds.sphere;
      this.addVector(role.center, shape.center, at + layout.first);
      input[at + layout.radius] = readNumber(call, role.radius, shape.radius);
    } else {
      this.refuse(role, shape);
    }
  }

  addMotion(role: Role, motion: unknown): void {
    if (
      Array.isArray(motion) ||
      !isObject(motion) ||
      (motion.translation === undefined && motion.spin === undefined)
    ) {
      this.addDisplacement(role, role.motion, motion);
      return;
    }
    const { layout } = this;
    const at = role.slot * layout.length;
    this.addRest(role);
    if (motion.translation !== undefined)
      this.addVector(role.translation, motion.translation, at + layout.translation);
    if (motion.spin === undefined) return;
    if (this.dimensions === 3) this.addVector(role.spin, motion.spin, at + layout.spin);
    else this.scope.input[at + layout.spin + 2] = this.readAngle(role.spin, motion.spin);
  }

  addDisplacement(role: Role, name: string, displacement: unknown): void {
    this.addRest(role);
    this.addVector(name, displacement, role.slot * this.layout.length + this.layout.translation);
  }

  /** No motion. */
  addRest({ slot }: Role): void {
    const { length, translation, spin } = this.layout;
    const { input } = this.scope;
    for (let axis = 0; axis < 3; axis++) {
      input[slot * length + translation + axis] = 0;
      input[slot * length + spin + axis] = 0;
    }
  }

  private addVector(name: string, value: unknown, at: number, into = this.scope.input): void {
    const found = copyPlain(value, into, at) || writeVector(this.scope.call, name, value, into, at);
    this.dimensions ||= found;
    if (found !== this.dimensions) this.refuseMixed(name, found);
  }

  private readAngle(name: string, value: unknown): number {
    return isObject(value) ? this.refuseMixed(name, 3) : readNumber(this.scope.call, name, value, 0);
  }

  private addRotation(name: string, value: unknown, at: number): void {
    const { call, input } = this.scope;
    if (this.dimensions === 2) input[at] = this.readAngle(name, value);
    else if (typeof value === 'number') this.refuseMixed(name, 2);
    else if (!copyPlainRotation(value, input, at))
      writeQuaternion(call, name, value === undefined ? noRotation : value, input, at);
  }

  private addHull(name: string, vertices: unknown, at: number): void {
    const { scope, layout } = this;
    const count = countGroups(scope.call, name, vertices, 1, limits.points);
    if (count === 0) invalid(scope.call, `${name} is empty`);
    const span = scope.reserve(Float64Array, 3 * count);
    scope.fill(Float64Array, span, (coordinates) => {
      for (let index = 0; index < count; index++) {
        this.addVector(`${name}[${index}]`, (vertices as unknown[])[index], 3 * index, coordinates);
      }
    });
    scope.input[at + layout.vertexAddress] = span.address;
    scope.input[at + layout.vertexCount] = count;
  }

  private refuseMixed(name: string, found: number): never {
    return invalid(this.scope.call, `${name} is ${found}D, but the rest is ${this.dimensions}D`);
  }

  private refuse(role: Role, shape: unknown): never {
    const forms = '{min, max}, {center, halfExtents}, {center, radius}, {start, end, radius} or {vertices}';
    return invalid(this.scope.call, `${role.shape} is ${show(shape)}; expected a shape: ${forms}`);
  }
}
