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
  /** In a Scene, the object, or -1 for a miss. */
  objects?: Int32Array;
  /** With `normals: true`, one vector for each, and zeros for a miss. */
  normals?: Float64Array;
}

export interface HitsOptions {
  /** An earlier result to write into. It may be longer than is needed. */
  out?: Hits;
  normals?: boolean;
}

/** What a query passes over. */
export interface Filter {
  /** Triangles, boxes or, in a Scene, objects. */
  ignore?: ArrayLike<number>;
  /** Keeps a Scene's objects whose `layers` share a bit with it. */
  mask?: number;
}

/** The points with `normal · p + constant >= 0` for each of up to 32 planes. A three.js `Frustum` is one. */
export interface Frustum {
  planes: { normal: VecLike; constant: number }[];
}

/** A three.js `BufferAttribute`, which may be interleaved or normalised. */
export interface Attribute {
  readonly array: ArrayLike<number>;
  readonly count: number;
  readonly itemSize: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** In the Scene's coordinates. */
export interface SceneHit {
  t: number;
  point: Vec3;
  /** Of a triangle's front, or out of a box. */
  normal: Vec3;
  object: number;
  /** The triangle or box within the object. */
  index: number;
}

export interface BatchOptions extends SideOption, Filter {
  /** The least `t` that counts. Default 0. */
  near?: number;
  /** The greatest `t` that counts. Default Infinity. */
  far?: number;
}
