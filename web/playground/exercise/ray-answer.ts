import type { Scene } from '../kit.js';
import { aimed, drawRay, pointAt, tIs } from '../lessons/rays.js';

/** A ray as far as the hit that an answer names, or on out of the picture. */
export function drawRayAnswer(
  scene: Scene,
  { origin, aim }: { origin: number[]; aim: number[] },
  t: number | null,
  isWrong: boolean,
): void {
  const ray = aimed(origin, aim);
  const color = isWrong ? 'red' : 'green';
  drawRay(scene, ray, t ?? Infinity, color);
  // Wider than a handle, which often stands on the very spot.
  if (t !== null) scene.dot(pointAt(ray, t), { color, radius: 12, opacity: 0.45, through: 0.9 });
  // Under the pane's title, since a shrunk case leaves no room among its handles.
  const { x, y } = scene.lens.rect;
  const corner = pointAt(scene.lens.ray([x + 12, y + 44]), 1);
  scene.label(corner, t === null ? 'no hit' : `hit, ${tIs(t)}`, { color, offset: [1, 0] });
}
