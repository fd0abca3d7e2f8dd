// Copies the kernel's triangles into arrays that the caller owns.

import type { Heap, LinesFunctions } from '../runtime/kernel.js';
import type { CallScope, Typed, TypedConstructor } from '../runtime/scope.js';
import type { Precision } from './outline.js';
import type { AnyTriangles } from './results.js';

export type Attribute = 'z' | 'colors' | 'distances' | 'normals';
type ColumnName = Exclude<keyof AnyTriangles, 'origin'>;

/** An array that results use again, each as much of its start as it needs. */
class Storage {
  /** Making a view takes longer than stroking a short line, so short ones are kept by their length. */
  private readonly shortViews: Typed[] = [];
  private lastView: Typed;

  constructor(readonly array: Typed) {
    this.lastView = array;
    storageBehind.set(array, this);
  }

  start(length: number): Typed {
    const isShort = length < shortLength;
    const known = isShort ? this.shortViews[length] : this.lastView;
    if (known?.length === length) return known;
    const view = this.array.subarray(0, length);
    storageBehind.set(view, this);
    if (isShort) this.shortViews[length] = view;
    else this.lastView = view;
    return view;
  }
}

const shortLength = 512;
/** Up to this many numbers, a loop copies faster than `set`. */
const longestLoop = 100;
/** Any view that is not in here is never written past its end. */
const storageBehind = new WeakMap<Typed, Storage>();

const types = { float64: Float64Array, float32: Float32Array, uint32: Uint32Array, uint8: Uint8Array };

/** One array of the result, which grows as parts arrive. */
class Column {
  private readonly Type: TypedConstructor<Typed>;
  /** Only where `out` lent it. */
  private storage: Storage | undefined = undefined;
  private array: Typed | undefined = undefined;
  private length = 0;

  /** `at` is the field of the scratch block that describes each part. */
  constructor(
    private readonly at: number,
    private readonly type: keyof Heap,
    earlier: Typed | undefined,
  ) {
    this.Type = types[type];
    if (!(earlier instanceof this.Type)) return;
    const storage = storageBehind.get(earlier) ?? new Storage(earlier);
    // An empty array may be one that was transferred away.
    if (storage.array.length === 0) return;
    this.storage = storage;
    this.array = storage.array;
  }

  takePart(scope: CallScope): void {
    const { scratch, heap, functions } = scope.kernel;
    const source = heap[this.type];
    const first = scratch[this.at + functions.spanLayout.address] / source.BYTES_PER_ELEMENT;
    const count = scratch[this.at + functions.spanLayout.count];
    const start = this.length;
    this.length += count;
    if (this.array === undefined) {
      this.array = scope.copy(source.subarray(first, first + count));
      return;
    }
    if (this.length > this.array.length) {
      // Ahead of need, for a stroke that gains a little on every frame.
      const larger = scope.create(this.Type, this.length + Math.max(start, this.length >>> 1));
      larger.set(this.array.subarray(0, start));
      this.array = larger;
      this.storage = new Storage(larger);
    }
    const { array } = this;
    if (count > longestLoop) array.set(source.subarray(first, first + count), start);
    else for (let index = 0; index < count; index++) array[start + index] = source[first + index];
  }

  finish(): Typed {
    return this.storage?.start(this.length) ?? (this.array as Typed);
  }
}

/** Gathers triangles that come in one part or in several, each of which the scratch block describes. */
export class TriangleCollector {
  private readonly positions: Column;
  private readonly indices: Column;
  private readonly ranges: Column;
  private readonly others: Column[] = [];

  /** `out` lends its storage. */
  constructor(
    private readonly scope: CallScope<LinesFunctions>,
    precision: Precision,
    private readonly attributes: readonly Attribute[] = [],
    out?: Partial<AnyTriangles> | null,
  ) {
    const layout = scope.kernel.functions.trianglesLayout;
    this.positions = new Column(layout.positions, precision, out?.positions);
    this.indices = new Column(layout.indices, 'uint32', out?.indices);
    this.ranges = new Column(layout.ranges, 'uint32', out?.ranges);
    for (const name of attributes)
      this.others.push(new Column(layout[name], name === 'colors' ? 'uint8' : 'float32', out?.[name]));
  }

  takePart(): void {
    const { scope } = this;
    this.positions.takePart(scope);
    this.indices.takePart(scope);
    this.ranges.takePart(scope);
    for (const column of this.others) column.takePart(scope);
  }

  /** Takes the last part, which the kernel holds until then. */
  finish(): AnyTriangles {
    const { scratch, functions } = this.scope.kernel;
    const at = functions.trianglesLayout.origin;
    const origin = [scratch[at], scratch[at + 1]];
    try {
      this.takePart();
    } finally {
      functions.dropTriangles();
    }
    const triangles: Partial<Record<ColumnName, Typed>> & { origin: number[] } = {
      origin,
      positions: this.positions.finish(),
      indices: this.indices.finish(),
    };
    const ranges = this.ranges.finish();
    if (ranges.length > 0) triangles.ranges = ranges;
    for (let index = 0; index < this.others.length; index++)
      triangles[this.attributes[index]] = this.others[index].finish();
    return triangles as AnyTriangles;
  }
}
