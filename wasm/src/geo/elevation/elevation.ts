/// <reference lib="esnext.disposable" preserve="true" />

import { toRings } from '../../planar/rings.js';
import { Crossing, check, scratchOf } from '../../runtime/boundary.js';
import { readNumber, readObject, readOptions } from '../../runtime/checks.js';
import { invalid } from '../../runtime/errors.js';
import { adopt, type Handle, live, release } from '../../runtime/handle.js';
import type { Kernel } from '../../runtime/kernel.js';
import { type Vec2, writeVector } from '../../runtime/vectors.js';
import { buildFromGrid, type Grid } from '../../terrain/grid.js';
import { readSight, type Sight } from '../../terrain/sight.js';
import { geoKernel } from '../kernel.js';
import { readHgt } from './hgt.js';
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
  properties: Record<string, unknown>;
  geometry: { type: 'MultiPolygon'; coordinates: Vec2[][][] };
}

const geographic = 0;
const standardRefraction = 0.13;
/** Only the factories hold this, so `new Elevation` cannot adopt a made-up address. */
const fromFactory = Symbol();

function writeMast(call: string, name: string, mast: unknown, scratch: Float64Array, at: number): void {
  if (writeVector(call, name, mast, scratch, at) !== 3) {
    invalid(call, `${name} has no height; expected [lng, lat, metres above the ground]`);
  }
}

/** Terrain in longitude and latitude, with heights and distances in metres. It holds wasm memory until it is disposed. */
export class Elevation {
  /** @internal */
  readonly handle: Handle;

  private constructor(key: symbol, kernel: Kernel, address: number) {
    if (key !== fromFactory) invalid('Elevation', 'has no constructor; use fromGrid, fromHgt or fromTiles');
    this.handle = adopt(this, kernel, address, kernel.functions.destroyElevation);
  }

  /** `origin` is the longitude and latitude of the first sample, and `spacing` is in degrees. */
  static fromGrid(grid: Grid): Elevation {
    return Elevation.build('fromGrid', grid);
  }

  /** An unzipped SRTM tile of 1 or 3 arc-seconds. A `name` such as 'N44W072.hgt' places it; a path will do. */
  static fromHgt(bytes: BufferSource | Uint8Array, name: string): Elevation {
    return Elevation.build('fromHgt', readHgt(bytes, name));
  }

  /** Joins the Terrarium or Mapbox Terrain-RGB tiles that cover `bounds`. A missing tile is no data. */
  static async fromTiles(options: TileOptions): Promise<Elevation> {
    const kernel = geoKernel('fromTiles');
    return new Elevation(fromFactory, kernel, await loadTiles(kernel, options));
  }

  private static build(call: string, grid: Grid): Elevation {
    const kernel = geoKernel(call);
    const address = buildFromGrid(kernel, call, grid, (heap) =>
      kernel.functions.createElevation(heap, geographic),
    );
    return new Elevation(fromFactory, kernel, address);
  }

  /** Null over a void or outside the data. */
  heightAt(lngLat: ArrayLike<number>): number | null {
    const call = 'heightAt';
    const { kernel, address } = live(call, this?.handle);
    writeVector(call, 'lngLat', lngLat, scratchOf(kernel), 0);
    check(kernel, call, kernel.functions.elevationHeight(address));
    const height = scratchOf(kernel)[0];
    return Number.isNaN(height) ? null : height;
  }

  /** `line` is a GeoJSON LineString or MultiLineString, a feature or collection of them, or an array of positions. */
  profile(line: object): Profile {
    return profileOf(live('profile', this?.handle), line);
  }

  /**
   * Each end is [lng, lat, metres above the ground], over a curved earth. An end with no ground gives 'unknown'.
   * `blockedAt` is [lng, lat, height], where the height is absolute.
   */
  lineOfSight(from: ArrayLike<number>, to: ArrayLike<number>, options?: RefractionOption): Sight {
    const call = 'lineOfSight';
    const { kernel, address } = live(call, this?.handle);
    const scratch = scratchOf(kernel);
    writeMast(call, 'from', from, scratch, 0);
    writeMast(call, 'to', to, scratch, 3);
    scratch[6] = readNumber(call, 'refraction', readOptions(call, options).refraction, standardRefraction);
    return readSight(kernel, call, kernel.functions.elevationSight(address));
  }

  /** The ground that is seen from [lng, lat, metres above the ground], as a valid RFC 7946 MultiPolygon feature. */
  viewshed(eye: ArrayLike<number>, options: ElevationViewshedOptions): ViewshedFeature {
    const call = 'viewshed';
    const { kernel, address } = live(call, this?.handle);
    const { radius, targetHeight, refraction } = readObject(call, 'options', options);
    const scratch = scratchOf(kernel);
    writeMast(call, 'eye', eye, scratch, 0);
    scratch[3] = readNumber(call, 'targetHeight', targetHeight, 0);
    scratch[4] = radius === Infinity ? radius : readNumber(call, 'radius', radius);
    scratch[6] = readNumber(call, 'refraction', refraction, standardRefraction);
    const coordinates = Crossing.run(kernel, call, (crossing) => {
      crossing.check(kernel.functions.elevationViewshed(address));
      return toRings({
        coords: crossing.peek(0, Float64Array),
        ringOffsets: crossing.peek(1, Uint32Array),
        polygonOffsets: crossing.peek(2, Uint32Array),
      });
    });
    return { type: 'Feature', properties: {}, geometry: { type: 'MultiPolygon', coordinates } };
  }

  /** Frees the wasm memory. A later query throws; a second `dispose` does nothing. */
  dispose(): void {
    if (this?.handle) release(this.handle);
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this?.dispose();
  }
}
