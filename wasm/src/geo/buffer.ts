import { type BufferOptions, bufferOptionNames, readBufferOptions } from '../planar/buffer.js';
import { readBoolean, readNumber } from '../runtime/checks.js';
import { fullKernel } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { type EarthOptions, earthOptionNames, readEarth } from './earth.js';
import { PackedFeatures } from './pack.js';
import type { Feature, GeoJSONLike } from './types.js';
import { metresPer, type Units } from './units.js';
import { polygonReader } from './unpack.js';

/** `tolerance` is in metres whatever the `units`, and `dissolve` is off unless set. */
export interface GeoBufferOptions extends BufferOptions, EarthOptions {
  /** The radius's unit. Default 'kilometers'. */
  units?: Units;
  /** Segments to a quarter circle, where no `tolerance` is given. Default 8. */
  steps?: number;
}

// biome-ignore lint/suspicious/noExplicitAny: only the caller knows which of several shapes a result will have.
type Either = any;

/** A Polygon or a MultiPolygon, which may be used as either. */
export interface BufferedGeometry {
  type: Either;
  coordinates: Either[];
}

/**
 * A Feature, or a FeatureCollection of them, which may be used as either. Where nothing is left of a single
 * feature, the result is undefined instead.
 */
export interface BufferedGeoJSON extends Omit<Feature<BufferedGeometry>, 'type'> {
  type: Either;
  features: Feature<BufferedGeometry>[];
}

const call = 'buffer';
const optionNames = [...bufferOptionNames, ...earthOptionNames, 'units', 'steps'] as const;

/**
 * Buffers GeoJSON by a distance on the ground, taking and returning what `@turf/buffer` does.
 * A collection gives a FeatureCollection; anything else gives a Feature, or undefined where nothing is left.
 */
export function buffer<Input extends GeoJSONLike>(
  geojson: Input,
  radius: number,
  options?: GeoBufferOptions,
): BufferedGeoJSON {
  const kernel = fullKernel(call);
  const given = readOptions(call, options, optionNames);
  const metres = readNumber(call, 'radius', radius) * metresPer(call, given.units);
  // As in turf, 0 steps stands for the default.
  const steps = readNumber(call, 'steps', given.steps ?? 0) || 8;
  const dissolve = readBoolean(call, 'dissolve', given.dissolve);
  const packed = new PackedFeatures(call).add(geojson, 'geojson');
  const properties = dissolve
    ? [geojson.properties]
    : packed.geometries.map(({ feature }) => feature?.properties);

  const features = inScope(kernel, call, (scope) => {
    const style = readBufferOptions(scope, given);
    const earth = readEarth(scope, given);
    const staged = packed.stage(scope, dissolve ? [0, packed.pathCount] : undefined);
    const geometryOf = polygonReader(
      scope.own(kernel.functions.geoBuffer(staged, metres, style, steps, earth)),
    );
    return properties
      .map((own, index) => ({ type: 'Feature', properties: own || {}, geometry: geometryOf(index) }))
      .filter(({ geometry }) => geometry);
  });
  return (packed.collection ? { type: 'FeatureCollection', features } : features[0]) as BufferedGeoJSON;
}
