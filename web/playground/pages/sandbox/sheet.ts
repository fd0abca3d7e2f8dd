// Lays a file's shapes on a sheet 1000 units wide, so that one set of sliders suits every file.

import type { Position } from 'geojson';
import { fromRings, type Polygons } from 'raystroke';
import { earthRadius, fromIsometric, toIsometric } from '../../../../wasm/src/geo/mercator.js';
import { walkGeoJSON } from '../../../../wasm/src/geojson/walk.js';
import type { Shapes } from './read/content.js';

export interface Sheet {
  kind: 'sheet';
  /** Points, lines and the outlines of polygons. */
  lines: { coords: Float64Array; offsets: Uint32Array };
  polygons: Polygons;
  /** The size of a unit: metres at the middle of a map, else the file's own units. */
  unit: number;
  geographic: boolean;
  /** Where the sheet's origin lies, and the size of its unit, in the file's coordinates or in Mercator radians. */
  middle: number[];
  scale: number;
}

export const sheetReach = 500;
const degree = Math.PI / 180;

const toMercator = ([longitude, latitude]: Position) => [
  longitude * degree,
  toIsometric(Math.max(-85, Math.min(85, latitude))),
];
const fromMercator = ([x, y]: number[]) => [x / degree, fromIsometric(y)];

/** A line that crosses the antimeridian goes on past it. One that runs along the map's edge is left as it is. */
function unwrap(path: Position[]): Position[] {
  const unwrapped = [...path];
  for (let at = 1; at < path.length; at++) {
    const turns = Math.abs(path[at][1]) > 84 ? 0 : Math.round((unwrapped[at - 1][0] - path[at][0]) / 360);
    unwrapped[at] = [path[at][0] + 360 * turns, path[at][1]];
  }
  // Russia's outline starts east of the antimeridian, and would otherwise lie a whole turn to the west.
  const middle = unwrapped.reduce((sum, [longitude]) => sum + longitude, 0) / path.length;
  const shift = Math.abs(middle) > 180 ? 360 * Math.round(middle / 360) : 0;
  return unwrapped.map(([longitude, latitude]) => [longitude - shift, latitude]);
}

export function sheetOf({ geojson, geographic }: Shapes): Sheet {
  const project = (path: Position[]) =>
    geographic ? unwrap(path).map(toMercator) : path.map(([x, y]) => [x, y]);
  const open: number[][][] = [];
  const areas: number[][][][] = [];
  walkGeoJSON(geojson, 'The file', {
    path(positions, role) {
      const path = project(positions as Position[]);
      if (role === 'shell') areas.push([path]);
      else if (role === 'hole') areas[areas.length - 1].push(path);
      else open.push(path);
    },
  });

  const paths = [...open, ...areas.flat()];
  const points = paths.flat();
  const ranges = [0, 1].map((axis) =>
    points.reduce(
      ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
      [Infinity, -Infinity],
    ),
  );
  const middle = ranges.map(([low, high]) => (low + high) / 2);
  const extent =
    Math.max(...ranges.map(([low, high]) => high - low)) || (geographic ? 1000 / earthRadius : 1);
  const scale = extent / (2 * sheetReach);
  for (const point of points) {
    for (const axis of [0, 1]) point[axis] = (point[axis] - middle[axis]) / scale;
  }

  const offsets = new Uint32Array(paths.length + 1);
  for (const [at, path] of paths.entries()) offsets[at + 1] = offsets[at] + path.length;
  return {
    kind: 'sheet',
    lines: { coords: Float64Array.from(points.flat()), offsets },
    polygons: fromRings(areas),
    unit: geographic ? (scale * earthRadius) / Math.cosh(middle[1]) : scale,
    geographic,
    middle,
    scale,
  };
}

/** From the sheet back to the file's coordinates. */
export function unproject({ middle, scale, geographic }: Sheet, point: number[]): number[] {
  const place = [0, 1].map((axis) => middle[axis] + point[axis] * scale);
  return geographic ? fromMercator(place) : place;
}
