import type { Floats, Vec3, VecLike } from '../runtime/vectors.js';

/** The points `origin + t * direction`. The direction need not be unit length. A three.js `Ray` is one. */
export interface Ray {
  origin: VecLike;
  direction: VecLike;
  /** The least `t` that counts. Default 0. */
  near?: number;
  /** The greatest `t` that counts. Default Infinity. */
  far?: number;
}

/** Closed and axis-aligned; it may be flat. A three.js `Box3` or `Box2` is one. */
export interface Box {
  min: VecLike;
  max: VecLike;
}

export interface SideOption {
  /** The front is the side from which a, b, c wind counter-clockwise. Default 'both'. */
  side?: 'both' | 'front' | 'back';
}

/** `point` is `(1 - u - v) a + u b + v c`, and also `origin + t * direction`. */
export interface TriangleHit {
  t: number;
  u: number;
  v: number;
  point: Vec3;
  /** The unit normal of the front, whichever side was hit. */
  normal: Vec3;
  frontFace: boolean;
}

export interface MeshHit extends TriangleHit {
  /** The triangle's place in the input. */
  triangle: number;
}

export interface BoxHit {
  /** From inside, the ray's `near`. */
  tEnter: number;
  /** Not cut short by the ray's `far`. */
  tExit: number;
  inside: boolean;
  /** Points out of the face entered or, from inside, the face left. In 2D its z is 0. */
  normal: Vec3;
}

export interface BoxSetHit extends BoxHit {
  /** The box's place in the input. */
  index: number;
}

export interface ClosestPoint {
  point: Vec3;
  distance: number;
  triangle: number;
}

/** Origin, then direction, for each ray: six numbers, or four for a 2D BoxSet. */
export type Rays = Floats;

/** One item for each ray or sweep. A miss has `t` Infinity and `index` -1. */
export interface Hits {
  t: Float64Array;
  /** The triangle or the box. */
  index: Int32Array;
}

export interface BatchOptions extends SideOption {
  /** The least `t` that counts. Default 0. */
  near?: number;
  /** The greatest `t` that counts. Default Infinity. */
  far?: number;
}
