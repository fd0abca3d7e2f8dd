// Edges are straight in longitude and latitude, and may cross 180°.

import { collectedFeatures } from '../geojson/walk.js';
import { readObject } from '../runtime/checks.js';
import { invalid, show, tooLarge } from '../runtime/errors.js';
import { fullKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { PackedFeatures } from './pack.js';
import type { Feature, GeoJSONLike, MultiPolygon, Polygon, Properties } from './types.js';
import { polygonReader } from './unpack.js';

export interface GeoOverlayOptions {
  /** For the result. */
  properties?: object | null;
}

type Overlaid = Feature<Polygon | MultiPolygon> | null;

const operations = { union: 'union', intersect: 'intersection', difference: 'difference' } as const;

function overlay(call: keyof typeof operations, collection: GeoJSONLike, properties: unknown): Overlaid {
  const kernel = fullKernel(call);
  const { functions } = kernel;
  const features =
    collectedFeatures(collection) ??
    invalid(call, `features is ${show(collection)}; expected a FeatureCollection`);
  const { length } = features;
  if (length > limits.points) tooLarge(call, `features has more than ${limits.points} items`);
  if (call !== 'union' && length < 2) invalid(call, `features holds ${length}; expected at least 2`);

  const packed = new PackedFeatures(call, { polygonsOnly: true });
  const offsets = [0];
  for (let index = 0; index < length; index++) {
    if (features[index] !== null) packed.add(features[index], `features[${index}]`);
    offsets.push(packed.pathCount);
  }
  const geometry = inScope(kernel, call, (scope) =>
    polygonReader(
      scope.own(functions.geoOverlay(packed.stage(scope, offsets), functions.Operation[operations[call]])),
    )(),
  );
  return geometry ? { type: 'Feature', properties: (properties as Properties) ?? {}, geometry } : null;
}

function readProperties(call: string, options: GeoOverlayOptions | undefined): object | undefined {
  const { properties } = readOptions(call, options, ['properties']);
  return properties === undefined || properties === null
    ? undefined
    : readObject(call, 'properties', properties);
}

/** What is in any of the features, as turf's `union` gives it. Null where that is nothing. */
export function union<Input extends GeoJSONLike>(features: Input, options?: GeoOverlayOptions): Overlaid {
  return overlay('union', features, readProperties('union', options));
}

/** What is in all of the features, as turf's `intersect` gives it. Null where that is nothing. */
export function intersect<Input extends GeoJSONLike>(features: Input, options?: GeoOverlayOptions): Overlaid {
  return overlay('intersect', features, readProperties('intersect', options));
}

/** The first feature less all the others, with its properties, as turf's `difference` gives it. Null where nothing is left. */
export function difference<Input extends GeoJSONLike>(features: Input): Overlaid {
  const first = collectedFeatures(features)?.[0] as GeoJSONLike | null | undefined;
  return overlay('difference', features, first?.properties);
}
