// Copies the kernel's triangles into arrays that the caller owns.

import type { Triangles as NativeTriangles } from '#glue/raystroke.js';
import type { CallScope, Typed, TypedConstructor } from '../runtime/scope.js';
import type { Precision } from './outline.js';
import type { AnyTriangles } from './results.js';

export type Attribute = 'z' | 'colors' | 'distances' | 'normals';
type ColumnName = Exclude<keyof AnyTriangles, 'origin'>;

/** Buffers that were made here. Only these may be written past the end of a view. */
const wholeBuffers = new WeakSet<ArrayBufferLike>();

/** One array of the result, which grows as parts arrive. */
class Column {
  private storage?: Typed;
  private length = 0;

  constructor(
    private readonly Type: TypedConstructor<Typed>,
    earlier: unknown,
  ) {
    // An empty buffer may be one that was transferred away.
    if (!(earlier instanceof Type) || earlier.buffer.byteLength === 0) return;
    const buffer = earlier.buffer as ArrayBuffer;
    const whole = earlier.byteOffset === 0 && wholeBuffers.has(buffer);
    this.storage = whole
      ? new Type(buffer, 0, Math.floor(buffer.byteLength / Type.BYTES_PER_ELEMENT))
      : earlier;
  }

  append(scope: CallScope, part: Typed): void {
    const length = this.length + part.length;
    if (this.storage === undefined) {
      this.storage = scope.copy(part);
      wholeBuffers.add(this.storage.buffer);
    } else {
      if (length > this.storage.length) {
        const larger = scope.create(this.Type, length + this.length);
        larger.set(this.storage.subarray(0, this.length));
        this.storage = larger;
        wholeBuffers.add(larger.buffer);
      }
      this.storage.set(part, this.length);
    }
    this.length = length;
  }

  finish(): Typed {
    const storage = this.storage as Typed;
    return this.length === storage.length ? storage : storage.subarray(0, this.length);
  }
}

/** Gathers triangles that come in one part or in several. */
export class TriangleCollector {
  private readonly columns = new Map<ColumnName, Column>();

  /** `out` lends its storage. */
  constructor(
    private readonly scope: CallScope,
    private readonly precision: Precision,
    attributes: Attribute[] = [],
    out?: Partial<AnyTriangles> | null,
  ) {
    for (const name of ['positions', 'indices', 'ranges', ...attributes] as const) {
      this.columns.set(name, new Column(this.typeOf(name), out?.[name]));
    }
  }

  private typeOf(name: ColumnName): TypedConstructor<Typed> {
    if (name === 'indices' || name === 'ranges') return Uint32Array;
    if (name === 'colors') return Uint8Array;
    return name === 'positions' && this.precision === 'float64' ? Float64Array : Float32Array;
  }

  takePart(part: NativeTriangles): void {
    for (const [name, column] of this.columns) {
      const wide = name === 'positions' && this.precision === 'float64';
      column.append(this.scope, wide ? part.positions64 : part[name]);
    }
  }

  finish(lastPart: NativeTriangles): AnyTriangles {
    this.takePart(lastPart);
    const arrays: Partial<Record<ColumnName, Typed>> = {};
    for (const [name, column] of this.columns) {
      const array = column.finish();
      if (name !== 'ranges' || array.length > 0) arrays[name] = array;
    }
    return { ...arrays, origin: lastPart.origin } as AnyTriangles;
  }
}
