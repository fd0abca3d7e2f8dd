// Turns the kernel's flat results into GeoJSON geometries. Each reader must be used before the heap can grow.

import type { Polygons, Polylines } from '#glue/raystroke.js';
import type { Members } from '../geojson/walk.js';
import type {
  Feature,
  LineString,
  MultiLineString,
  MultiPolygon,
  Polygon,
  Position,
  Properties,
} from './types.js';

function collect<T>(first: number, end: number, item: (at: number) => T): T[] {
  const items = new Array<T>(end - first);
  for (let at = first; at < end; at++) items[at - first] = item(at);
  return items;
}

function positionsOf(
  coords: Float64Array,
  stride: number,
  first: number,
  end: number,
  withZ = false,
): Position[] {
  const positions = new Array<Position>(end - first);
  for (let index = 0, at = stride * first; index < positions.length; index++, at += stride) {
    positions[index] = withZ ? [coords[at], coords[at + 1], coords[at + 2]] : [coords[at], coords[at + 1]];
  }
  return positions;
}

/** Gives the geometry of input `index`, or of all the polygons where there are no ranges; undefined for none. */
export function polygonReader({ coords, ringOffsets, polygonOffsets, ranges }: Polygons) {
  const ring = (at: number) => positionsOf(coords, 2, ringOffsets[at], ringOffsets[at + 1]);
  const polygon = (at: number) => collect(polygonOffsets[at], polygonOffsets[at + 1], ring);
  return (index = 0): Polygon | MultiPolygon | undefined => {
    const parts =
      ranges.length > 0
        ? collect(ranges[index], ranges[index + 1], polygon)
        : collect(0, polygonOffsets.length - 1, polygon);
    if (parts.length === 0) return undefined;
    return parts.length === 1
      ? { type: 'Polygon', coordinates: parts[0] }
      : { type: 'MultiPolygon', coordinates: parts };
  };
}

/** Gives the pieces of paths `first` up to `end`. */
export function pieceReader({ coords, offsets, stride, ranges }: Polylines) {
  return (first: number, end: number, withZ = false): Position[][] =>
    collect(ranges[first], ranges[end], (at) =>
      positionsOf(coords, stride, offsets[at], offsets[at + 1], withZ),
    );
}

export function lineGeometry(pieces: Position[][]): LineString | MultiLineString | undefined {
  if (pieces.length === 0) return undefined;
  return pieces.length === 1
    ? { type: 'LineString', coordinates: pieces[0] }
    : { type: 'MultiLineString', coordinates: pieces };
}

/** A new feature with the id and properties of `source`. */
export function featureLike<Shape>(source: Members | undefined, geometry: Shape): Feature<Shape> {
  const properties = (source?.properties ?? {}) as Properties;
  const id = source?.id as Feature['id'];
  return id === undefined
    ? { type: 'Feature', properties, geometry }
    : { type: 'Feature', id, properties, geometry };
}
