import { type Color, format, type Point, type Scene } from '../kit.js';
import { along, lengthOf, minus } from './vectors.js';

export interface AimedRay {
  origin: number[];
  direction: number[];
}

/** The ray that reaches `aim` at t = 1. */
export const aimed = (origin: number[], aim: Point): AimedRay => ({ origin, direction: minus(aim, origin) });

export const pointAt = ({ origin, direction }: AimedRay, t: number) => along(origin, direction, t);

/** A t by which the ray has left any figure. */
export const horizonOf = ({ direction }: AimedRay) => 60 / lengthOf(direction);

/** The ray up to `t` or out of the figure, and dashed on to its aim if it stops short of that. */
export function drawRay(
  scene: Scene,
  ray: AimedRay,
  t = Number.POSITIVE_INFINITY,
  color: Color = 'ink',
): void {
  const end = pointAt(ray, Math.min(t, horizonOf(ray)));
  scene.line([ray.origin, end], { color, width: 1.5 });
  scene.line([end, pointAt(ray, Math.max(1, Math.min(t, horizonOf(ray))))], {
    color,
    width: 1,
    dashed: true,
  });
}

/** Markup for a value of t, on one line. It is not TeX, since browsers may always break after a formula. */
export const tIs = (t: number) => `*t*\u00a0=\u00a0${format(t)}`;
