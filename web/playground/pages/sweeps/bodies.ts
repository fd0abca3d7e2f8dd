// Boxes in the plane, and how the figures draw them.

import type { SweepHit } from 'raystroke';
import { type BoxShape, boxOutline } from '../../draw/shapes.js';
import { type Color, format, type Point, type Scene } from '../../kit.js';
import { along, dot, minus, range, scaled } from '../../lessons/vectors.js';

export interface Body {
  center: number[];
  halfExtents: number[];
  rotation: number;
}

export interface Move {
  translation: number[];
  spin: number;
}

export const room = { min: [-7.5, -4], max: [7.5, 4], snap: 0.05 };
export const stage = { bounds: [-8, -4.2, 8, 4.2] } as const;

export const bodyAt = (center: number[], halfExtents: number[], rotation = 0): Body => ({
  center,
  halfExtents,
  rotation,
});

export const upright = (center: Point, halfExtents: Point) => ({
  min: minus(center, halfExtents),
  max: along(center, halfExtents),
});

export const after = (body: Body, { translation, spin }: Move, time: number): Body =>
  bodyAt(along(body.center, translation, time), body.halfExtents, body.rotation + spin * time);

export function cornersOf({ center, halfExtents: [width, height], rotation }: Body): number[][] {
  const [cosine, sine] = [Math.cos(rotation), Math.sin(rotation)];
  return range(4).map((corner) => {
    const [x, y] = [corner & 1 ? width : -width, corner & 2 ? height : -height];
    return along(center, [x * cosine - y * sine, x * sine + y * cosine]);
  });
}

export const solid = { color: 'muted', fill: 0.35, width: 1.5 } as const;
export const ghost = { color: 'blue', fill: 0, width: 1.2, dashed: true } as const;
export const filled = (color: Color) => ({ color, fill: 0.22, width: 2 });

/** Lets the reader drag the input `name` by any part of a box. */
export function gripBox(scene: Scene, name: string, box: BoxShape): void {
  scene.grip([name], boxOutline(box), { closed: true });
}

/** The body where the frame starts, its outline where the frame would end, and the way between. They drag `from` and `to`. */
export function drawMove(scene: Scene, body: Body, move: Move): void {
  const end = after(body, move, 1);
  scene.box(body, { color: 'blue' });
  scene.box(end, ghost);
  gripBox(scene, 'from', body);
  gripBox(scene, 'to', end);
  scene.line([body.center, end.center], { color: 'blue', width: 1, opacity: 0.6 });
}

export function drawContact(scene: Scene, { contacts, point, normal }: SweepHit, reach = 1.5): void {
  const style = { color: 'green', through: 0.9 } as const;
  if (contacts.length > 2) scene.polygon(contacts, { ...style, fill: 0.6, width: 3 });
  else scene.line(contacts, { ...style, width: 5 });
  scene.arrow(point, along(point, normal, reach), { ...style, width: 2.5 });
  for (const contact of contacts) scene.dot(contact, style);
}

/** Two bodies' shadows, on a line along `axis` that is set off to one side. */
export function drawShadows(scene: Scene, axis: number[], color: Color, [first, second]: Body[]): void {
  const across = [-axis[1], axis[0]];
  const aside = scaled(across, across[1] - across[0] / 2 > 0 ? -1 : 1);
  const base = scaled(aside, 3.5 + 3 * Math.abs(aside[0]) ** 8);
  scene.line([along(base, axis, -30), along(base, axis, 30)], { color, width: 1.5 });
  for (const [body, shade, shift] of [
    [second, 'muted', 4],
    [first, 'blue', -4],
  ] as const) {
    const corners = cornersOf(body).sort((a, b) => dot(a, axis) - dot(b, axis));
    const ends = [corners[0], corners[3]];
    const feet = ends.map((corner) =>
      along(along(base, aside, shift * scene.pixel), axis, dot(corner, axis)),
    );
    for (const [index, foot] of feet.entries())
      scene.line([ends[index], foot], { color: shade, width: 1, opacity: 0.4 });
    scene.line(feet, { color: shade, width: 6 });
  }
}

export function outcome(hit: SweepHit | null): string {
  if (!hit) return 'finds no contact';
  return hit.status === 'overlap'
    ? 'finds that they overlap from the start'
    : `finds contact at time ${format(hit.time)}`;
}
