import type { BodyPlace, Collision } from '#glue/raystroke-explain.js';
import { isObject, readChoice, readNumber, readObject } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { readOptions } from '../runtime/options.js';
import {
  dimensionsOf,
  readVector,
  type Vec3,
  type VecLike,
  vectorAt,
  writeQuaternion,
} from '../runtime/vectors.js';
import { recordingKernel } from './init.js';
import { readBounds, readSize } from './input.js';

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

function readBody(call: string, name: string, box: RecipeBox): BodyPlace & { dimensions: 2 | 3 } {
  const given = readObject(call, name, box);
  if (!('center' in given)) {
    const { dimensions, min, max } = readBounds(call, name, given);
    const center = min.map((low, axis) => (low + max[axis]) / 2) as Vec3;
    const halfExtents = min.map((low, axis) => (max[axis] - low) / 2) as Vec3;
    return { dimensions, center, halfExtents, turn: [0, 0, 0], turnW: 1 };
  }
  const dimensions = dimensionsOf(call, `${name}.center`, given.center);
  const center = readVector(call, `${name}.center`, given.center, dimensions);
  const halfExtents = readVector(call, `${name}.halfExtents`, given.halfExtents, dimensions);
  for (const [axis, size] of halfExtents.entries()) readSize(call, `${name}.halfExtents[${axis}]`, size);
  const turn = Float64Array.of(0, 0, 0, 1);
  if (dimensions === 2) turn[2] = readNumber(call, `${name}.rotation`, given.rotation, 0);
  else if (given.rotation !== undefined) writeQuaternion(call, `${name}.rotation`, given.rotation, turn, 0);
  if (turn.every((part) => part === 0)) invalid(call, `${name}.rotation is zero`);
  return { dimensions, center, halfExtents, turn: vectorAt(turn, 0), turnW: turn[3] };
}

function readCollision(
  call: string,
  givenBody: RecipeBox,
  motion: RecipeMotion,
  givenWall: RecipeBox,
): Collision {
  const body = readBody(call, 'body', givenBody);
  const wall = readBody(call, 'wall', givenWall);
  const { dimensions } = body;
  if (wall.dimensions !== dimensions) invalid(call, `wall is not ${dimensions}D, as body is`);
  if (!isObject(motion) || !('translation' in motion)) {
    return {
      dimensions,
      body,
      wall,
      translation: readVector(call, 'motion', motion, dimensions),
      spin: [0, 0, 0],
    };
  }
  const translation = readVector(call, 'motion.translation', motion.translation, dimensions);
  const spin: Vec3 =
    dimensions === 2
      ? [0, 0, readNumber(call, 'motion.spin', motion.spin)]
      : readVector(call, 'motion.spin', motion.spin, 3);
  return { dimensions, body, wall, translation, spin };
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
  const { functions } = recordingKernel(call);
  const collision = readCollision(call, body, motion, wall);
  const found = functions.recipeOverlap(collision);
  if (!found) return null;
  const { dimensions } = collision;
  return {
    normal: found.normal.slice(0, dimensions),
    depth: found.depth,
    vertex: found.vertex.slice(0, dimensions),
  };
}

/** After `overlapAtEnd`, walks the deepest vertex back to the face by halving steps, as taught. */
export function halfSteps(
  body: RecipeBox,
  motion: RecipeMotion,
  wall: RecipeBox,
  options?: HalfStepOptions,
): HalfSteps | null {
  const call = 'halfSteps';
  const { functions } = recordingKernel(call);
  const collision = readCollision(call, body, motion, wall);
  const given = readOptions(call, options, ['threshold', 'measureFrom']);
  const threshold = readSize(call, 'threshold', given.threshold, 0.01);
  const measureFrom = readChoice(call, 'measureFrom', given.measureFrom, ['origin', 'face']);
  const found = functions.recipeHalfSteps(collision, threshold, measureFrom === 'face');
  if (!found) return null;
  const { dimensions } = collision;
  return {
    status: found.stopped ? 'stopped' : 'gave-up',
    time: found.time,
    reached: found.reached,
    halvings: found.halvings,
    point: found.point.slice(0, dimensions),
    normal: found.normal.slice(0, dimensions),
    center: found.center.slice(0, dimensions),
  };
}

/** Casts a ray from each leading corner, as taught for bullets. It misses whatever fits between the rays. */
export function cornerRays(
  body: RecipeBox,
  displacement: VecLike,
  wall: RecipeBox,
): { time: number; point: number[] } | null {
  const call = 'cornerRays';
  const { functions } = recordingKernel(call);
  const collision = readCollision(call, body, displacement, wall);
  if (collision.spin.some((part) => part !== 0)) invalid(call, 'motion has a spin, which rays cannot follow');
  const found = functions.recipeCornerRays(collision);
  return found ? { time: found.time, point: found.point.slice(0, collision.dimensions) } : null;
}
