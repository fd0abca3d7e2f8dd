import type { Vec2 } from 'raystroke';
import { type Color, format, type Scene } from '../../kit.js';
import { between, lengthOf, minus, range } from '../../lessons/vectors.js';
import { type Band, labelPlaces, trapezoidsOf, xAt } from './faces.js';
import type { Moment } from './replay.js';

export const paper = { bounds: [-8, -4.6, 8, 4.6] } as const;
/** On quarters, a corner can land exactly on an edge. */
export const room = { min: [-7.5, -4.25], max: [7.5, 4.25], snap: 0.25 };

export const pointsOf = (...numbers: number[]) =>
  range(numbers.length / 2).map((at): Vec2 => [numbers[2 * at], numbers[2 * at + 1]]);

export const place = ([x, y]: number[]) => `(${format(x)},\u00a0${format(y)})`;

export const signed = (value: number) => (value < 0 ? format(value) : `+${value}`);

/** A ring, with an arrowhead on each edge that has room for one. */
export function drawRing(scene: Scene, ring: number[][], color: Color = 'ink', edges = ring.length): void {
  for (const [at, from] of ring.slice(0, edges).entries()) {
    const to = ring[(at + 1) % ring.length];
    scene.line([from, to], { color, width: 1.5 });
    if (lengthOf(minus(to, from)) > 40 * scene.pixel)
      scene.arrow(from, between(from, to, 0.38), { color, width: 1.5 });
  }
}

/** The more often a face is wound round, the deeper its tint: blue counter-clockwise, and orange clockwise. */
export function drawWindings(scene: Scene, bands: Band[]): void {
  for (const { corners, edge } of trapezoidsOf(bands)) {
    const fill = Math.min(0.6, 0.16 * Math.abs(edge.winding));
    scene.polygon(corners, { color: edge.winding < 0 ? 'orange' : 'blue', fill, width: 0 });
  }
}

export function labelFaces(
  scene: Scene,
  moments: Moment[],
  name: (winding: number) => string = format,
): void {
  for (const { at, room, winding } of labelPlaces(moments)) {
    if (winding !== 0 && room > 6 * scene.pixel) scene.label(at, `**${name(winding)}**`, { offset: [0, 0] });
  }
}

/** The stretches of edges that have the inside on just one side. */
export function drawKept(scene: Scene, bands: Band[]): void {
  for (const { bottom, top, active } of bands) {
    for (const [at, edge] of active.entries()) {
      if (edge.isInside === (active[at - 1]?.isInside ?? false)) continue;
      scene.line(
        [bottom, top].map((y) => [xAt(edge, y), y]),
        { color: 'green', width: 3.5 },
      );
    }
  }
}

export function drawOutput(scene: Scene, edges: Vec2[][], upTo = Infinity): void {
  for (const edge of edges) if (edge[1][1] <= upTo) scene.line(edge, { color: 'green', width: 3.5 });
}

export function drawSweepLine(scene: Scene, y: number): void {
  const [left, , right] = scene.bounds;
  scene.line(pointsOf(left, y, right, y), { color: 'purple', width: 1.5 });
}
