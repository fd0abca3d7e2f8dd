// How values cross into and out of the wasm; wasm/bindings/boundary.hpp is the other side.

import { badNumber } from './checks.js';
import { invalid, outOfMemory, RaystrokeError, show } from './errors.js';
import type { Kernel } from './kernel.js';

type Typed = Float64Array | Float32Array | Uint32Array | Int32Array | Int16Array | Uint8Array;

export interface TypedConstructor<T extends Typed> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Turns the kernel's name for an input, and an index into it, into the caller's. */
export type Rename = (subject: string, index: number | undefined) => string | undefined;

const scratchLength = 256;
const outOfMemoryStatus = -2;
const noIndex = 0xffffffff;

/** The block that single queries pass through. Ask again after any call that may allocate. */
export function scratchOf(kernel: Kernel): Float64Array {
  if (kernel.scratch.length === 0) {
    kernel.scratch = view(kernel, Float64Array, kernel.functions.scratchAddress(), scratchLength);
  }
  return kernel.scratch;
}

/** A window on the heap, dead after the next allocation. */
export function view<T extends Typed>(
  kernel: Kernel,
  Type: TypedConstructor<T>,
  address: number,
  length: number,
): T {
  return new Type(kernel.memory.buffer, address, length);
}

export function readString(kernel: Kernel, address: number): string {
  const bytes = new Uint8Array(kernel.memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** Passes a bound function's status on, or throws the error that it stands for. */
export function check(kernel: Kernel, call: string, status: number, rename?: Rename): number {
  return status >= 0 ? status : throwKernelError(kernel, call, status, rename);
}

function throwKernelError(kernel: Kernel, call: string, status: number, rename?: Rename): never {
  if (status === outOfMemoryStatus) outOfMemory(call);
  const [code, subjectAddress, problem, position] = view(
    kernel,
    Uint32Array,
    kernel.functions.errorAddress(),
    4,
  );
  const subject = readString(kernel, subjectAddress);
  const index = position === noIndex ? undefined : position;
  const name = rename?.(subject, index) ?? (index === undefined ? subject : `${subject}[${index}]`);
  const message = `${call}: ${name} ${readString(kernel, problem)}`;
  throw new RaystrokeError(code === 0 ? 'invalid-input' : 'limit-exceeded', message);
}

/** One call that passes arrays. What it stages and what the kernel publishes is freed when it ends. */
export class Crossing {
  private constructor(
    readonly kernel: Kernel,
    readonly call: string,
  ) {}

  /** Crossings do not nest. */
  static run<T>(kernel: Kernel, call: string, work: (crossing: Crossing) => T): T {
    try {
      return work(new Crossing(kernel, call));
    } catch (error) {
      // The engine could not allocate a result array.
      if (error instanceof RangeError) outOfMemory(call);
      throw error;
    } finally {
      kernel.functions.endCall();
    }
  }

  /** The address of uninitialised heap memory. */
  reserve(bytes: number): number {
    return (bytes < 2 ** 32 && this.kernel.functions.stage(bytes)) || outOfMemory(this.call);
  }

  /** Copies a list into the heap and returns its address. Items that `Type` would misread are refused. */
  stage<T extends Typed>(name: string, Type: TypedConstructor<T>, values: ArrayLike<unknown>): number {
    const address = this.reserve(values.length * Type.BYTES_PER_ELEMENT);
    const target = view(this.kernel, Type, address, values.length);
    const floats = target instanceof Float64Array || target instanceof Float32Array;
    const numeric = ArrayBuffer.isView(values) && typeof values[0] === 'number';
    if (values instanceof Type || (floats && numeric)) {
      target.set(values as ArrayLike<number>);
      return address;
    }
    for (let index = 0; index < target.length; index++) {
      const value = values[index];
      if (typeof value !== 'number') badNumber(this.call, `${name}[${index}]`, value);
      target[index] = value;
      if (!floats && target[index] !== value) {
        invalid(this.call, `${name}[${index}] is ${show(value)}, not a whole number in range`);
      }
    }
    return address;
  }

  check(status: number, rename?: Rename): number {
    return check(this.kernel, this.call, status, rename);
  }

  /** The array that the kernel published in `slot`, still in the heap. */
  peek<T extends Typed>(slot: number, Type: TypedConstructor<T>): T {
    const entry = view(this.kernel, Uint32Array, this.kernel.functions.outputsAddress() + 8 * slot, 2);
    return view(this.kernel, Type, entry[0], entry[1] / Type.BYTES_PER_ELEMENT);
  }

  /** The caller's own copy of the array published in `slot`. */
  take<T extends Typed>(slot: number, Type: TypedConstructor<T>): T {
    return this.peek(slot, Type).slice() as T;
  }
}
