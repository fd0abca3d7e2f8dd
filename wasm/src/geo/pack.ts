// Flattens GeoJSON into the paths that the kernel buffers.

import { badNumber, inRange, isList, isObject } from '../runtime/checks.js';
import { invalid, show, tooLarge } from '../runtime/errors.js';
import { limits } from '../runtime/limits.js';
import { followParallels, isBand, isCollapsed } from './boxes.js';

const call = 'buffer';
const [line, shell, hole] = [0, 1, 2];
const deepestCollection = 64;

/** Where a geometry is in the input, put into words only for an error. */
type Place = () => string;

export class PackedFeatures {
  readonly coords: number[] = [];
  readonly pathOffsets = [0];
  readonly kinds: number[] = [];
  readonly featureOffsets = [0];
  /** What each packed feature's result is to carry. */
  readonly properties: unknown[] = [];
  /** Whether the input was a collection, or a feature that holds one. */
  collection = false;

  constructor(geojson: unknown) {
    this.add(geojson, () => 'geojson', undefined, 0);
  }

  private add(object: unknown, place: Place, properties: unknown, depth: number): void {
    if (!isObject(object)) invalid(call, `${place()} is ${show(object)}; expected a GeoJSON object`);
    if (depth > deepestCollection)
      invalid(call, `collections are nested more than ${deepestCollection} deep`);
    const { type } = object;
    if (type === 'Feature') {
      const named = () => place() + (object.id === undefined ? '' : ` (id ${show(object.id)})`);
      if (object.geometry != null) this.add(object.geometry, named, object.properties, depth + 1);
    } else if (type === 'FeatureCollection' || type === 'GeometryCollection') {
      this.collection = true;
      const key = type === 'FeatureCollection' ? 'features' : 'geometries';
      const members = listOf(object[key], () => `${place()}.${key}`);
      for (let index = 0; index < members.length; index++) {
        if (members[index] !== null)
          this.add(members[index], () => `${place()}.${key}[${index}]`, properties, depth + 1);
      }
    } else {
      this.addGeometry(type, object.coordinates, place);
      this.featureOffsets.push(this.kinds.length);
      this.properties.push(properties);
    }
  }

  private addGeometry(type: unknown, coordinates: unknown, place: Place): void {
    const parts = () => Array.from(listOf(coordinates, () => `${place()} coordinates`));
    if (type === 'Point') this.addPath(parts().length === 0 ? [] : [coordinates], line, place);
    else if (type === 'MultiPoint') for (const point of parts()) this.addPath([point], line, place);
    else if (type === 'LineString') this.addPath(coordinates, line, place);
    else if (type === 'MultiLineString') for (const points of parts()) this.addPath(points, line, place);
    else if (type === 'Polygon') this.addPolygon(coordinates, place);
    else if (type === 'MultiPolygon') for (const rings of parts()) this.addPolygon(rings, place);
    else invalid(call, `${place()} has the type ${show(type)}, which is not GeoJSON`);
  }

  private addPolygon(value: unknown, place: Place): void {
    const rings = listOf(value, () => `a polygon of ${place()}`);
    if (rings.length === 0 || !this.addPath(rings[0], shell, place)) return;
    if (this.kinds.at(-1) === line) return;
    for (let index = 1; index < rings.length; index++) this.addPath(rings[index], hole, place);
  }

  /** False for a path without points, which is left out. */
  private addPath(value: unknown, kind: number, place: Place): boolean {
    const points = isList(value) ? value : listOf(value, () => `a line or ring of ${place()}`);
    const { coords } = this;
    if (coords.length / 2 + points.length > limits.points)
      tooLarge(call, `geojson has more than ${limits.points} points`);
    for (let index = 0; index < points.length; index++) {
      const point = points[index];
      if (!isObject(point))
        invalid(call, `${place()} position ${index} is ${show(point)}; expected [longitude, latitude]`);
      const longitude = point[0];
      const latitude = point[1];
      if (!inRange(longitude) || !inRange(latitude)) {
        badNumber(
          call,
          `a coordinate of ${place()} position ${index}`,
          inRange(longitude) ? latitude : longitude,
        );
      }
      if (Math.abs(latitude) > 90 || Math.abs(longitude) > 3600) {
        const advice = 'Are longitude and latitude swapped, or are these projected coordinates?';
        invalid(
          call,
          `${place()} position ${index} has longitude ${longitude} and latitude ${latitude}, which is not on the globe. ${advice}`,
        );
      }
      coords.push(longitude, latitude);
    }
    if (points.length === 0) return false;
    const start = coords.length - 2 * points.length;
    const collapsed = kind === shell && isCollapsed(coords, start);
    if (kind !== line && isBand(coords, start)) followParallels(coords, start);
    if (coords.length / 2 > limits.points) tooLarge(call, `geojson has more than ${limits.points} points`);
    this.pathOffsets.push(coords.length / 2);
    this.kinds.push(collapsed ? line : kind);
    return true;
  }
}

function listOf(value: unknown, place: Place): ArrayLike<unknown> {
  if (!isList(value)) invalid(call, `${place()} is ${show(value)}; expected an array`);
  if (value.length > limits.points) tooLarge(call, `${place()} has more than ${limits.points} items`);
  return value;
}
