// The one walk over GeoJSON. It checks the structure down to lists of positions, and leaves the positions to the
// visitor, whose loop over them is the hot one.

import { isList, isObject } from '../runtime/checks.js';
import { RaystrokeError, show } from '../runtime/errors.js';
import { limits } from '../runtime/limits.js';
import { geojsonLimits } from './limits.js';

export type Members = Record<string, unknown>;

/** Where something is in the input, put into words only for an error. */
export type Place = () => string;

export type PathRole = 'point' | 'line' | 'shell' | 'hole';

export interface Visitor {
  /** Each point, line and ring that has a position, in order. A polygon whose shell has none is left out. */
  path?(positions: ArrayLike<unknown>, role: PathRole, place: Place): void;
  /** Each geometry that is not a collection, after its paths, with the Feature that holds it. */
  geometry?(geometry: Members, feature: Members | undefined, place: Place): void;
  /** Each FeatureCollection and GeometryCollection, before its members. */
  collection?(): void;
}

/** Null members and null geometries are skipped. Errors begin with `name`. */
export function walkGeoJSON(geojson: unknown, name: string, visitor: Visitor): void {
  walkObject(geojson, () => name, visitor, undefined, 0);
}

/** The features of a FeatureCollection, unchecked, or undefined for anything else. */
export function collectedFeatures(geojson: unknown): unknown[] | undefined {
  const isCollection = isObject(geojson) && geojson.type === 'FeatureCollection';
  return isCollection && Array.isArray(geojson.features) ? geojson.features : undefined;
}

/** Any GeoJSON object as a list of features, unchecked, or undefined for what is not GeoJSON at all. */
export function asFeatures(geojson: unknown): unknown[] | undefined {
  if (!isObject(geojson)) return undefined;
  if (geojson.type === 'Feature') return [geojson];
  const isGeometry = geojson.coordinates || geojson.geometries;
  if (geojson.type !== 'FeatureCollection' && isGeometry) {
    return [{ type: 'Feature', properties: {}, geometry: geojson }];
  }
  return collectedFeatures(geojson);
}

export function malformed(place: Place, problem: string): never {
  throw new RaystrokeError('invalid-input', `${place()} ${problem}`);
}

function listOf(value: unknown, place: Place, what: string): ArrayLike<unknown> {
  if (!isList(value)) malformed(place, `has ${show(value)} for ${what}; expected an array`);
  if (value.length > limits.points) {
    throw new RaystrokeError('limit-exceeded', `${place()} has more than ${limits.points} items in ${what}`);
  }
  return value;
}

function walkObject(
  object: unknown,
  place: Place,
  visitor: Visitor,
  feature: Members | undefined,
  depth: number,
): void {
  if (!isObject(object)) malformed(place, `is ${show(object)}; expected a GeoJSON object`);
  if (depth > geojsonLimits.depth) {
    malformed(() => `${place().slice(0, 80)}...`, `is nested more than ${geojsonLimits.depth} deep`);
  }
  const { type } = object;
  if (type === 'Feature') {
    const named = () => place() + (object.id === undefined ? '' : ` (id ${show(object.id)})`);
    if (object.geometry != null) walkObject(object.geometry, named, visitor, object, depth + 1);
  } else if (type === 'FeatureCollection' || type === 'GeometryCollection') {
    visitor.collection?.();
    const key = type === 'FeatureCollection' ? 'features' : 'geometries';
    const members = listOf(object[key], place, `its ${key}`);
    for (let index = 0; index < members.length; index++) {
      if (members[index] === null) continue;
      walkObject(members[index], () => `${place()}.${key}[${index}]`, visitor, feature, depth + 1);
    }
  } else {
    walkGeometry(object, place, visitor);
    visitor.geometry?.(object, feature, place);
  }
}

type PartWalker = (coordinates: unknown, place: Place, visitor: Visitor) => void;

const walkPoint: PartWalker = (position, place, visitor) => {
  const isEmpty = isList(position) && position.length === 0;
  if (!isEmpty) visitor.path?.([position], 'point', place);
};

const walkLine: PartWalker = (line, place, visitor) => {
  const positions = listOf(line, place, 'a line');
  if (positions.length > 0) visitor.path?.(positions, 'line', place);
};

const walkPolygon: PartWalker = (polygon, place, visitor) => {
  const rings = listOf(polygon, place, 'a polygon');
  for (let index = 0; index < rings.length; index++) {
    const positions = listOf(rings[index], place, 'a ring');
    if (positions.length > 0) visitor.path?.(positions, index === 0 ? 'shell' : 'hole', place);
    else if (index === 0) return;
  }
};

const geometryTypes = new Map<unknown, { walkPart: PartWalker; multi: boolean }>([
  ['Point', { walkPart: walkPoint, multi: false }],
  ['MultiPoint', { walkPart: walkPoint, multi: true }],
  ['LineString', { walkPart: walkLine, multi: false }],
  ['MultiLineString', { walkPart: walkLine, multi: true }],
  ['Polygon', { walkPart: walkPolygon, multi: false }],
  ['MultiPolygon', { walkPart: walkPolygon, multi: true }],
]);

function walkGeometry({ type, coordinates }: Members, place: Place, visitor: Visitor): void {
  if (type === undefined) malformed(place, 'has no "type"');
  const known = geometryTypes.get(type);
  if (!known) malformed(() => `${place()}'s type`, `is ${show(type)}, which is not GeoJSON`);
  const list = listOf(coordinates, place, 'its coordinates');
  const parts = known.multi ? list : [list];
  for (let index = 0; index < parts.length; index++) known.walkPart(parts[index], place, visitor);
}
