import { check, scratchOf } from '../runtime/boundary.js';
import { isList, isObject, readChoice, readNumber, readObject, readOptions } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { type VecLike, writeVector, writeVectorOf } from '../runtime/vectors.js';
import { recordingKernel } from './init.js';
import { readSize, writeBounds } from './input.js';

/** A box as `sweep` takes it: axis-aligned, or turned by a quaternion (an angle in 2D). */
export type RecipeBox =
  | { min: VecLike; max: VecLike }
  | { center: VecLike; halfExtents: VecLike; rotation?: ArrayLike<number> | number };

/** A displacement, or one with a turn about the box's centre, as `sweep` takes it. */
export type RecipeMotion = VecLike | { translation: VecLike; spin: VecLike | number };

export interface HalfStepOptions {
  /** The search ends once the vertex is this near the face. Default 0.01. */
  threshold?: number;
  /** 'origin', as taught and the default, is right only for a face through the origin. */
  measureFrom?: 'origin' | 'face';
}

export interface HalfSteps {
  /** 'gave-up': it was cut off after 40 steps, where the recipe would run for ever. */
  status: 'stopped' | 'gave-up';
  /** What the recipe reports as the time, which is the size of its last step. */
  time: number;
  /** The fraction of the motion at which the search ended. */
  reached: number;
  halvings: number;
  point: number[];
  normal: number[];
  /** The body's centre once it is moved back. */
  center: number[];
}

/** Writes centre, half extents and rotation as ten numbers. */
function writeBody(call: string, name: string, box: RecipeBox, into: Float64Array, at: number): 2 | 3 {
  into.set([0, 0, 0, 1], at + 6);
  const given = readObject(call, name, box);
  if (!('center' in given)) {
    const dimensions = writeBounds(call, name, given, into, at);
    for (let index = at; index < at + 3; index++) {
      [into[index], into[index + 3]] = [
        (into[index] + into[index + 3]) / 2,
        (into[index + 3] - into[index]) / 2,
      ];
    }
    return dimensions;
  }
  const dimensions = writeVector(call, `${name}.center`, given.center, into, at);
  writeVectorOf(dimensions, call, `${name}.halfExtents`, given.halfExtents, into, at + 3);
  for (let axis = 0; axis < 3; axis++) readSize(call, `${name}.halfExtents[${axis}]`, into[at + 3 + axis]);
  const { rotation } = given;
  if (dimensions === 2) {
    into[at + 6] = readNumber(call, `${name}.rotation`, rotation, 0);
  } else if (rotation !== undefined) {
    if (!isList(rotation) || rotation.length !== 4)
      invalid(call, `${name}.rotation is not a quaternion [x, y, z, w]`);
    const parts = Array.from(rotation, (part, index) => readNumber(call, `${name}.rotation[${index}]`, part));
    if (parts.every((part) => part === 0)) invalid(call, `${name}.rotation is zero`);
    into.set(parts, at + 6);
  }
  return dimensions;
}

function writeScene(call: string, body: RecipeBox, motion: RecipeMotion, wall: RecipeBox) {
  const kernel = recordingKernel(call);
  const scratch = scratchOf(kernel);
  const dimensions = writeBody(call, 'body', body, scratch, 0);
  if (writeBody(call, 'wall', wall, scratch, 10) !== dimensions)
    invalid(call, `wall is not ${dimensions}D, as body is`);
  scratch.fill(0, 23, 26);
  if (isObject(motion) && 'translation' in motion) {
    writeVectorOf(dimensions, call, 'motion.translation', motion.translation, scratch, 20);
    if (dimensions === 2) scratch[25] = readNumber(call, 'motion.spin', motion.spin);
    else writeVectorOf(3, call, 'motion.spin', motion.spin, scratch, 23);
  } else {
    writeVectorOf(dimensions, call, 'motion', motion, scratch, 20);
  }
  const vectorAt = (at: number) => Array.from(scratch.subarray(at, at + dimensions));
  return { kernel, scratch, dimensions, vectorAt };
}

/**
 * Moves the body, then tests for overlap, as taught: a fast body tunnels. Gives the minimum translation vector
 * and the body's deepest vertex.
 */
export function overlapAtEnd(
  body: RecipeBox,
  motion: RecipeMotion,
  wall: RecipeBox,
): { normal: number[]; depth: number; vertex: number[] } | null {
  const call = 'overlapAtEnd';
  const { kernel, scratch, dimensions, vectorAt } = writeScene(call, body, motion, wall);
  if (!check(kernel, call, kernel.functions.recipeOverlap(dimensions))) return null;
  return { normal: vectorAt(0), depth: scratch[6], vertex: vectorAt(3) };
}

/** After `overlapAtEnd`, walks the deepest vertex back to the face by halving steps, as taught. */
export function halfSteps(
  body: RecipeBox,
  motion: RecipeMotion,
  wall: RecipeBox,
  options?: HalfStepOptions,
): HalfSteps | null {
  const call = 'halfSteps';
  const { kernel, scratch, dimensions, vectorAt } = writeScene(call, body, motion, wall);
  const given = readOptions(call, options);
  const threshold = readSize(call, 'threshold', given.threshold, 0.01);
  const measureFrom = readChoice(call, 'measureFrom', given.measureFrom, ['origin', 'face']);
  if (!check(kernel, call, kernel.functions.recipeHalfSteps(dimensions, threshold, measureFrom))) return null;
  return {
    status: scratch[12] ? 'stopped' : 'gave-up',
    time: scratch[9],
    reached: scratch[10],
    halvings: scratch[11],
    point: vectorAt(0),
    normal: vectorAt(3),
    center: vectorAt(6),
  };
}

/** Casts a ray from each leading corner, as taught for bullets. It misses whatever fits between the rays. */
export function cornerRays(
  body: RecipeBox,
  displacement: VecLike,
  wall: RecipeBox,
): { time: number; point: number[] } | null {
  const call = 'cornerRays';
  const { kernel, scratch, dimensions, vectorAt } = writeScene(call, body, displacement, wall);
  if (scratch.subarray(23, 26).some((part) => part !== 0))
    invalid(call, 'motion has a spin, which rays cannot follow');
  if (!check(kernel, call, kernel.functions.recipeCornerRays(dimensions))) return null;
  return { time: scratch[3], point: vectorAt(0) };
}
