// Flattens GeoJSON into the paths that the kernel takes.

import type { Features } from '#glue/raystroke.js';
import { isOnGlobe } from '../geojson/limits.js';
import { type Members, malformed, type PathRole, type Place, walkGeoJSON } from '../geojson/walk.js';
import { inRange, isObject } from '../runtime/checks.js';
import { show, tooLarge } from '../runtime/errors.js';
import type { FullFunctions } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import type { CallScope } from '../runtime/scope.js';
import { stageLines } from '../stroke/input.js';

export interface PackedGeometry {
  geometry: Members;
  /** The Feature that holds it. */
  feature: Members | undefined;
  hasZ: boolean;
}

export interface PackOptions {
  /** Refuses points and lines. */
  polygonsOnly?: boolean;
  /** Keeps a third coordinate, as 0 where there is none. */
  withZ?: boolean;
}

export class PackedFeatures {
  readonly geometries: PackedGeometry[] = [];
  /** Geometry i is paths `geometryOffsets[i]` up to `geometryOffsets[i + 1]`. */
  readonly geometryOffsets = [0];
  /** Whether the input was a collection, or a feature that holds one. */
  collection = false;
  private readonly coords: number[] = [];
  private readonly pathOffsets = [0];
  private readonly kinds: ('line' | 'shell' | 'hole')[] = [];
  private hasZ = false;

  constructor(
    private readonly call: string,
    private readonly options: PackOptions = {},
  ) {}

  get pathCount(): number {
    return this.kinds.length;
  }

  /** `name` is what messages call it. */
  add(geojson: unknown, name: string): this {
    walkGeoJSON(geojson, `${this.call}: ${name}`, {
      collection: () => {
        this.collection = true;
      },
      path: (positions, role, place) => this.addPath(positions, role, place),
      geometry: (geometry, feature, place) => {
        if (this.options.polygonsOnly && geometry.type !== 'Polygon' && geometry.type !== 'MultiPolygon') {
          malformed(place, `is a ${geometry.type}; expected a Polygon or a MultiPolygon`);
        }
        this.geometryOffsets.push(this.pathCount);
        this.geometries.push({ geometry, feature, hasZ: this.hasZ });
        this.hasZ = false;
      },
    });
    return this;
  }

  /** The kernel's features are the runs of paths between `offsets`. */
  stage(scope: CallScope<FullFunctions>, offsets = this.geometryOffsets): Features {
    const { PathKind } = scope.kernel.functions;
    const paths = {
      coords: Float64Array.from(this.coords),
      offsets: this.pathOffsets,
      stride: this.options.withZ ? 3 : 2,
    };
    return {
      paths: stageLines(scope, paths, 'geojson').lines,
      kinds: scope.stage(
        'geojson',
        Uint8Array,
        this.kinds.map((kind) => PathKind[kind].value),
      ),
      offsets: scope.stage('geojson', Uint32Array, offsets),
    };
  }

  private addPath(positions: ArrayLike<unknown>, role: PathRole, place: Place): void {
    const { coords } = this;
    const { length } = positions;
    const pointCount = this.pathOffsets[this.pathCount] + length;
    if (pointCount > limits.points) tooLarge(this.call, `geojson has more than ${limits.points} points`);
    for (let index = 0; index < length; index++) {
      const position = positions[index];
      if (!isObject(position)) badPosition(position, index, place);
      const longitude = position[0];
      const latitude = position[1];
      if (typeof longitude !== 'number' || typeof latitude !== 'number' || !isOnGlobe(longitude, latitude)) {
        badPosition(position, index, place);
      }
      coords.push(longitude, Math.max(-90, Math.min(90, latitude)));
      if (this.options.withZ)
        coords.push(role === 'line' || role === 'point' ? this.readZ(position[2], index, place) : 0);
    }
    this.pathOffsets.push(pointCount);
    this.kinds.push(role === 'shell' || role === 'hole' ? role : 'line');
  }

  private readZ(z: unknown, index: number, place: Place): number {
    if (z === undefined || z === null) return 0;
    if (!inRange(z)) malformed(place, `position ${index} has a height of ${show(z)}`);
    this.hasZ = true;
    return z;
  }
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
