import { walkGeoJSON } from '../../geojson/walk.js';
import { Crossing, scratchOf } from '../../runtime/boundary.js';
import { isList } from '../../runtime/checks.js';
import { invalid, show } from '../../runtime/errors.js';
import type { Handle } from '../../runtime/handle.js';
import { stageLines } from '../../stroke/input.js';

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

/** Gathers the lines of a GeoJSON object. A collection's points, such as a GPX file's waypoints, are left out. */
function gatherLines(geojson: unknown): unknown[] {
  const lines: unknown[] = [];
  let inCollection = false;
  let hasGeometry = false;
  walkGeoJSON(geojson, `${call}: line`, {
    collection() {
      inCollection = true;
    },
    path(positions, role) {
      if (role === 'line') lines.push(positions);
    },
    geometry({ type }) {
      hasGeometry = true;
      if (type === 'LineString' || type === 'MultiLineString') return;
      if (!inCollection || (type !== 'Point' && type !== 'MultiPoint')) notALine(type);
    },
  });
  if (!inCollection && !hasGeometry) notALine(null);
  return lines;
}

function notALine(found: unknown): never {
  const expected = 'a GeoJSON LineString or MultiLineString with coordinates, or an array of positions';
  invalid(call, `line holds ${show(found)}; expected ${expected}`);
}

/** @internal */
export function profileOf({ kernel, address }: Handle, line: object): Profile {
  const parts = isList(line) ? [line] : gatherLines(line);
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
