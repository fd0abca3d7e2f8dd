// The little spherical geometry that drawing takes, on the sphere of raystroke/geo. Places are [longitude, latitude].

import type { Vec2 } from 'raystroke';
import { earthRadius } from '../../../../wasm/src/geo/mercator.js';

export const degree = Math.PI / 180;
export const metresPerDegree = earthRadius * degree;

type Place = ArrayLike<number>;

/** The same meridian, within half a turn of `middle`. */
export const longitudeNear = (longitude: number, middle: number) =>
  longitude + 360 * Math.round((middle - longitude) / 360);

export function metresBetween(from: Place, to: Place): number {
  const haversine = (axis: number) => Math.sin(((to[axis] - from[axis]) * degree) / 2) ** 2;
  const share = haversine(1) + Math.cos(from[1] * degree) * Math.cos(to[1] * degree) * haversine(0);
  return 2 * earthRadius * Math.asin(Math.sqrt(Math.min(1, share)));
}

/** In radians, clockwise from north. */
export function bearingOf(from: Place, to: Place): number {
  const [start, end, turn] = [from[1] * degree, to[1] * degree, (to[0] - from[0]) * degree];
  return Math.atan2(
    Math.sin(turn) * Math.cos(end),
    Math.cos(start) * Math.sin(end) - Math.sin(start) * Math.cos(end) * Math.cos(turn),
  );
}

export function destination(from: Place, bearing: number, metres: number): Vec2 {
  const [start, angle] = [from[1] * degree, metres / earthRadius];
  const rise = Math.sin(start) * Math.cos(angle) + Math.cos(start) * Math.sin(angle) * Math.cos(bearing);
  const turn = Math.atan2(
    Math.sin(bearing) * Math.sin(angle) * Math.cos(start),
    Math.cos(angle) - Math.sin(start) * rise,
  );
  return [from[0] + turn / degree, Math.asin(Math.max(-1, Math.min(1, rise))) / degree];
}
