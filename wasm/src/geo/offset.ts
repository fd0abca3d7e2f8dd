import { readNumber } from '../runtime/checks.js';
import { fullKernel } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { earthOptionNames, readEarth } from './earth.js';
import type { LengthOptions } from './measures.js';
import { PackedFeatures } from './pack.js';
import type { Feature, FeatureCollection, GeoJSONLike, LineString, MultiLineString } from './types.js';
import { metresPer } from './units.js';
import { featureLike, lineGeometry, pieceReader } from './unpack.js';

export interface GeoOffsetOptions extends LengthOptions {
  /** The largest error, in metres whatever the `units`. Default: 0.6% of the distance. */
  tolerance?: number;
}

type Parallel = LineString | MultiLineString;

const call = 'offset';

/**
 * The parallel of each line and ring on the ground, with round joins: a positive distance is to the left. A collection
 * gives a FeatureCollection; anything else gives a Feature, or undefined where nothing is left.
 */
export function offset<Input extends GeoJSONLike>(
  geojson: Input,
  distance: number,
  options?: GeoOffsetOptions,
): Feature<Parallel> | FeatureCollection<Parallel> | undefined {
  const kernel = fullKernel(call);
  const given = readOptions(call, options, [...earthOptionNames, 'units', 'tolerance']);
  const metres = readNumber(call, 'distance', distance) * metresPer(call, given.units);
  const tolerance =
    given.tolerance === undefined ? undefined : readNumber(call, 'tolerance', given.tolerance);
  const packed = new PackedFeatures(call).add(geojson, 'geojson');
  const { geometries, geometryOffsets } = packed;

  const parallels = inScope(kernel, call, (scope) => {
    const earth = readEarth(scope, given);
    const piecesOf = pieceReader(
      scope.own(kernel.functions.geoOffset(packed.stage(scope), metres, tolerance, earth)),
    );
    return geometries.map((_, index) =>
      lineGeometry(piecesOf(geometryOffsets[index], geometryOffsets[index + 1])),
    );
  });
  const features = parallels.flatMap((parallel, index) =>
    parallel ? [featureLike(geometries[index].feature, parallel)] : [],
  );
  return packed.collection ? { type: 'FeatureCollection', features } : features[0];
}
