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
type ColumnName = Exclude<keyof AnyTriangles, 'origin'>;

const slots = { positions: 0, indices: 2, ranges: 3, z: 4, colors: 5, distances: 6, normals: 7 };

/** @internal Gathers what `publishTriangles` publishes, in one part or in several. */
export class TriangleCollector {
  private readonly columns: Partial<Record<ColumnName, Column>> = {};

  /** `precision` is from `readPrecision`; `out` lends its storage. */
  constructor(
    private readonly crossing: Crossing,
    private readonly precision: number,
    private readonly attributes: Attribute[] = [],
    out?: Partial<AnyTriangles>,
  ) {
    for (const name of this.names()) {
      const Type = this.typeOf(name);
      const earlier = out?.[name];
      // An empty array may be one that was transferred away.
      const lends = earlier instanceof Type && earlier.byteOffset === 0 && earlier.buffer.byteLength > 0;
      if (lends) this.columns[name] = new Type(earlier.buffer as ArrayBuffer, 0, 0);
    }
  }

  private names(): ColumnName[] {
    return ['positions', 'indices', 'ranges', ...this.attributes];
  }

  private typeOf(name: ColumnName): TypedConstructor<Column> {
    if (name === 'indices' || name === 'ranges') return Uint32Array;
    return name === 'colors'
      ? Uint8Array
      : name === 'positions' && this.precision
        ? Float64Array
        : Float32Array;
  }

  takePart(): void {
    for (const name of this.names()) {
      const Type = this.typeOf(name);
      const part = this.crossing.peek(name === 'positions' ? this.precision : slots[name], Type);
      const before = this.columns[name];
      if (before === undefined) {
        this.columns[name] = part.slice();
        continue;
      }
      const bytes = before.byteLength + part.byteLength;
      const fits = bytes <= before.buffer.byteLength;
      const buffer = fits ? before.buffer : new ArrayBuffer(bytes + before.byteLength);
      const column = new Type(buffer as ArrayBuffer, 0, before.length + part.length);
      if (!fits) column.set(before);
      column.set(part, before.length);
      this.columns[name] = column;
    }
  }

  /** Takes the last part. */
  finish(): AnyTriangles {
    this.takePart();
    const [x, y] = scratchOf(this.crossing.kernel);
    const { ranges, ...columns } = this.columns;
    return { ...columns, origin: [x, y], ...(ranges?.length ? { ranges } : {}) } as AnyTriangles;
  }
}

/** @internal What `publishTriangles` published. */
export function takeTriangles(crossing: Crossing, precision: number): AnyTriangles {
  return new TriangleCollector(crossing, precision).finish();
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
