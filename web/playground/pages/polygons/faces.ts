// The faces that a pass has swept, as the trapezoids between neighbours on the sweep line.

import type { Vec2 } from 'raystroke';
import { signedArea } from '../../lessons/polygons.js';
import { between, distanceToSegment } from '../../lessons/vectors.js';
import type { ActiveEdge, Moment } from './replay.js';

/** A stretch of rows in which the sweep line does not change. */
export interface Band {
  bottom: number;
  top: number;
  active: ActiveEdge[];
}

export interface Trapezoid {
  /** Counter-clockwise from the bottom left. */
  corners: [Vec2, Vec2, Vec2, Vec2];
  /** Its left edge, which knows its winding number. */
  edge: ActiveEdge;
}

/** Far more than the kernel's estimate of a crossing is out by, and far less than a pixel. */
export const hair = 1e-9;

/** A level edge is met where the sweep stands, at `x`. */
export function xAt({ start, end }: ActiveEdge, y: number, x = start[0]): number {
  if (start[1] === end[1]) return Math.min(Math.max(x, start[0]), end[0]);
  return start[0] + ((y - start[1]) / (end[1] - start[1])) * (end[0] - start[0]);
}

export const bandsOf = (moments: Moment[]): Band[] =>
  moments.slice(1).flatMap(({ at: [, top] }, before) => {
    const { at, active } = moments[before];
    return top - at[1] > hair ? [{ bottom: at[1], top, active }] : [];
  });

export const trapezoidsOf = (bands: Band[]): Trapezoid[] =>
  bands.flatMap(({ bottom, top, active }) =>
    active.slice(1).map((right, at): Trapezoid => {
      const on = (edge: ActiveEdge, y: number): Vec2 => [xAt(edge, y), y];
      const edge = active[at];
      return { corners: [on(edge, bottom), on(right, bottom), on(right, top), on(edge, top)], edge };
    }),
  );

/** The area that has each winding number but 0, from the lowest number up. */
export function areasByWinding(trapezoids: Trapezoid[]): [winding: number, area: number][] {
  const areas = new Map<number, number>();
  for (const { corners, edge } of trapezoids)
    areas.set(edge.winding, (areas.get(edge.winding) ?? 0) + signedArea(corners));
  return [...areas].filter(([winding, area]) => winding !== 0 && area > 1e3 * hair).sort(([a], [b]) => a - b);
}

const restsOn = ({ corners: upper, edge }: Trapezoid, { corners: lower, edge: other }: Trapezoid) =>
  edge.winding === other.winding &&
  Math.abs(upper[0][1] - lower[3][1]) < 10 * hair &&
  Math.min(upper[1][0], lower[2][0]) - Math.max(upper[0][0], lower[3][0]) > 1e3 * hair;

/** For each face, a place well clear of the edges for its label, and how clear. */
export function labelPlaces(moments: Moment[]): { at: Vec2; room: number; winding: number }[] {
  const edges = moments.map(({ edge }) => edge);
  const sweptTo = moments.at(-1)?.at[1] ?? 0;
  let faces: Trapezoid[][] = [];
  for (const trapezoid of trapezoidsOf(bandsOf(moments))) {
    const below = faces.filter((face) => face.some((other) => restsOn(trapezoid, other)));
    faces = [...faces.filter((face) => !below.includes(face)), [...below.flat(), trapezoid]];
  }
  return faces.map((face) => {
    const places = face.flatMap(({ corners: [a, b, c, d], edge: { winding } }) =>
      [0.2, 0.5, 0.8].map((height) => {
        const at = between(between(a, b), between(c, d), height);
        return {
          at,
          winding,
          room: Math.min(
            sweptTo - at[1],
            ...edges.map(({ start, end }) => distanceToSegment(at, start, end)),
          ),
        };
      }),
    );
    return places.reduce((best, place) => (place.room > best.room ? place : best));
  });
}
