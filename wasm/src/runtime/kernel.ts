import type { MainModule } from '#glue/raystroke.js';
import { RaystrokeError } from './errors.js';

/** A running wasm module: its bound functions and its memory. */
export interface Kernel<Functions extends MainModule = MainModule> {
  readonly functions: Functions;
  readonly memory: WebAssembly.Memory;
  /** What a side module links against. */
  readonly exports: WebAssembly.Exports;
  /** A view that dies when the memory grows: reach it through `scratchOf`. */
  scratch: Float64Array;
}

let current: Kernel | undefined;

/** The kernel that calls run on. */
export function activeKernel(call: string): Kernel {
  if (current) return current;
  throw new RaystrokeError('not-initialized', `${call}: await init() first`);
}

/** Makes `kernel` the one that calls run on, and returns the one before. */
export function activate(kernel: Kernel | undefined): Kernel | undefined {
  const previous = current;
  current = kernel;
  return previous;
}
