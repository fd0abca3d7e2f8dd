// The functions that a pool's workers run, by their names on the pool.

import * as geo from '../geo/index.js';
import type { GeoJSONLike } from '../geo/types.js';
import { buffer, clip, difference, intersection, offset, stroke, triangulate, union, xor } from '../index.js';
import { invalid, show } from '../runtime/errors.js';

/** Text crosses to a worker at once, where objects are copied one by one on the caller's thread. */
const alsoText =
  <Rest extends unknown[], Result>(name: string, call: (geojson: GeoJSONLike, ...rest: Rest) => Result) =>
  <Input extends GeoJSONLike>(geojson: Input | string, ...rest: Rest): Result => {
    let parsed: GeoJSONLike;
    try {
      parsed = typeof geojson === 'string' ? JSON.parse(geojson) : geojson;
    } catch {
      invalid(name, `the text ${show(geojson)} is not JSON`);
    }
    return call(parsed, ...rest);
  };

export const pooledCalls = {
  stroke,
  buffer,
  offset,
  triangulate,
  union,
  intersection,
  difference,
  xor,
  clip,
  geoBuffer: alsoText('buffer', geo.buffer),
  geoUnion: alsoText('union', geo.union),
  geoIntersect: alsoText('intersect', geo.intersect),
  geoDifference: alsoText('difference', geo.difference),
  geoClip: alsoText('clip', geo.clip),
  geoArea: alsoText('area', geo.area),
  geoLength: alsoText('length', geo.length),
  geoOffset: alsoText('offset', geo.offset),
};

export type PooledCalls = typeof pooledCalls;
