import { isOnGlobe } from '../../../wasm/src/geojson/limits.js';
import { asFeatures, walkGeoJSON } from '../../../wasm/src/geojson/walk.js';
import { RaystrokeError } from '../../../wasm/src/runtime/errors.js';
import { type AnyFeature, show } from './style.js';

/** What an `error` event carries. The feature is absent where the fault is not in one feature. */
export interface StrokeProblem {
  error: Error;
  feature?: AnyFeature;
  featureIndex?: number;
}

/** GeoJSON's lines and rings in flat arrays. */
export interface Source {
  features: AnyFeature[];
  /** Feature f owns lines firstLine[f] up to firstLine[f + 1]. */
  firstLine: Uint32Array;
  /** Line i is points offsets[i] up to offsets[i + 1]. */
  offsets: Uint32Array;
  /** 1 for the ring of a polygon. */
  rings: Uint8Array;
  /** Longitude and latitude. Longitudes run on past 180 where a line crosses the antimeridian. */
  coords: Float64Array;
  /** Metres; absent where no position has a third number. */
  heights?: Float32Array;
  /** Degrees of longitude and latitude travelled in all. */
  travel: number;
}

export type Bounds = [west: number, south: number, east: number, north: number];

type Positions = ArrayLike<ArrayLike<number>>;
interface Part {
  positions: Positions;
  ring: boolean;
}

/** Hears of a fault in one feature of a source. */
export type ReportFault = (index: number, cause: unknown) => void;

export function featureProblem(feature: AnyFeature, featureIndex: number, cause: unknown): StrokeProblem {
  const label = feature?.id ?? feature?.properties?.name;
  const name = `features[${featureIndex}]${label === undefined ? '' : ` (${show(label)})`}`;
  const reason = cause instanceof Error ? cause.message : show(cause);
  return {
    error: new RaystrokeError('invalid-input', `${name}: ${reason}`, { cause }),
    feature,
    featureIndex,
  };
}

/** Throws where `data` is not GeoJSON at all. */
export function listFeatures(data: unknown): AnyFeature[] {
  const features = asFeatures(data);
  if (features) return [...features];
  const problem = `data is ${show(data)}; expected a GeoJSON geometry, Feature or FeatureCollection`;
  throw new RaystrokeError('invalid-input', `setData: ${problem}`);
}

function partsOf(feature: AnyFeature): Part[] {
  const parts: Part[] = [];
  if (feature?.geometry === undefined) throw new Error('it has no geometry');
  if (feature.geometry === null) return parts;
  walkGeoJSON(feature.geometry, 'the geometry', {
    path(positions, role) {
      if (role !== 'point') parts.push({ positions: positions as Positions, ring: role !== 'line' });
    },
  });
  return parts;
}

/**
 * A step from one side of the map to the other, such as from -180 to 180, is a seam where the line arrives at
 * the antimeridian from elsewhere. Otherwise it is meant: a parallel, or the edge of a box round the world.
 */
function spansWorld(positions: Positions, index: number): boolean {
  const onEdge = (at: number) => !positions[at] || Math.abs(positions[at][0]) === 180;
  return onEdge(index - 2) && onEdge(index - 1) && onEdge(index) && onEdge(index + 1);
}

function badPosition(position: unknown, vertex: number): never {
  const shown = Array.isArray(position) ? `[${position.slice(0, 3).map(show).join(', ')}]` : show(position);
  throw new Error(`vertex ${vertex} is ${shown}; expected a longitude, a latitude within 90, and any height`);
}

function copyLine(source: Source, positions: Positions, first: number, featureStart: number): void {
  const { coords } = source;
  let turns = 0;
  let travel = 0;
  let lastLongitude = 0;
  let lastLatitude = 0;
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index];
    const point = first + index;
    // Tested apart, since `position?.[0]` would put each number on the heap.
    if (position === null || position === undefined) badPosition(position, point - featureStart);
    const given = position[0];
    const latitude = position[1];
    if (typeof given !== 'number' || typeof latitude !== 'number')
      badPosition(position, point - featureStart);
    let longitude = given + turns;
    if (index > 0) {
      if (Math.abs(longitude - lastLongitude) > 180 && !spansWorld(positions, index)) {
        turns -= 360 * Math.round((longitude - lastLongitude) / 360);
        longitude = given + turns;
      }
      travel += Math.abs(longitude - lastLongitude) + Math.abs(latitude - lastLatitude);
    }
    // This also keeps positions well inside the 128 worlds that packed coordinates can span.
    if (!isOnGlobe(Math.abs(given) + Math.abs(turns), latitude)) badPosition(position, point - featureStart);
    coords[2 * point] = lastLongitude = longitude;
    coords[2 * point + 1] = lastLatitude = latitude;
    if (position.length > 2 || source.heights) {
      const height = position[2] ?? 0;
      source.heights ??= new Float32Array(coords.length / 2);
      source.heights[point] = typeof height === 'number' ? height : Number.NaN;
    }
  }
  source.travel += travel;
}

/** A bad feature is reported and left without lines. */
export function readSource(features: AnyFeature[], report: ReportFault): Source {
  const partsByFeature = features.map((feature, index) => {
    try {
      return partsOf(feature);
    } catch (cause) {
      report(index, cause);
      return [];
    }
  });
  const parts = partsByFeature.flat();
  const source: Source = {
    features,
    firstLine: new Uint32Array(features.length + 1),
    offsets: new Uint32Array(parts.length + 1),
    rings: new Uint8Array(parts.length),
    coords: new Float64Array(2 * parts.reduce((sum, { positions }) => sum + positions.length, 0)),
    travel: 0,
  };
  const { firstLine, offsets, rings } = source;
  for (const [index, ownParts] of partsByFeature.entries()) {
    let line = firstLine[index];
    try {
      for (const { positions, ring } of ownParts) {
        copyLine(source, positions, offsets[line], offsets[firstLine[index]]);
        rings[line] = +ring;
        offsets[line + 1] = offsets[line] + positions.length;
        line++;
      }
    } catch (cause) {
      line = firstLine[index];
      report(index, cause);
    }
    firstLine[index + 1] = line;
  }
  const lines = firstLine[features.length];
  source.offsets = offsets.subarray(0, lines + 1);
  source.coords = source.coords.subarray(0, 2 * offsets[lines]);
  source.rings = rings.subarray(0, lines);
  source.heights = source.heights?.subarray(0, offsets[lines]);
  return source;
}

export function boundsOf({ coords }: Source): Bounds | null {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < coords.length; at += 2) {
    west = Math.min(west, coords[at]);
    east = Math.max(east, coords[at]);
    south = Math.min(south, coords[at + 1]);
    north = Math.max(north, coords[at + 1]);
  }
  return coords.length ? [west, Math.max(south, -90), east, Math.min(north, 90)] : null;
}
