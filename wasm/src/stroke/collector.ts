// Copies the kernel's triangles into arrays that the caller owns.

import type { LinesFunctions } from '../runtime/kernel.js';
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

  constructor(
    readonly Type: TypedConstructor<Typed>,
    readonly array: Typed,
  ) {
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

/** What an array of an earlier result lends, if it is of the right type. */
function storageOf(Type: TypedConstructor<Typed>, earlier: Typed | undefined): Storage | undefined {
  if (earlier === undefined) return undefined;
  const storage =
    storageBehind.get(earlier) ?? (earlier instanceof Type ? new Storage(Type, earlier) : undefined);
  // An empty array may be one that was transferred away.
  return storage?.Type === Type && storage.array.length > 0 ? storage : undefined;
}

/** One array of the result, which grows as parts arrive. */
class Column {
  /** Only where `out` lent it. */
  private storage: Storage | undefined;
  private array: Typed | undefined;
  private length = 0;

  constructor(
    private readonly Type: TypedConstructor<Typed>,
    earlier: Typed | undefined,
  ) {
    this.storage = storageOf(Type, earlier);
    this.array = this.storage?.array;
  }

  append(scope: CallScope, source: Typed, first: number, count: number): void {
    const start = this.length;
    this.length += count;
    if (this.array === undefined) {
      this.array = scope.copy(source.subarray(first, first + count));
      return;
    }
    // Ahead of need, for a stroke that gains a little on every frame.
    if (this.length > this.array.length)
      this.grow(scope, start, this.length + Math.max(start, this.length >>> 1));
    const { array } = this;
    if (count > longestLoop) array.set(source.subarray(first, first + count), start);
    else for (let index = 0; index < count; index++) array[start + index] = source[first + index];
  }

  private grow(scope: CallScope, kept: number, length: number): void {
    // In whole colours, so that the buffer can be viewed as 32-bit words.
    const larger = scope.create(this.Type, 4 * Math.ceil(length / 4));
    if (this.array) larger.set(this.array.subarray(0, kept));
    this.array = larger;
    this.storage = new Storage(this.Type, larger);
  }

  /** Counts a part, and leaves it. */
  skip(count: number): void {
    this.length += count;
  }

  /** Starts again, in a new array just as long as the parts so far. */
  allocateCounted(scope: CallScope): void {
    this.array = scope.create(this.Type, this.length);
    this.length = 0;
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
  /** While this is set, parts are only counted. */
  isCounting = false;

  /** `out` lends its storage. */
  constructor(
    private readonly scope: CallScope<LinesFunctions>,
    private readonly precision: Precision,
    private readonly attributes: readonly Attribute[] = [],
    out?: Partial<AnyTriangles> | null,
  ) {
    this.positions = new Column(precision === 'float64' ? Float64Array : Float32Array, out?.positions);
    this.indices = new Column(Uint32Array, out?.indices);
    this.ranges = new Column(Uint32Array, out?.ranges);
    for (let index = 0; index < attributes.length; index++) {
      const name = attributes[index];
      this.others.push(new Column(name === 'colors' ? Uint8Array : Float32Array, out?.[name]));
    }
  }

  takePart(): void {
    const { heap, functions } = this.scope.kernel;
    const layout = functions.trianglesLayout;
    if (this.precision === 'float64') this.take(this.positions, layout.positions, heap.float64, 3);
    else this.take(this.positions, layout.positions, heap.float32, 2);
    this.take(this.indices, layout.indices, heap.uint32, 2);
    this.take(this.ranges, layout.ranges, heap.uint32, 2);
    for (let index = 0; index < this.others.length; index++) {
      const name = this.attributes[index];
      if (name === 'colors') this.take(this.others[index], layout.colors, heap.uint8, 0);
      else this.take(this.others[index], layout[name], heap.float32, 2);
    }
  }

  /** `at` is the field of the scratch block that describes the part, and `shift` turns its address into an index. */
  private take(column: Column, at: number, source: Typed, shift: number): void {
    const { scratch, functions } = this.scope.kernel;
    const count = scratch[at + functions.spanLayout.count] >>> 0;
    if (this.isCounting) column.skip(count);
    else column.append(this.scope, source, scratch[at + functions.spanLayout.address] >>> shift, count);
  }

  /** Counts the last part, and makes room for the same parts to come again. */
  endCounting(): void {
    this.takeLastPart();
    this.isCounting = false;
    for (const column of [this.positions, this.indices, this.ranges, ...this.others])
      column.allocateCounted(this.scope);
  }

  /** The kernel holds the last part until now. */
  private takeLastPart(): void {
    try {
      this.takePart();
    } finally {
      this.scope.kernel.functions.dropTriangles();
    }
  }

  finish(): AnyTriangles {
    const { scratch, functions } = this.scope.kernel;
    const at = functions.trianglesLayout.origin;
    const origin = [scratch[at], scratch[at + 1]];
    this.takeLastPart();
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
