// Copies the triangles and lines that the kernel published into arrays that the caller owns.

import { type Crossing, scratchOf, type TypedConstructor } from '../runtime/boundary.js';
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
export type Attribute = 'z' | 'colors' | 'distances' | 'normals';

type Column = Float32Array | Float64Array | Uint32Array | Uint8Array;

const attributeSlots = { z: 4, colors: 5, distances: 6, normals: 7 };

/** @internal What `publishTriangles` published. `precision` is from `readPrecision`; `out` lends its storage. */
export function takeTriangles(
  crossing: Crossing,
  precision: number,
  attributes: Attribute[] = [],
  out?: Partial<AnyTriangles>,
): AnyTriangles {
  const take = <T extends Column>(name: keyof AnyTriangles, slot: number, Type: TypedConstructor<T>) =>
    out ? takeInto(crossing, slot, Type, out[name]) : crossing.take(slot, Type);
  const scratch = scratchOf(crossing.kernel);
  const triangles: AnyTriangles = {
    positions: precision ? take('positions', 1, Float64Array) : take('positions', 0, Float32Array),
    origin: [scratch[0], scratch[1]],
    indices: take('indices', 2, Uint32Array),
  };
  const ranges = take('ranges', 3, Uint32Array);
  if (ranges.length > 0) triangles.ranges = ranges;
  for (const name of attributes) {
    if (name === 'colors') triangles.colors = take(name, attributeSlots.colors, Uint8Array);
    else triangles[name] = take(name, attributeSlots[name], Float32Array);
  }
  return triangles;
}

/** Copies into the buffer of an earlier result's array where that is big enough. */
function takeInto<T extends Column>(
  crossing: Crossing,
  slot: number,
  Type: TypedConstructor<T>,
  earlier: unknown,
): T {
  const source = crossing.peek(slot, Type);
  const { buffer, byteOffset } = (earlier instanceof Type ? earlier : {}) as Partial<Column>;
  const fits = buffer instanceof ArrayBuffer && byteOffset === 0 && buffer.byteLength >= source.byteLength;
  if (source.length === 0 || !fits) return source.slice() as T;
  const target = new Type(buffer, 0, source.length);
  target.set(source);
  return target;
}

/** @internal What `publishPolylines` published. */
export function takePolylines(crossing: Crossing): Polylines {
  return {
    coords: crossing.take(0, Float64Array),
    offsets: crossing.take(1, Uint32Array),
    stride: scratchOf(crossing.kernel)[0] as 2 | 3,
    ranges: crossing.take(2, Uint32Array),
  };
}
