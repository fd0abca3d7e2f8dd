// Copies the kernel's triangles into arrays that the caller owns.

import type { Triangles as NativeTriangles } from '#glue/raystroke.js';
import type { CallScope, Typed, TypedConstructor } from '../runtime/scope.js';
import type { Vec2 } from '../runtime/vectors.js';
import type { Precision } from './outline.js';
import type { AnyTriangles } from './results.js';

export type Attribute = 'z' | 'colors' | 'distances' | 'normals';
type ColumnName = Exclude<keyof AnyTriangles, 'origin'>;

/** The storage behind each result array that is only the start of it. Any other view is never written past its end. */
const storageBehind = new WeakMap<Typed, Typed>();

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
    this.storage = storageBehind.get(earlier) ?? earlier;
  }

  append(scope: CallScope, part: Typed): void {
    const length = this.length + part.length;
    if (this.storage === undefined) {
      this.storage = scope.copy(part);
    } else {
      if (length > this.storage.length) {
        const larger = scope.create(this.Type, length + this.length);
        larger.set(this.storage.subarray(0, this.length));
        this.storage = larger;
      }
      this.storage.set(part, this.length);
    }
    this.length = length;
  }

  finish(): Typed {
    const storage = this.storage as Typed;
    if (this.length === storage.length) return storage;
    const array = storage.subarray(0, this.length);
    storageBehind.set(array, storage);
    return array;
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
    const triangles: Partial<Record<ColumnName, Typed>> & { origin: Vec2 } = { origin: lastPart.origin };
    for (const [name, column] of this.columns) {
      const array = column.finish();
      if (name !== 'ranges' || array.length > 0) triangles[name] = array;
    }
    return triangles as AnyTriangles;
  }
}
