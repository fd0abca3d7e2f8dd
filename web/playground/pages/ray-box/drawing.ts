import type { Color, Scene } from '../../kit.js';
import { type AimedRay, drawRay, horizonOf, pointAt } from '../../lessons/rays.js';
import { axes, type Bounds } from './shots.js';

/** The two planes of one axis: endless in 2D, and a little larger than the box in 3D. */
export function drawSlab(scene: Scene, box: Bounds, axis: number): void {
  const { color } = axes[axis];
  const flat = box.min.length === 2;
  const reach = flat ? 40 : 1;
  const min = box.min.map((value, other) => (other === axis ? value : value - reach));
  const max = box.max.map((value, other) => (other === axis ? value : value + reach));
  if (flat) {
    scene.box({ min, max }, { color, fill: 0.09, width: 1 });
    return;
  }
  const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
  for (const level of [min[axis], max[axis]]) {
    const corners = [
      [min, min],
      [max, min],
      [max, max],
      [min, max],
    ].map(([one, other]) => min.with(axis, level).with(first, one[first]).with(second, other[second]));
    scene.polygon(corners, { color, fill: 0.1, width: 1, through: 0.6 });
  }
}

/** The ray, with the line that it continues behind its origin. */
export function drawWholeLine(scene: Scene, ray: AimedRay): void {
  scene.line([ray.origin, pointAt(ray, -horizonOf(ray))], { color: 'faint', width: 1.5, dashed: true });
  drawRay(scene, ray);
  scene.label(ray.origin, '$t = 0$', { offset: [0, -14], small: true });
  scene.label(pointAt(ray, 1), '$t = 1$', { offset: [0, -14], small: true });
}

/** The part of the ray's line between two values of t. */
export function drawStretch(
  scene: Scene,
  ray: AimedRay,
  span: readonly number[],
  color: Color,
  width: number,
): void {
  if (span[0] > span[1]) return;
  const far = horizonOf(ray);
  const ends = span.map((t) => pointAt(ray, Math.min(Math.max(t, -far), far)));
  scene.line(ends, { color, width, opacity: width > 6 ? 0.3 : 1, through: 0.8 });
  for (const end of ends) scene.dot(end, { color, through: 0.8 });
}
