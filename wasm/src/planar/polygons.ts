import { stageLines } from '../stroke/input.js';
import type { Crossing, Rename } from '../runtime/boundary.js';
import { countGroups, readObject } from '../runtime/checks.js';
import { limits } from '../runtime/limits.js';
import type { Floats } from '../runtime/vectors.js';

/**
 * Polygons in GeoArrow's layout, as they go in. A polygon's first ring is its shell. Rings may wind either way
 * and need not repeat their first point; one that crosses itself fills by nonzero winding.
 */
export interface FlatPolygons {
  /** x, y per point. */
  coords: Floats;
  /** Ring i is points `ringOffsets[i]` up to `ringOffsets[i + 1]`. */
  ringOffsets: Uint32Array | Int32Array;
  /** Polygon i is rings `polygonOffsets[i]` up to `polygonOffsets[i + 1]`. */
  polygonOffsets: Uint32Array | Int32Array;
}

/** Polygons that come out. Rings are closed; shells wind counter-clockwise and holes clockwise when y points up. */
export interface Polygons extends FlatPolygons {
  coords: Float64Array;
  ringOffsets: Uint32Array;
  polygonOffsets: Uint32Array;
  /** With `dissolve: false`, input i owns polygons `ranges[i]` up to `ranges[i + 1]`. */
  ranges?: Uint32Array;
}

/** @internal Checks that the three arrays are there, but not what they hold. */
export function readPolygons(call: string, name: string, polygons: FlatPolygons): FlatPolygons {
  const { coords, ringOffsets, polygonOffsets } = readObject(call, name, polygons);
  countGroups(call, `${name}.coords`, coords, 2, limits.points);
  countGroups(call, `${name}.ringOffsets`, ringOffsets, 1, limits.points + 1);
  countGroups(call, `${name}.polygonOffsets`, polygonOffsets, 1, limits.points + 1);
  return { coords, ringOffsets, polygonOffsets };
}

/** @internal */
export interface StagedPolygons {
  /** The rings, the polygon offsets and their count. */
  args: [number, number, number];
  rename: Rename;
}

/** @internal */
export function stagePolygons(crossing: Crossing, name: string, polygons: FlatPolygons): StagedPolygons {
  const { coords, ringOffsets, polygonOffsets } = readPolygons(crossing.call, name, polygons);
  // Rings go in as lines. Offsets that need checking are checked first, under their own name.
  if (!(ringOffsets instanceof Uint32Array)) crossing.stage(`${name}.ringOffsets`, Uint32Array, ringOffsets);
  const rings = stageLines(crossing, { coords, offsets: ringOffsets }, name);
  const offsets = crossing.stage(`${name}.polygonOffsets`, Uint32Array, polygonOffsets);
  return {
    args: [rings.address, offsets, polygonOffsets.length],
    rename: (subject, index) =>
      index === undefined
        ? undefined
        : `${name}.${subject === 'offsets' ? 'ringOffsets' : subject}[${index}]`,
  };
}
