// Flattens GeoJSON into the paths that the kernel buffers.

import { isOnGlobe } from '../geojson/limits.js';
import { malformed, type PathRole, type Place, walkGeoJSON } from '../geojson/walk.js';
import { isObject } from '../runtime/checks.js';
import { show, tooLarge } from '../runtime/errors.js';
import { limits } from '../runtime/limits.js';

const call = 'buffer';

export class PackedFeatures {
  readonly coords: number[] = [];
  readonly pathOffsets = [0];
  readonly kinds: ('line' | 'shell' | 'hole')[] = [];
  readonly featureOffsets = [0];
  /** What each packed feature's result is to carry. */
  readonly properties: unknown[] = [];
  /** Whether the input was a collection, or a feature that holds one. */
  collection = false;

  constructor(geojson: unknown) {
    walkGeoJSON(geojson, `${call}: geojson`, {
      collection: () => {
        this.collection = true;
      },
      path: (positions, role, place) => this.addPath(positions, role, place),
      geometry: (_, feature) => {
        this.featureOffsets.push(this.kinds.length);
        this.properties.push(feature?.properties);
      },
    });
  }

  private addPath(positions: ArrayLike<unknown>, role: PathRole, place: Place): void {
    const { coords } = this;
    checkCount(coords.length / 2 + positions.length);
    for (let index = 0; index < positions.length; index++) {
      const position = positions[index];
      if (!isObject(position)) badPosition(position, index, place);
      const longitude = position[0];
      const latitude = position[1];
      if (typeof longitude !== 'number' || typeof latitude !== 'number' || !isOnGlobe(longitude, latitude)) {
        badPosition(position, index, place);
      }
      coords.push(longitude, Math.max(-90, Math.min(90, latitude)));
    }
    this.pathOffsets.push(coords.length / 2);
    this.kinds.push(role === 'shell' || role === 'hole' ? role : 'line');
  }
}

function checkCount(points: number): void {
  if (points > limits.points) tooLarge(call, `geojson has more than ${limits.points} points`);
}

function badPosition(position: unknown, index: number, place: Place): never {
  const where = () => `${place()} position ${index}`;
  if (!isObject(position)) malformed(where, `is ${show(position)}; expected [longitude, latitude]`);
  const { 0: longitude, 1: latitude } = position;
  for (const coordinate of [longitude, latitude]) {
    if (typeof coordinate !== 'number') malformed(where, `is ${show(coordinate)}, not a number`);
    if (!Number.isFinite(coordinate)) malformed(where, `is ${coordinate}`);
  }
  const advice = 'Are longitude and latitude swapped, or are these projected coordinates?';
  malformed(
    where,
    `has longitude ${longitude} and latitude ${latitude}, which is not on the globe. ${advice}`,
  );
}
