import type { Polylines as NativePolylines } from '#glue/raystroke.js';
import type { CallScope } from '../runtime/scope.js';
import type { Vec2 } from '../runtime/vectors.js';

/** Lines that come out, in the flat layout, so they can go straight into another call. */
export interface Polylines {
  coords: Float64Array;
  /** Line i is points `offsets[i]` up to `offsets[i + 1]`. */
  offsets: Uint32Array;
  stride: 2 | 3;
  /** Input i became lines `ranges[i]` up to `ranges[i + 1]`: none, one or several. */
  ranges: Uint32Array;
}

/** The arrays belong to the caller and outlive later calls. Triangles wind counter-clockwise when y points up. */
export interface Triangles<Positions = Float32Array> {
  /** x, y per vertex, relative to `origin`, so that map-sized coordinates keep their precision. */
  positions: Positions;
  origin: Vec2;
  indices: Uint32Array;
  /** Input i owns `indices[ranges[i]]` up to `indices[ranges[i + 1]]`. Absent where inputs were merged. */
  ranges?: Uint32Array;
  /** One per vertex, where the input has z. */
  z?: Float32Array;
  /** RGBA per vertex, where the input has colours. */
  colors?: Uint8Array;
  /** One per vertex: the length of its line before it. */
  distances?: Float32Array;
  /** x, y per vertex: its offset from the centre line in half widths, so a shader can change the width. */
  normals?: Float32Array;
}

/** @internal */
export type AnyTriangles = Triangles<Float32Array | Float64Array>;

/** @internal */
export function copyPolylines(scope: CallScope, lines: NativePolylines): Polylines {
  return {
    coords: scope.copy(lines.coords),
    offsets: scope.copy(lines.offsets),
    stride: lines.stride as 2 | 3,
    ranges: scope.copy(lines.ranges),
  };
}
