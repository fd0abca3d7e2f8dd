import { walkGeoJSON } from '../../geojson/walk.js';
import { isList } from '../../runtime/checks.js';
import { invalid, show } from '../../runtime/errors.js';
import { inScope } from '../../runtime/scope.js';
import { stageLines } from '../../stroke/input.js';
import type { ElevationHandle } from './elevation.js';
import { positionOf } from './places.js';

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

/** Gathers the lines of a GeoJSON object. A collection's points, such as a GPX file's waypoints, are left out. */
function gatherLines(call: string, name: string, geojson: unknown): unknown[] {
  const lines: unknown[] = [];
  let inCollection = false;
  let hasGeometry = false;
  walkGeoJSON(geojson, `${call}: ${name}`, {
    collection() {
      inCollection = true;
    },
    path(positions, role) {
      if (role === 'line') lines.push(positions);
    },
    geometry({ type }) {
      hasGeometry = true;
      if (type === 'LineString' || type === 'MultiLineString') return;
      if (!inCollection || (type !== 'Point' && type !== 'MultiPoint')) notALine(call, name, type);
    },
  });
  if (!inCollection && !hasGeometry) notALine(call, name, null);
  return lines;
}

function notALine(call: string, name: string, found: unknown): never {
  const expected = 'a GeoJSON LineString or MultiLineString with coordinates, or an array of positions';
  invalid(call, `${name} holds ${show(found)}; expected ${expected}`);
}

/** @internal One line's positions, or a list of lines. */
export function linesOf(call: string, name: string, line: object): ArrayLike<unknown> {
  if (Array.isArray(line) && positionOf(line[0]) !== line[0]) return line.map(positionOf);
  const parts = isList(line) ? [line] : gatherLines(call, name, line);
  return parts.length === 1 ? (parts[0] as ArrayLike<unknown>) : parts;
}

/** @internal */
export function profileOf(handle: ElevationHandle, line: object): Profile {
  const call = 'profile';
  const parts = linesOf(call, 'line', line);
  return inScope(handle.kernel, call, (scope) => {
    const { lines } = stageLines(scope, parts, 'line');
    const profile = scope.own(handle.native(call).profile(lines), (subject, index) =>
      subject === 'point' ? `point ${index} of the line` : undefined,
    );
    const { points: numbers, ascent, descent } = profile;
    const distances = Array.from(profile.distances);
    const points = distances.map((_, index): Profile['points'][0] => {
      const height = numbers[3 * index + 2];
      return [numbers[3 * index], numbers[3 * index + 1], Number.isNaN(height) ? null : height];
    });
    return { points, distances, length: distances.at(-1) ?? 0, ascent, descent };
  });
}
