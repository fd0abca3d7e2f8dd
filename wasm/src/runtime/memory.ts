import { servingKernels } from './kernel.js';

export interface MemoryUsage {
  /** The size of the wasm memory, which never shrinks. */
  heapBytes: number;
  /** The part of it that is in use. */
  liveBytes: number;
}

/** Where several entries have each loaded a module, this is their sum. */
export function memoryUsage(): MemoryUsage {
  const usage = { heapBytes: 0, liveBytes: 0 };
  for (const { memory, functions } of servingKernels('memoryUsage')) {
    usage.heapBytes += memory.buffer.byteLength;
    usage.liveBytes += functions.liveBytes();
  }
  return usage;
}
