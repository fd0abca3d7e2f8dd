import { stageLines } from '../../stroke/input.js';
import { Crossing, scratchOf } from '../../runtime/boundary.js';
import { isList, isObject } from '../../runtime/checks.js';
import { invalid, show } from '../../runtime/errors.js';
import type { Handle } from '../../runtime/handle.js';

export interface Profile {
  /** The input points, and one at each triangle edge crossed. The height is null over a void. */
  points: [lng: number, lat: number, height: number | null][];
  /** For each point, the metres from the start, at sea level. */
  distances: number[];
  length: number;
  /** In metres, both positive. They skip voids. */
  ascent: number;
  descent: number;
}

const call = 'profile';
const deepestCollection = 16;

/** Gathers the lines of a GeoJSON object. A collection's points, such as a GPX file's waypoints, are left out. */
function gatherLines(object: unknown, lines: unknown[], depth: number, inCollection: boolean): unknown[] {
  const { type, coordinates, geometry, features, geometries } = isObject(object)
    ? object
    : ({} as Record<string, unknown>);
  const members = type === 'FeatureCollection' ? features : type === 'GeometryCollection' && geometries;
  if (depth > deepestCollection) invalid(call, 'line has collections nested too deep');
  if (type === 'Feature') gatherLines(geometry, lines, depth + 1, inCollection);
  else if (Array.isArray(members)) for (const member of members) gatherLines(member, lines, depth + 1, true);
  else if (type === 'LineString' && Array.isArray(coordinates)) lines.push(coordinates);
  else if (type === 'MultiLineString' && Array.isArray(coordinates))
    for (const part of coordinates) lines.push(part);
  else if (!(inCollection && (object === null || type === 'Point' || type === 'MultiPoint'))) {
    invalid(
      call,
      `line holds ${show(type ?? object)}; expected a GeoJSON LineString or MultiLineString with coordinates, or an array of positions`,
    );
  }
  return lines;
}

/** @internal */
export function profileOf({ kernel, address }: Handle, line: object): Profile {
  const parts = isList(line) ? [line] : gatherLines(line, [], 0, false);
  return Crossing.run(kernel, call, (crossing) => {
    const staged = stageLines(crossing, parts.length === 1 ? parts[0] : parts, 'line');
    crossing.check(kernel.functions.elevationProfile(address, staged.address), (subject, index) =>
      subject === 'point' ? `point ${index} of the line` : undefined,
    );
    const [ascent, descent] = scratchOf(kernel);
    const numbers = crossing.peek(0, Float64Array);
    const distances = Array.from(crossing.peek(1, Float64Array));
    const points = distances.map((_, index): Profile['points'][0] => {
      const height = numbers[3 * index + 2];
      return [numbers[3 * index], numbers[3 * index + 1], Number.isNaN(height) ? null : height];
    });
    return { points, distances, length: distances.at(-1) ?? 0, ascent, descent };
  });
}
