import { stageLines } from '../stroke/input.js';
import { stageOutline } from '../stroke/outline.js';
import { type BufferOptions, readSide } from '../planar/buffer.js';
import { Crossing } from '../runtime/boundary.js';
import { readBoolean, readNumber, readOptions } from '../runtime/checks.js';
import { geoKernel } from './kernel.js';
import { PackedFeatures } from './pack.js';
import { metresPer } from './units.js';

/** `tolerance` is in metres whatever the `units`, and `dissolve` is off unless set. */
export interface GeoBufferOptions extends BufferOptions {
  /** The radius's unit, by turf's names. Default 'kilometers'. */
  units?: string;
  /** Segments to a quarter circle, where no `tolerance` is given. Default 8. */
  steps?: number;
}

/** A Feature of a Polygon or MultiPolygon, a FeatureCollection of them, or undefined where nothing is left. */
// biome-ignore lint/suspicious/noExplicitAny: the result must fit whichever GeoJSON types the caller uses.
export type BufferedGeoJSON = any;

const call = 'buffer';

/**
 * Buffers GeoJSON by a distance on the ground, taking and returning what `@turf/buffer` does.
 * A collection gives a FeatureCollection; anything else gives a Feature, or undefined where nothing is left.
 */
export function buffer(geojson: object, radius: number, options?: GeoBufferOptions): BufferedGeoJSON {
  const kernel = geoKernel(call);
  const given = readOptions(call, options);
  // As in turf, an empty unit or 0 steps stands for the default.
  const metres = readNumber(call, 'radius', radius) * metresPer(call, given.units || 'kilometers');
  const steps = readNumber(call, 'steps', given.steps ?? 0) || 8;
  const dissolve = readBoolean(call, 'dissolve', given.dissolve);
  const side = readSide(call, given.side);
  const packed = new PackedFeatures(geojson);
  const offsets = dissolve ? [0, packed.kinds.length] : packed.featureOffsets;
  const properties = dissolve ? [(geojson as { properties?: unknown }).properties] : packed.properties;

  const features = Crossing.run(kernel, call, (crossing) => {
    const paths = stageLines(
      crossing,
      { coords: Float64Array.from(packed.coords), offsets: packed.pathOffsets },
      'geojson',
    );
    const kinds = crossing.stage('geojson', Uint8Array, packed.kinds);
    const bounds = crossing.stage('geojson', Uint32Array, offsets);
    const outline = stageOutline(crossing, given);
    crossing.check(
      kernel.functions.geoBuffer(paths.address, kinds, bounds, offsets.length, metres, outline, side, steps),
    );
    return readFeatures(crossing, properties);
  });
  return packed.collection ? { type: 'FeatureCollection', features } : features[0];
}

function collect<T>(offsets: Uint32Array, index: number, item: (at: number) => T): T[] {
  const items = new Array<T>(offsets[index + 1] - offsets[index]);
  for (let at = 0; at < items.length; at++) items[at] = item(offsets[index] + at);
  return items;
}

function readFeatures(crossing: Crossing, properties: unknown[]): object[] {
  const coords = crossing.peek(0, Float64Array);
  const [ringOffsets, polygonOffsets, ranges] = [1, 2, 3].map((slot) => crossing.peek(slot, Uint32Array));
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
