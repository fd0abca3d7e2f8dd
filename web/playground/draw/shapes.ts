// Corners, edges and faces of the simple shapes that figures show.

import { vec3 } from 'gl-matrix';

export type BoxShape =
  | { min: ArrayLike<number>; max: ArrayLike<number> }
  | { center: ArrayLike<number>; halfExtents: ArrayLike<number>; rotation?: ArrayLike<number> | number };

/** Corner i lies on the high side of axis k where bit k of i is set. */
export function boxCorners(box: BoxShape): number[][] {
  const axes = Array.from('min' in box ? box.min : box.center, (_, axis) => axis);
  return Array.from({ length: 2 ** axes.length }, (_, corner) => {
    const high = (axis: number) => (corner >> axis) & 1;
    if ('min' in box) return axes.map((axis) => (high(axis) ? box.max : box.min)[axis]);
    const { center, halfExtents, rotation = 0 } = box;
    const arm = [0, 1, 2].map((axis) => (halfExtents[axis] ?? 0) * (high(axis) ? 1 : -1));
    if (typeof rotation === 'number') vec3.rotateZ(arm, arm, [0, 0, 0], rotation);
    else vec3.transformQuat(arm, arm, Array.from(rotation));
    return axes.map((axis) => center[axis] + arm[axis]);
  });
}

export const boxFaces = ['0132', '4576', '0154', '2376', '0264', '1375'].map((face) => [...face].map(Number));

/** The corners of a flat box, in order round it. */
export function boxOutline(box: BoxShape): number[][] {
  const corners = boxCorners(box);
  return boxFaces[0].map((at) => corners[at]);
}

export const boxEdges = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].filter((bit) => !(corner & bit)).map((bit) => [corner, corner | bit]),
);

/** Points on a circle parallel to the xy plane, from one angle to another. */
export function circlePoints(center: ArrayLike<number>, radius: number): number[][] {
  const count = 76;
  return Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count;
    return [center[0] + radius * Math.cos(angle), center[1] + radius * Math.sin(angle), center[2] ?? 0];
  });
}

/** The quads of a globe. */
export function sphereFaces(center: ArrayLike<number>, radius: number): number[][][] {
  const bands = 16;
  const at = (ring: number, spoke: number) => {
    const [tilt, turn] = [(Math.PI * ring) / bands, (Math.PI * spoke) / bands];
    const unit = [Math.sin(tilt) * Math.cos(turn), Math.sin(tilt) * Math.sin(turn), Math.cos(tilt)];
    return unit.map((value, axis) => center[axis] + radius * value);
  };
  return Array.from({ length: 2 * bands * bands }, (_, face) => {
    const [ring, spoke] = [face % bands, Math.floor(face / bands)];
    return [at(ring, spoke), at(ring + 1, spoke), at(ring + 1, spoke + 1), at(ring, spoke + 1)];
  });
}

/** The lowest and the highest of the heights that are not voids. With none, the lowest is the greater. */
export function heightRange(heights: ArrayLike<number>): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < heights.length; at++) {
    if (!Number.isFinite(heights[at])) continue;
    low = Math.min(low, heights[at]);
    high = Math.max(high, heights[at]);
  }
  return [low, high];
}
