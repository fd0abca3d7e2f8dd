import { RaystrokeError } from 'raystroke';
import { type Color, format, type Point, type Scene } from '../kit.js';
import { along, lengthOf, minus, range } from './vectors.js';

export interface AimedRay {
  origin: number[];
  direction: number[];
}

/** The ray that reaches `aim` at t = 1. */
export function aimed(origin: number[], aim: Point): AimedRay {
  const direction = minus(aim, origin);
  if (direction.some(Boolean)) return { origin, direction };
  throw new RaystrokeError('invalid-input', 'A ray of no length points nowhere. Drag its two handles apart.');
}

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

/** Lets the reader drag the ray by its line. It is in pieces, since a part of it may be behind the eye. */
export function gripRay(scene: Scene, ray: AimedRay, moves = ['origin', 'aim']): void {
  scene.grip(
    moves,
    range(13).map((piece) => pointAt(ray, (piece * horizonOf(ray)) / 12)),
  );
}

/** Markup for a value of t, on one line. It is not TeX, since browsers may always break after a formula. */
export const tIs = (t: number) => `*t*\u00a0=\u00a0${format(t)}`;
