// How values cross into and out of the wasm; wasm/bindings/boundary.hpp is the other side.

import type { ClassHandle, Float64Input, Numbers } from '#glue/raystroke.js';
import { badNumber } from './checks.js';
import { invalid, outOfMemory, RaystrokeError, show } from './errors.js';
import type { Kernel, SharedFunctions } from './kernel.js';

export type Typed = Float64Array | Float32Array | Uint32Array | Int32Array | Uint8Array;

export interface TypedConstructor<T extends Typed> {
  new (length: number): T;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** The address and length of an array in the heap. */
export type Span = Float64Input;
export const emptySpan: Span = { address: 0, length: 0 };

/** Turns the kernel's name for an input, and an index into it, into the caller's. */
export type Rename = (subject: string, index: number | undefined) => string | undefined;

/** Room for the longest single query, which is a pair of moving shapes. */
const inputLength = 40;

/** A getter in an argument may call the package, so scopes nest. There is one for each depth, used again. */
const scopes: CallScope[] = [];
let depth = 0;
let begun = 0;

/** Changes with every call, so that code outside a scope can tell whether a getter made one. */
export const callStamp = () => begun;

/**
 * Runs one call. What it stages in the heap and the results that it owns are freed when it ends. `work` also gets
 * `first` and `second`, so that a call which must be cheap needs no closure.
 */
export function inScope<Functions extends SharedFunctions, T, First = never, Second = never>(
  kernel: Kernel<Functions>,
  call: string,
  work: (scope: CallScope<Functions>, first: First, second: Second) => T,
  first?: First,
  second?: Second,
): T {
  begun = (begun + 1) & 0x3fffffff;
  if (depth === scopes.length) scopes.push(new CallScope(kernel, call));
  const scope = scopes[depth++] as CallScope<Functions>;
  scope.kernel = kernel;
  scope.call = call;
  const { stagingStart } = kernel;
  try {
    return work(scope, first as First, second as Second);
  } catch (error) {
    // embind allocates as it converts arguments, outside the bindings' own guard.
    if (error instanceof WebAssembly.Exception) outOfMemory(call);
    throw error;
  } finally {
    depth--;
    kernel.stagingStart = stagingStart;
    scope.free();
  }
}

export class CallScope<Functions extends SharedFunctions = SharedFunctions> {
  /** A single query is put together here, out of reach of nested calls, and then sent. */
  readonly input = new Float64Array(inputLength);
  private readonly blocks: number[] = [];
  private readonly results: ClassHandle[] = [];

  constructor(
    public kernel: Kernel<Functions>,
    public call: string,
  ) {}

  free(): void {
    while (this.blocks.length > 0) this.kernel.functions.release(this.blocks.pop() as number);
    while (this.results.length > 0) this.results.pop()?.delete();
  }

  /** Copies the start of `input` to the scratch block. Read nothing of the caller's between this and the call. */
  send(length = inputLength): void {
    const { input } = this;
    const { scratch } = this.kernel;
    // `set` has a fixed cost, about that of copying sixteen numbers one by one.
    if (length > 16) scratch.set(input);
    else for (let index = 0; index < length; index++) scratch[index] = input[index];
  }

  /** Writes a span as a field of the query in `input`. */
  writeSpan(at: number, { address, length }: Span): void {
    const layout = this.kernel.functions.spanLayout;
    this.input[at + layout.address] = address;
    this.input[at + layout.count] = length;
  }

  /** Passes on what a bound function returned, or throws the error that it reported. */
  check<T>(returned: T, rename?: Rename): NonNullable<T> {
    const { kernel } = this;
    if (kernel.scratch[kernel.failedAt] !== 0) this.throwReported(rename);
    return returned as NonNullable<T>;
  }

  /** As `check`, for an object that is to be deleted when the call ends. */
  own<T extends ClassHandle>(returned: T | null, rename?: Rename): T {
    const result = this.check(returned, rename);
    this.results.push(result);
    return result;
  }

