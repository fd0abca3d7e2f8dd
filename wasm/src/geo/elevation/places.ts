import { isObject } from '../../runtime/checks.js';
import { invalid } from '../../runtime/errors.js';
import { writeVector } from '../../runtime/vectors.js';

/** `[lng, lat]`, or a map library's `LngLat` or `LatLng`. */
export type Place = ArrayLike<number> | { lng: number; lat: number };

/** West, south, east, north; the south-west and north-east corners; or a map library's bounds. */
export type Bounds = ArrayLike<number> | Place[] | { getSouthWest(): Place; getNorthEast(): Place };

/** Anything but a `LngLat` passes as it is. */
export function positionOf(place: unknown): unknown {
  return isObject(place) && place.lng !== undefined ? [place.lng, place.lat] : place;
}

export function writeMast(call: string, name: string, mast: unknown, into: Float64Array, at: number): void {
  if (writeVector(call, name, positionOf(mast), into, at) !== 3) {
    invalid(call, `${name} has no height; expected [lng, lat, metres above the ground]`);
  }
}
