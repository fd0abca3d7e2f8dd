// The little arithmetic that placing arrows and labels takes, in two or three dimensions.

import type { Point } from '../draw/scene.js';

export const along = (from: Point, direction: Point, times = 1) =>
  Array.from(from, (value, axis) => value + direction[axis] * times);
export const minus = (a: Point, b: Point) => along(a, b, -1);
export const scaled = (vector: Point, times: number) => Array.from(vector, (value) => value * times);
export const between = <Place extends number[]>(from: Readonly<Place>, to: Point, share = 0.5) =>
  along(from, minus(to, from), share) as Place;
export const dot = (a: Point, b: Point) =>
  Array.from(a).reduce((sum, value, axis) => sum + value * b[axis], 0);
export const lengthOf = (vector: Point) => Math.sqrt(dot(vector, vector));
export const radians = (degrees: number) => (degrees * Math.PI) / 180;
export const range = (count: number) => Array.from({ length: count }, (_, index) => index);

export function distanceToSegment(point: Point, start: Point, end: Point): number {
  const way = minus(end, start);
  const share = Math.min(1, Math.max(0, dot(minus(point, start), way) / dot(way, way) || 0));
  return lengthOf(minus(point, along(start, way, share)));
}