  private throwReported(rename?: Rename): never {
    const { scratch, failedAt, outOfMemoryAt, functions } = this.kernel;
    scratch[failedAt] = 0;
    if (scratch[outOfMemoryAt] !== 0) outOfMemory(this.call);
    const report = functions.reportError();
    const subject = String(report.subject);
    const index = report.index < 0 ? undefined : report.index;
    const name = rename?.(subject, index) ?? (index === undefined ? subject : `${subject}[${index}]`);
    const code = report.code === functions.ErrorCode.invalidInput ? 'invalid-input' : 'limit-exceeded';
    throw new RaystrokeError(code, `${this.call}: ${name} ${report.problem}`);
  }

  /** Uninitialised heap memory. */
  reserve(Type: TypedConstructor<Typed>, length: number): Span {
    const bytes = length * Type.BYTES_PER_ELEMENT;
    const { kernel } = this;
    if (bytes <= kernel.stagingEnd - kernel.stagingStart) {
      const address = kernel.stagingStart;
      kernel.stagingStart += 8 * Math.ceil(bytes / 8);
      return { address, length };
    }
    const address = bytes < 2 ** 32 ? kernel.functions.allocate(bytes) : 0;
    if (address === 0) outOfMemory(this.call);
    this.blocks.push(address);
    return { address, length };
  }

  /** A window on the heap, which dies when the heap grows. */
  view<T extends Typed>(Type: TypedConstructor<T>, { address, length }: Span): T {
    return new Type(this.kernel.memory.buffer, address, length);
  }

  /** Has `write` fill a span from the caller's values, and do so again if a getter grew the heap meanwhile. */
  fill<T extends Typed>(Type: TypedConstructor<T>, span: Span, write: (target: T) => void): void {
    for (;;) {
      const target = this.view(Type, span);
      write(target);
      if (target.length === span.length) return;
    }
  }

  /** Fills a span with the items of `values` from `start` on. Items that `Type` would misread are refused. */
  write(
    name: string,
    Type: TypedConstructor<Typed>,
    span: Span,
    values: ArrayLike<unknown>,
    start = 0,
  ): void {
    const floats = Type === Float64Array || Type === Float32Array;
    const numeric = ArrayBuffer.isView(values) && typeof values[0] === 'number';
    if (values instanceof Type || (floats && numeric)) {
      const typed = values as Typed;
      this.view(Type, span).set(
        span.length === typed.length ? typed : typed.subarray(start, start + span.length),
      );
      return;
    }
    this.fill(Type, span, (target) => {
      for (let index = 0; index < target.length; index++) {
        const value = values[start + index];
        if (typeof value !== 'number') badNumber(this.call, `${name}[${start + index}]`, value);
        target[index] = value;
        if (!floats && target[index] !== value && target.length > 0) {
          invalid(this.call, `${name}[${start + index}] is ${show(value)}, not a whole number in range`);
        }
      }
    });
  }

  /** Copies a list into the heap. */
  stage(name: string, Type: TypedConstructor<Typed>, values: ArrayLike<unknown>): Span {
    const span = this.reserve(Type, values.length);
    this.write(name, Type, span, values);
    return span;
  }

  /** As `stage`, keeping floats as floats and all else as doubles. */
  stageNumbers(name: string, values: ArrayLike<unknown>): Numbers {
    const single = values instanceof Float32Array;
    return { ...this.stage(name, single ? Float32Array : Float64Array, values), single };
  }

  /** A new array for the caller. */
  create<T extends Typed>(Type: TypedConstructor<T>, length: number): T {
    try {
      return new Type(length);
    } catch {
      outOfMemory(this.call);
    }
  }

  /** The caller's own copy of a view on the heap. */
  copy<T extends Typed>(view: T): T {
    try {
      return view.slice() as T;
    } catch {
      outOfMemory(this.call);
    }
  }
}
