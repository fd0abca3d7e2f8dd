import { mat4, vec3, vec4 } from 'gl-matrix';
import type { Vec2, Vec3 } from 'raystroke';

export type Bounds = readonly [left: number, bottom: number, right: number, top: number];

/** A flat view, with y up, that shows at least `bounds`. */
export interface FlatView {
  bounds: Bounds;
  /** Lets the reader pan and zoom. */
  pan?: boolean;
}

/** A view that orbits a sphere. Angles are in degrees; at yaw 0 the x axis points right. */
export interface OrbitView {
  target: Vec3;
  radius: number;
  yaw?: number;
  pitch?: number;
  /** Default 'z'. */
  up?: 'y' | 'z';
  /** Draws heights this many times taller. */
  exaggeration?: number;
  /** The part of `radius` that must fit from the middle to the top; under 1 for a low, wide scene. */
  tallness?: number;
}

export type View = FlatView | OrbitView;

/** Where the reader has taken a view. A `zoom` of 2 shows half as much. */
export interface Camera {
  center: Vec3;
  zoom: number;
  yaw: number;
  pitch: number;
}

export const cameraRanges = {
  center: [-1e9, 1e9],
  zoom: [1e-9, 1e9],
  yaw: [-360, 360],
  pitch: [-89, 89],
} as const;

export const isOrbit = (view: View): view is OrbitView => 'target' in view;

export function homeCamera(view: View): Camera {
  if (isOrbit(view)) return { center: view.target, zoom: 1, yaw: view.yaw ?? 30, pitch: view.pitch ?? 25 };
  const [left, bottom, right, top] = view.bounds;
  return { center: [(left + right) / 2, (bottom + top) / 2, 0], zoom: 1, yaw: 0, pitch: 0 };
}

/** A part of the canvas, in CSS pixels from its top left. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

const halfField = Math.tan((14 * Math.PI) / 180);
const doubles = () => new Array<number>(16).fill(0) as mat4;

function orbitMatrix(view: OrbitView, { zoom, yaw, pitch }: Camera, aspect: number): [mat4, number] {
  const halfHeight = (view.radius / zoom) * Math.max(view.tallness ?? 1, 1 / aspect);
  const distance = halfHeight / halfField;
  const matrix = mat4.perspective(doubles(), 2 * Math.atan(halfField), aspect, distance / 20, distance * 40);
  mat4.translate(matrix, matrix, [0, 0, -distance]);
  mat4.rotateX(matrix, matrix, (pitch * Math.PI) / 180);
  mat4.rotateY(matrix, matrix, (-yaw * Math.PI) / 180);
  mat4.scale(matrix, matrix, [1, view.exaggeration ?? 1, 1]);
  if (view.up !== 'y') mat4.rotateX(matrix, matrix, -Math.PI / 2);
  return [matrix, halfHeight];
}

/** Maps the world to one rectangle of the canvas, and back. */
export class Lens {
  /** To clip space, from coordinates relative to `center`, which keeps float32 exact enough in a deep zoom. */
  readonly matrix: mat4;
  readonly center: Vec3;
  /** The size of a CSS pixel in world units, at the centre. */
  readonly pixel: number;
  readonly zoom: number;
  readonly solid: boolean;

  /** With `stretch`, a flat view fills the rectangle as a chart does, at the cost of its proportions. */
  constructor(
    readonly view: View,
    camera: Camera,
    readonly rect: Rect,
    stretch = false,
  ) {
    this.center = camera.center;
    this.zoom = camera.zoom;
    this.solid = isOrbit(view);
    if (isOrbit(view)) {
      const [matrix, halfHeight] = orbitMatrix(view, camera, rect.width / rect.height);
      this.matrix = matrix;
      this.pixel = (2 * halfHeight) / rect.height;
      return;
    }
    const [left, bottom, right, top] = view.bounds;
    const across = (right - left) / rect.width / camera.zoom;
    const down = (top - bottom) / rect.height / camera.zoom;
    this.pixel = stretch ? across : Math.max(across, down);
    const scale = [2 / (this.pixel * rect.width), 2 / ((stretch ? down : this.pixel) * rect.height), -1e-12];
    this.matrix = mat4.fromScaling(doubles(), scale);
  }

  /** The matrix for coordinates that are relative to `origin`. */
  matrixAt(origin: ArrayLike<number> = [0, 0, 0]): mat4 {
    return mat4.translate(
      doubles(),
      this.matrix,
      this.center.map((value, axis) => (origin[axis] ?? 0) - value),
    );
  }

  /** CSS pixels on the canvas; NaN for a point behind the eye. */
  project(point: ArrayLike<number>): Vec2 {
    const relative = this.center.map((value, axis) => (point[axis] ?? 0) - value);
    const [x, y, , w] = vec4.transformMat4([0, 0, 0, 0], [...relative, 1], this.matrix);
    if (!(w > 0)) return [Number.NaN, Number.NaN];
    const { rect } = this;
    return [rect.x + ((1 + x / w) * rect.width) / 2, rect.y + ((1 - y / w) * rect.height) / 2];
  }

  /** The ray into the scene through a place on the canvas. Its direction has length 1. */
  ray([x, y]: Vec2): { origin: Vec3; direction: Vec3 } {
    const { rect, matrix, center } = this;
    const clip = [(2 * (x - rect.x)) / rect.width - 1, 1 - (2 * (y - rect.y)) / rect.height];
    if (!this.solid) {
      return {
        origin: [center[0] + clip[0] / matrix[0], center[1] + clip[1] / matrix[5], 1],
        direction: [0, 0, -1],
      };
    }
    const inverse = mat4.invert(doubles(), matrix) ?? matrix;
    const [near, far] = [-1, 0.9].map((depth) => vec3.transformMat4([0, 0, 0], [...clip, depth], inverse));
    const direction = vec3.normalize([0, 0, 0], vec3.subtract(far, far, near)) as Vec3;
    return { origin: vec3.add([0, 0, 0], near, center) as Vec3, direction };
  }
}
