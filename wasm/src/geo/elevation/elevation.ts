/// <reference lib="esnext.disposable" preserve="true" />

import type { Elevation as NativeElevation } from '#glue/raystroke.js';
import { toRings } from '../../planar/rings.js';
import { readBound, readNumber, readObject } from '../../runtime/checks.js';
import { invalid } from '../../runtime/errors.js';
import { Handle, liveHandle } from '../../runtime/handle.js';
import { type FullFunctions, fullKernel, type Kernel } from '../../runtime/kernel.js';
import { readOptions } from '../../runtime/options.js';
import { inScope } from '../../runtime/scope.js';
import { type Vec2, vectorAt, writeVector } from '../../runtime/vectors.js';
import { type Grid, stageGrid } from '../../terrain/grid.js';
import { readSight, type Sight } from '../../terrain/sight.js';
import { type Clearance, type ClearanceOptions, clearanceOf, type LinkOptions, linkOf } from './clearance.js';
import { type HgtTile, joinHgt, readHgt } from './hgt.js';
import { type Place, positionOf, writeMast } from './places.js';
import { type Profile, profileOf } from './profile.js';
import { loadTiles, type TileOptions } from './tiles.js';

export interface RefractionOption {
  /** The part of the earth's curvature that the line follows, from -1 to 1. Default 0.13; radio planning uses 0.25. */
  refraction?: number;
}

export interface ElevationViewshedOptions extends RefractionOption {
  /** In metres along the ground. */
  radius: number;
  /** In metres above the ground. Default 0. */
  targetHeight?: number;
}

export interface ViewshedFeature {
  type: 'Feature';
  /** `complete` is false where the radius reaches past the data, or over a void. */
  properties: Record<string, unknown> & { complete?: boolean };
  geometry: { type: 'MultiPolygon'; coordinates: Vec2[][][] };
}

/** @internal */
export type ElevationHandle = Handle<NativeElevation, FullFunctions>;

/** Only the factories hold this, so that `new Elevation` is refused. */
const fromFactory = Symbol();

/** Terrain in longitude and latitude, with heights and distances in metres. It holds wasm memory until it is disposed. */
export class Elevation {
  /** @internal */
  readonly handle: ElevationHandle;

  private constructor(key: symbol, kernel: Kernel<FullFunctions>, native: NativeElevation) {
    if (key !== fromFactory) invalid('Elevation', 'has no constructor; use fromGrid, fromHgt or fromTiles');
    this.handle = new Handle(this, kernel, native);
  }

  /** `origin` is the longitude and latitude of the first sample, and `spacing` is in degrees. */
  static fromGrid(grid: Grid): Elevation {
    return Elevation.build('fromGrid', grid);
  }

  /** An unzipped SRTM tile of 1 or 3 arc-seconds. A `name` such as 'N44W072.hgt' places it; a path will do. */
  static fromHgt(bytes: BufferSource | Uint8Array, name: string): Elevation;
  /** Neighbouring tiles of one resolution, as one ground. A gap among them is a void. */
  static fromHgt(tiles: HgtTile[]): Elevation;
  static fromHgt(source: unknown, name?: string): Elevation {
    return Elevation.build('fromHgt', Array.isArray(source) ? joinHgt(source) : readHgt(source, name));
  }

  /** Joins the Terrarium or Mapbox Terrain-RGB tiles that cover `bounds`. A missing tile is no data. */
  static async fromTiles(options: TileOptions): Promise<Elevation> {
    const kernel = fullKernel('fromTiles');
    return new Elevation(fromFactory, kernel, await loadTiles(kernel, options));
  }

  private static build(call: string, grid: Grid): Elevation {
    const kernel = fullKernel(call);
    const { functions } = kernel;
    const native = inScope(kernel, call, (scope) =>
      scope.check(functions.Elevation.create(stageGrid(scope, grid), functions.Projection.geographic)),
    );
    return new Elevation(fromFactory, kernel, native);
  }

  /** Null over a void or outside the data. */
  heightAt(lngLat: Place): number | null {
    const call = 'heightAt';
    const handle = liveHandle(call, this, this instanceof Elevation);
    const height = inScope(handle.kernel, call, (scope) => {
      const { input } = scope;
      writeVector(call, 'lngLat', positionOf(lngLat), input, 0);
      return scope.check(handle.native(call).heightAt(input[0], input[1]));
    });
    return Number.isNaN(height) ? null : height;
  }

  /** `line` is a GeoJSON LineString or MultiLineString, a feature or collection of them, or an array of positions. */
  profile(line: object): Profile {
    return profileOf(liveHandle('profile', this, this instanceof Elevation), line);
  }

  /**
   * Each end is [lng, lat, metres above the ground], over a curved earth. An end with no ground gives 'unknown'.
   * `blockedAt` is [lng, lat, height], where the height is absolute.
   */
  lineOfSight(from: ArrayLike<number>, to: ArrayLike<number>, options?: RefractionOption): Sight {
    const call = 'lineOfSight';
    const handle = liveHandle(call, this, this instanceof Elevation);
    const { sightQueryLayout: layout, standardRefraction } = handle.kernel.functions;
    return inScope(handle.kernel, call, (scope) => {
      writeMast(call, 'from', from, scope.input, layout.from);
      writeMast(call, 'to', to, scope.input, layout.to);
      const given = readOptions(call, options, ['refraction']);
      const refraction = readNumber(call, 'refraction', given.refraction, standardRefraction);
      scope.send(layout.length);
      scope.check(handle.native(call).lineOfSight(refraction));
      return readSight(handle.kernel);
    });
  }

  /**
   * How a straight line between two [lng, lat, height] clears the curved earth: `least` is negative just where
   * `lineOfSight` is blocked. Null with no ground under the line, or none under an end whose height is above it.
   */
  link(from: ArrayLike<number>, to: ArrayLike<number>, options?: LinkOptions): Clearance | null {
    return linkOf(liveHandle('link', this, this instanceof Elevation), from, to, options);
  }

  /** The same for a route, given as for `profile`, whose altitude changes evenly from waypoint to waypoint. */
  clearance(route: object, options?: ClearanceOptions): Clearance | null {
    return clearanceOf(liveHandle('clearance', this, this instanceof Elevation), route, options);
  }

  /** The ground that is seen from [lng, lat, metres above the ground], as a valid RFC 7946 MultiPolygon feature. */
  viewshed(eye: ArrayLike<number>, options: ElevationViewshedOptions): ViewshedFeature {
    const call = 'viewshed';
    const handle = liveHandle(call, this, this instanceof Elevation);
    const given = readOptions(call, readObject(call, 'options', options), [
      'radius',
      'targetHeight',
      'refraction',
    ]);
    return inScope(handle.kernel, call, (scope) => {
      writeMast(call, 'eye', eye, scope.input, 0);
      const targetHeight = readNumber(call, 'targetHeight', given.targetHeight, 0);
      const radius = readBound(call, 'radius', given.radius);
      const refraction = readNumber(
        call,
        'refraction',
        given.refraction,
        handle.kernel.functions.standardRefraction,
      );
      const place = vectorAt(scope.input, 0);
      const native = handle.native(call);
      const coordinates = toRings(scope.own(native.viewshed(place, { targetHeight, radius }, refraction)));
      const complete = scope.check(native.covers(place[0], place[1], radius));
      return { type: 'Feature', properties: { complete }, geometry: { type: 'MultiPolygon', coordinates } };
    });
  }

  /** Frees the wasm memory. A later query throws; a second `dispose` does nothing. */
  dispose(): void {
    this?.handle?.release();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this?.dispose();
  }
}
