// The functions that a pool's workers run, by their names on the pool.

import * as geo from '../geo/index.js';
import { buffer, clip, difference, intersection, offset, stroke, triangulate, union, xor } from '../index.js';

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
  geoBuffer: geo.buffer,
  geoUnion: geo.union,
  geoIntersect: geo.intersect,
  geoDifference: geo.difference,
  geoClip: geo.clip,
  geoArea: geo.area,
  geoLength: geo.length,
  geoOffset: geo.offset,
};

export type PooledCalls = typeof pooledCalls;
