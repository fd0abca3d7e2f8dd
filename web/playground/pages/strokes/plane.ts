// Small sums that the figures of this page use to place their arrows and labels.

import type { Vec2 } from 'raystroke';
import type { Color, Point, Scene } from '../../kit.js';
import { along } from '../../lessons/vectors.js';

export const paper = { bounds: [-8, -4.6, 8, 4.6] } as const;

export const pairAt = (values: number[], index: number): Vec2 => [values[index], values[index + 1]];

/** An arrow with its name just beyond the tip. */
export function namedArrow(
  scene: Scene,
  from: Point,
  direction: Point,
  length: number,
  name: string,
  color: Color,
): void {
  const tip = along(from, direction, length);
  scene.arrow(from, tip, { color, width: 2.5 });
  scene.label(tip, name, { color, offset: [6 * direction[0], -6 * direction[1]] });
}

export const joins = { miter: 'Miter', bevel: 'Bevel', round: 'Round' };
export const caps = { butt: 'Butt', square: 'Square', round: 'Round' };

/** Two arms of length 9 that meet at (`tip`, 0), `degrees` apart. */
export function corner(degrees: number, tip = 2): Vec2[] {
  const half = (degrees * Math.PI) / 360;
  const [x, y] = [tip - 9 * Math.cos(half), 9 * Math.sin(half)].map((value) => Number(value.toFixed(4)));
  return [
    [x, -y],
    [tip, 0],
    [x, y],
  ];
}
