import type { Box, Filter } from '../ray/types.js';
import type { VecLike } from '../runtime/vectors.js';

export interface OrientedBox {
  center: VecLike;
  halfExtents: VecLike;
  /** A quaternion x, y, z, w of any length but zero, such as three.js's; in 2D, radians counter-clockwise. */
  rotation?: ArrayLike<number> | { x: number; y: number; z: number; w: number } | number;
}

/** A circle in 2D. A three.js `Sphere` is one. */
export interface Sphere {
  center: VecLike;
  radius: number;
}

/** All points within `radius` of a segment. */
export interface Capsule {
  start: VecLike;
  end: VecLike;
  radius: number;
}

/** The convex hull of some points, in any order. They may repeat, lie inside it or be all in one plane. */
export interface Convex {
  vertices: VecLike[];
}

/** Two-component vectors give the 2D problem. */
export type Shape = Box | OrientedBox | Sphere | Capsule | Convex;

/**
 * What a shape does from time 0 to time 1: a displacement, or one with a turn about the shape's centre (for a
 * `Convex`, its vertices' mean). `spin` is an axis times radians, or radians in 2D.
 */
export type Motion = VecLike | { translation: VecLike; spin: VecLike | number };

export interface SweepHit {
  /** 'overlap': the shapes already overlapped at time 0, by `depth`. Touching is not overlapping. */
  status: 'hit' | 'overlap';
  /** From 0 to 1. */
  time: number;
  /** Unit; points from the obstacle toward the moving shape. */
  normal: number[];
  /** The middle of where the shape touches this obstacle. In overlap, a deepest point of the shape. */
  point: number[];
  /** The corners of the touching patch, in order: one for a vertex, two for an edge, more for faces. */
  contacts: number[][];
  /** In overlap, moving the shape by `normal * depth` frees it, unless it is crushed as in a `Slide`. Otherwise 0. */
  depth: number;
  /** The triangle or box that was hit, in a World. */
  index?: number;
  /** The object that was hit, in a Scene. */
  object?: number;
}

/** The minimum translation vector: moving the first shape by `normal * depth` separates the two. */
export interface Penetration {
  normal: number[];
  depth: number;
  /** The first shape's deepest point along the normal. */
  point: number[];
}

export interface Slide {
  /** How far the shape got. Add it to the shape's position. */
  displacement: number[];
  /** What it met, in order. Each `time` is the share of the step that was used up by then. */
  hits: SweepHit[];
  /** Present where the shape is in overlap and no free place was in reach. It then stays where it is. */
  crushed?: true;
}

export interface WalkOptions extends Filter {
  /** Default: +z, or +y in 2D. */
  up?: VecLike;
  /** The highest ledge that is stepped onto. Default 0. */
  stepHeight?: number;
  /** The steepest ground, in radians. On it a shape stands still; anything steeper is a wall. Default π/4. */
  maxSlope?: number;
  /** How far a shape that starts on the ground, and is not moving up, follows the ground down. Default 0. */
  snap?: number;
}

export interface Walk extends Slide {
  /** What the shape stands on after the step, or null in the air and on a slope that is too steep. */
  ground: { normal: number[]; index: number; object?: number } | null;
}
