// Between the flat layout and nested arrays. Neither direction needs the wasm.

import { badNumber, inRange, isList, isObject } from '../runtime/checks.js';
import { invalid, show, tooLarge } from '../runtime/errors.js';
import { limits } from '../runtime/limits.js';
import type { Vec2, VecLike } from '../runtime/vectors.js';
import { type FlatPolygons, type Polygons, readPolygons } from './polygons.js';

/** The items that entry `index` of some offsets stands for. */
function slice<T>(
  name: string,
  offsets: ArrayLike<number>,
  index: number,
  most: number,
  item: (at: number) => T,
): T[] {
  let least = 0;
  for (const at of [index, index + 1]) {
    const offset = offsets[at];
    if (!Number.isInteger(offset) || offset < least || offset > most) {
      invalid(
        'toRings',
        `polygons.${name}[${at}] is ${show(offset)}; expected a whole number from ${least} to ${most}`,
      );
    }
    least = offset;
  }
  const items: T[] = [];
  for (let at = offsets[index]; at < offsets[index + 1]; at++) items.push(item(at));
  return items;
}

/** The `coordinates` of a GeoJSON MultiPolygon. */
export function toRings(polygons: FlatPolygons): Vec2[][][] {
  const { coords, stride, ringOffsets, polygonOffsets } = readPolygons('toRings', 'polygons', polygons);
  const coordinate = (at: number) =>
    inRange(coords[at]) ? coords[at] : badNumber('toRings', `polygons.coords[${at}]`, coords[at]);
  const point = (at: number): Vec2 => [coordinate(stride * at), coordinate(stride * at + 1)];
  const ring = (at: number) => slice('ringOffsets', ringOffsets, at, coords.length / stride, point);
  const ringCount = Math.max(ringOffsets.length - 1, 0);
  const result: Vec2[][][] = [];
  for (let at = 0; at < polygonOffsets.length - 1; at++) {
    result.push(slice('polygonOffsets', polygonOffsets, at, ringCount, ring));
  }
  return result;
}

/** From the `coordinates` of a GeoJSON MultiPolygon. It closes open rings, drops z, and changes nothing else. */
export function fromRings(rings: VecLike[][][]): Polygons {
  const call = 'fromRings';
  const coords: number[] = [];
  const ringOffsets = [0];
  const polygonOffsets = [0];
  const each = (name: string, list: unknown, of: string, visit: (item: unknown, index: number) => void) => {
    if (!isList(list)) invalid(call, `${name} is ${show(list)}; expected an array of ${of}`);
    if (list.length + coords.length / 2 > limits.points)
      tooLarge(call, `rings has more than ${limits.points} points`);
    for (let index = 0; index < list.length; index++) visit(list[index], index);
  };

  each('rings', rings, 'polygons', (polygon, polygonIndex) => {
    each(`rings[${polygonIndex}]`, polygon, 'rings', (ring, ringIndex) => {
      const name = `rings[${polygonIndex}][${ringIndex}]`;
      const start = coords.length;
      each(name, ring, 'points', (point, index) => {
        if (!isObject(point)) invalid(call, `${name}[${index}] is ${show(point)}; expected [x, y] or {x, y}`);
        const listed = typeof point.length === 'number';
        const x = listed ? point[0] : point.x;
        const y = listed ? point[1] : point.y;
        if (!inRange(x) || !inRange(y)) badNumber(call, `${name}[${index}]`, inRange(x) ? y : x);
        coords.push(x, y);
      });
      if (coords.length > start && (coords[start] !== coords.at(-2) || coords[start + 1] !== coords.at(-1))) {
        coords.push(coords[start], coords[start + 1]);
      }
      ringOffsets.push(coords.length / 2);
    });
    polygonOffsets.push(ringOffsets.length - 1);
  });
  return {
    coords: new Float64Array(coords),
    ringOffsets: new Uint32Array(ringOffsets),
    polygonOffsets: new Uint32Array(polygonOffsets),
  };
}
