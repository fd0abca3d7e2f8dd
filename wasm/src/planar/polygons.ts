import type { Polygons as NativePolygons, PolygonsView } from '#glue/raystroke-lines.js';
import { countGroups, readObject } from '../runtime/checks.js';
import { limits } from '../runtime/limits.js';
import type { CallScope, Rename } from '../runtime/scope.js';
import type { Floats } from '../runtime/vectors.js';
import { readStride, stageLines } from '../stroke/input.js';

/**
 * Polygons in GeoArrow's layout, as they go in. A polygon's first ring is its shell. Rings may wind either way
 * and need not repeat their first point; one that crosses itself fills by nonzero winding.
 */
export interface FlatPolygons {
  /** x, y per point, or x, y, z with a stride of 3. The z is not used. */
  coords: Floats;
  /** Default 2. */
  stride?: 2 | 3;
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
export function readPolygons(call: string, name: string, polygons: FlatPolygons): Required<FlatPolygons> {
  const { coords, ringOffsets, polygonOffsets } = readObject(call, name, polygons);
  const stride = readStride(call, name, polygons.stride);
  countGroups(call, `${name}.coords`, coords, stride, limits.points);
  countGroups(call, `${name}.ringOffsets`, ringOffsets, 1, limits.points + 1);
  countGroups(call, `${name}.polygonOffsets`, polygonOffsets, 1, limits.points + 1);
  return { coords, stride, ringOffsets, polygonOffsets };
}

/** @internal */
export function stagePolygons(
  scope: CallScope,
  name: string,
  given: FlatPolygons,
): { polygons: PolygonsView; rename: Rename } {
  const { coords, stride, ringOffsets, polygonOffsets } = readPolygons(scope.call, name, given);
  // Rings go in as lines. Offsets that need checking are checked first, under their own name.
  if (!(ringOffsets instanceof Uint32Array)) scope.stage(`${name}.ringOffsets`, Uint32Array, ringOffsets);
  return {
    polygons: {
      rings: stageLines(scope, { coords, stride, offsets: ringOffsets }, name).lines,
      polygonOffsets: scope.stage(`${name}.polygonOffsets`, Uint32Array, polygonOffsets),
    },
    rename: (subject, index) =>
      index === undefined
        ? undefined
        : `${name}.${subject === 'offsets' ? 'ringOffsets' : subject}[${index}]`,
  };
}

/** @internal */
export function copyPolygons(scope: CallScope, polygons: NativePolygons, withRanges: boolean): Polygons {
  const copy: Polygons = {
    coords: scope.copy(polygons.coords),
    ringOffsets: scope.copy(polygons.ringOffsets),
    polygonOffsets: scope.copy(polygons.polygonOffsets),
  };
  if (withRanges) copy.ranges = scope.copy(polygons.ranges);
  return copy;
}
