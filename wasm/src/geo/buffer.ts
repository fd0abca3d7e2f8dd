import type { Polygons as NativePolygons } from '#glue/raystroke.js';
import { type BufferOptions, bufferOptionNames, readBufferOptions } from '../planar/buffer.js';
import { readBoolean, readNumber } from '../runtime/checks.js';
import { fullKernel } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { stageLines } from '../stroke/input.js';
import { type EarthOptions, earthOptionNames, readEarth } from './earth.js';
import { PackedFeatures } from './pack.js';
import { metresPer } from './units.js';

/** `tolerance` is in metres whatever the `units`, and `dissolve` is off unless set. */
export interface GeoBufferOptions extends BufferOptions, EarthOptions {
  /** The radius's unit, by turf's names. Default 'kilometers'. */
  units?: string;
  /** Segments to a quarter circle, where no `tolerance` is given. Default 8. */
  steps?: number;
}

/** A Feature of a Polygon or MultiPolygon, a FeatureCollection of them, or undefined where nothing is left. */
// biome-ignore lint/suspicious/noExplicitAny: the result must fit whichever GeoJSON types the caller uses.
export type BufferedGeoJSON = any;

const call = 'buffer';
const optionNames = [...bufferOptionNames, ...earthOptionNames, 'units', 'steps'] as const;

/**
 * Buffers GeoJSON by a distance on the ground, taking and returning what `@turf/buffer` does.
 * A collection gives a FeatureCollection; anything else gives a Feature, or undefined where nothing is left.
 */
export function buffer(geojson: object, radius: number, options?: GeoBufferOptions): BufferedGeoJSON {
  const kernel = fullKernel(call);
  const { functions } = kernel;
  const given = readOptions(call, options, optionNames);
  // As in turf, an empty unit or 0 steps stands for the default.
  const metres = readNumber(call, 'radius', radius) * metresPer(call, given.units || 'kilometers');
  const steps = readNumber(call, 'steps', given.steps ?? 0) || 8;
  const dissolve = readBoolean(call, 'dissolve', given.dissolve);
  const packed = new PackedFeatures(geojson);
  const offsets = dissolve ? [0, packed.kinds.length] : packed.featureOffsets;
  const properties = dissolve ? [(geojson as { properties?: unknown }).properties] : packed.properties;

  const features = inScope(kernel, call, (scope) => {
    const style = readBufferOptions(scope, given);
    const paths = stageLines(scope, { coords: packed.coords, offsets: packed.pathOffsets }, 'geojson').lines;
    const kinds = packed.kinds.map((kind) => functions.PathKind[kind].value);
    const staged = {
      paths,
      kinds: scope.stage('geojson', Uint8Array, kinds),
      offsets: scope.stage('geojson', Uint32Array, offsets),
    };
    return readFeatures(scope.own(functions.geoBuffer(staged, metres, style, steps, readEarth(scope, given))), properties);
  });
  return packed.collection ? { type: 'FeatureCollection', features } : features[0];
}

function collect<T>(offsets: Uint32Array, index: number, item: (at: number) => T): T[] {
  const items = new Array<T>(offsets[index + 1] - offsets[index]);
  for (let at = 0; at < items.length; at++) items[at] = item(offsets[index] + at);
  return items;
}

function readFeatures(polygons: NativePolygons, properties: unknown[]): object[] {
  const { coords, ringOffsets, polygonOffsets, ranges } = polygons;
  const ring = (at: number) => {
    const first = ringOffsets[at];
    const points = new Array<number[]>(ringOffsets[at + 1] - first);
    for (let index = 0; index < points.length; index++)
      points[index] = [coords[2 * (first + index)], coords[2 * (first + index) + 1]];
    return points;
  };
  const polygon = (at: number) => collect(polygonOffsets, at, ring);

  const features = [];
  for (let index = 0; index < properties.length; index++) {
    const parts = collect(ranges, index, polygon);
    if (parts.length === 0) continue;
    const geometry =
      parts.length === 1
        ? { type: 'Polygon', coordinates: parts[0] }
        : { type: 'MultiPolygon', coordinates: parts };
    features.push({ type: 'Feature', properties: properties[index] || {}, geometry });
  }
  return features;
}
