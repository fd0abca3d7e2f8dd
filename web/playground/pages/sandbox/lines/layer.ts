// A file's shapes as flat arrays in a plane: its own x and y, or Mercator on the unit sphere.

import type { Feature, FeatureCollection, GeoJSON, Position } from 'geojson';
import type { Polygons } from 'raystroke';
import { toIsometric } from '../../../../../wasm/src/geo/mercator.js';
import { type PathRole, walkGeoJSON } from '../../../../../wasm/src/geojson/walk.js';
import { bearingOf, degree, destination, longitudeNear, metresBetween, metresPerDegree } from '../globe.js';
import type { Shapes } from '../read/content.js';
import type { Paths } from '../tracing.js';

export interface Flat {
  /** Points and lines, and then the rings of the polygons. */
  lines: Paths;
  polygons: Polygons;
}

export interface Layer extends Flat {
  kind: 'layer';
  geographic: boolean;
  /** The file as GeoJSON, in its own coordinates. Text crosses from a worker at once. */
  text: string;
  /** On the globe, all its polygons as the text of one MultiPolygon feature. */
  operand: string;
  pointCount: number;
  /** Of the lines and rings, in metres or the file's units. */
  length: number;
}

export interface Path {
  positions: Position[];
  role: PathRole;
}

export function pathsOf(geojson: GeoJSON): Path[] {
  const paths: Path[] = [];
  walkGeoJSON(geojson, 'The file', {
    path: (positions, role) => void paths.push({ positions: positions as Position[], role }),
  });
  return paths;
}

export const isRing = ({ role }: Path) => role === 'shell' || role === 'hole';
export const hasPolygons = ({ polygons }: Flat) => polygons.coords.length > 0;

const lastLatitude = 85;
const toMercator = ([longitude, latitude]: Position) => [
  longitude * degree,
  toIsometric(Math.max(-lastLatitude, Math.min(lastLatitude, latitude))),
];

/** A line that crosses the antimeridian goes on past it. One that runs along the map's edge is left as it is. */
function unwrap(path: Position[]): Position[] {
  const unwrapped = [...path];
  for (let at = 1; at < path.length; at++) {
    const [longitude, latitude] = path[at];
    if (Math.abs(latitude) <= 84) unwrapped[at] = [longitudeNear(longitude, unwrapped[at - 1][0]), latitude];
  }
  return unwrapped;
}

/** Russia's outline starts east of the antimeridian, and would otherwise lie a whole turn to the west. */
function shiftNear(path: Position[], longitude: number): Position[] {
  const middle = path.reduce((sum, [each]) => sum + each, 0) / path.length;
  const shift = Math.abs(middle - longitude) > 180 ? longitudeNear(middle, longitude) - middle : 0;
  return shift === 0
    ? path
    : path.map(([each, latitude]) => [each + 360 * Math.round(shift / 360), latitude]);
}

/** Adds points so that a long edge bends on the map as raystroke/geo takes it to. `step` is in degrees. */
function densify(path: Position[], geodesic: boolean, step: number): Position[] {
  const dense = [path[0]];
  for (let at = 1; at < path.length; at++) {
    const [from, to] = [path[at - 1], path[at]];
    const parts = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / step);
    for (let part = 1; part < parts; part++) {
      const share = part / parts;
      const [longitude, latitude] = geodesic
        ? destination(from, bearingOf(from, to), share * metresBetween(from, to))
        : [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
      dense.push([longitude, latitude]);
    }
    dense.push(to);
  }
  return dense;
}

function lengthOf(paths: Path[], geographic: boolean): number {
  let length = 0;
  for (const { positions } of paths) {
    for (let at = 1; at < positions.length; at++) {
      const [from, to] = [positions[at - 1], positions[at]];
      length += geographic ? metresBetween(from, to) : Math.hypot(to[0] - from[0], to[1] - from[1]);
    }
  }
  return length;
}

/** At this many degrees a chord strays about a metre. Very long data takes longer steps, to add only so many points. */
const shortestStep = 0.05;
const mostAdded = 20_000;

/** Paths in degrees as paths in Mercator, each on the side of the antimeridian that is nearer `longitude`. */
export function projected(paths: Path[], longitude: number): Path[] {
  const step = Math.max(shortestStep, lengthOf(paths, true) / metresPerDegree / mostAdded);
  return paths.map(({ positions, role }) => ({
    role,
    positions: densify(shiftNear(positions, longitude), role === 'line', step).map(toMercator),
  }));
}

export function flatten(paths: Path[]): Flat {
  const closed = ({ positions, role }: Path) => {
    const [first, last] = [positions[0], positions[positions.length - 1]];
    return {
      role,
      positions: first[0] === last[0] && first[1] === last[1] ? positions : [...positions, first],
    };
  };
  const [open, rings] = [paths.filter((path) => !isRing(path)), paths.filter(isRing).map(closed)];
  const ordered = [...open, ...rings];
  const offsets = new Uint32Array(ordered.length + 1);
  for (const [at, { positions }] of ordered.entries()) offsets[at + 1] = offsets[at] + positions.length;
  const coords = new Float64Array(2 * offsets[ordered.length]);
  let filled = 0;
  for (const { positions } of ordered) {
    for (const position of positions) {
      coords[filled++] = position[0];
      coords[filled++] = position[1];
    }
  }
  const start = offsets[open.length];
  const shells = [...rings.keys()].filter((at) => rings[at].role === 'shell');
  return {
    lines: { coords, offsets },
    polygons: {
      coords: coords.slice(2 * start),
      ringOffsets: offsets.slice(open.length).map((offset) => offset - start),
      polygonOffsets: Uint32Array.from([...shells, rings.length]),
    },
  };
}

/** The points and lines without the rings. */
export function openPaths({ lines, polygons }: Flat): Paths {
  const offsets = lines.offsets.slice(0, lines.offsets.length - polygons.ringOffsets.length + 1);
  return { coords: lines.coords.slice(0, 2 * offsets[offsets.length - 1]), offsets };
}

function operandOf(paths: Path[]): Feature {
  const coordinates: Position[][][] = [];
  for (const { positions, role } of paths.filter(isRing)) {
    if (role === 'shell') coordinates.push([]);
    coordinates[coordinates.length - 1].push(positions);
  }
  return { type: 'Feature', properties: {}, geometry: { type: 'MultiPolygon', coordinates } };
}

export function layerOf({ geojson, geographic }: Shapes): Layer {
  const paths = pathsOf(geojson);
  const unwrapped = () => paths.map(({ positions, role }) => ({ role, positions: unwrap(positions) }));
  return {
    kind: 'layer',
    geographic,
    ...flatten(geographic ? projected(unwrapped(), 0) : paths),
    text: JSON.stringify(geojson),
    operand: geographic ? JSON.stringify(operandOf(paths)) : '',
    pointCount: paths.reduce((sum, { positions }) => sum + positions.length, 0),
    length: lengthOf(paths, geographic),
  };
}

const parsed = new WeakMap<Layer, FeatureCollection>();

export function featuresOf(layer: Layer): FeatureCollection {
  if (!parsed.has(layer)) parsed.set(layer, JSON.parse(layer.text));
  return parsed.get(layer) as FeatureCollection;
}
