// Copies the kernel's triangles into arrays that the caller owns.

import type { LinesFunctions } from '../runtime/kernel.js';
import type { CallScope, Typed, TypedConstructor } from '../runtime/scope.js';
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
    readonly name: ColumnName,
    readonly Type: TypedConstructor<Typed>,
    private readonly earlier: Typed | undefined,
  ) {
    if (!(earlier instanceof Type)) return;
    const storage = storageBehind.get(earlier) ?? earlier;
    // An empty array may be one that was transferred away.
    if (storage.length > 0) this.storage = storage;
  }

  append(scope: CallScope, part: Typed): void {
    const length = this.length + part.length;
    if (this.storage === undefined) {
      this.storage = scope.copy(part);
    } else {
      if (length > this.storage.length) {
        // Ahead of need, for a stroke that gains a little on every frame.
        const larger = scope.create(this.Type, length + Math.max(this.length, length >>> 1));
        larger.set(this.storage.subarray(0, this.length));
        this.storage = larger;
      }
      this.storage.set(part, this.length);
    }
    this.length = length;
  }

  finish(): Typed {
    const { earlier, length } = this;
    const storage = this.storage as Typed;
    if (length === storage.length) return storage;
    if (earlier?.length === length && storageBehind.get(earlier) === storage) return earlier;
    const array = storage.subarray(0, length);
    storageBehind.set(array, storage);
    return array;
  }
}

/** Gathers triangles that come in one part or in several, each of which the scratch block describes. */
export class TriangleCollector {
  private readonly columns: Column[];

  /** `out` lends its storage. */
  constructor(
    private readonly scope: CallScope<LinesFunctions>,
    precision: Precision,
    attributes: readonly Attribute[] = [],
    out?: Partial<AnyTriangles> | null,
  ) {
    this.columns = [
      new Column('positions', precision === 'float64' ? Float64Array : Float32Array, out?.positions),
      new Column('indices', Uint32Array, out?.indices),
      new Column('ranges', Uint32Array, out?.ranges),
    ];
    for (const name of attributes)
      this.columns.push(new Column(name, name === 'colors' ? Uint8Array : Float32Array, out?.[name]));
  }

  takePart(): void {
    const { scope } = this;
    const layout = scope.kernel.functions.trianglesLayout;
    for (const column of this.columns) column.append(scope, scope.viewAt(column.Type, layout[column.name]));
  }

  /** Takes the last part, which the kernel holds until then. */
  finish(): AnyTriangles {
    const { scratch, functions } = this.scope.kernel;
    const at = functions.trianglesLayout.origin;
    const triangles: Partial<Record<ColumnName, Typed>> & { origin: number[] } = {
      origin: [scratch[at], scratch[at + 1]],
    };
    try {
      this.takePart();
    } finally {
      functions.dropTriangles();
    }
    for (const column of this.columns) {
      const array = column.finish();
      if (column.name !== 'ranges' || array.length > 0) triangles[column.name] = array;
    }
    return triangles as AnyTriangles;
  }
}
