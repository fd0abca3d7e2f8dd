import createModule from '#glue/raystroke.js';
import { readOptions } from './checks.js';
import { activate, activeKernel } from './kernel.js';
import { loadKernel } from './load.js';

export interface InitOptions {
  /** The compiled module, its bytes, or where to find them. Default: the file beside this package's scripts. */
  wasm?: WebAssembly.Module | BufferSource | URL | string;
}

export interface MemoryUsage {
  /** The size of the wasm memory, which never shrinks. */
  heapBytes: number;
  /** The part of it that is in use. */
  liveBytes: number;
}

let loading: Promise<WebAssembly.Module> | undefined;

/** @internal The compiled module, for handing to workers. A failed load can be tried again. */
export function loadOnce(wasm?: InitOptions['wasm']): Promise<WebAssembly.Module> {
  loading ??= loadKernel(createModule, wasm ?? new URL('./raystroke.wasm', import.meta.url)).then(
    (kernel) => {
      activate(kernel);
      return kernel.module;
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** Loads the wasm once; later calls resolve at once. Every other function needs it to have finished. */
export async function init(options?: InitOptions): Promise<void> {
  await loadOnce(readOptions('init', options).wasm);
}

export function memoryUsage(): MemoryUsage {
  const { memory, functions } = activeKernel('memoryUsage');
  return { heapBytes: memory.buffer.byteLength, liveBytes: functions.liveBytes() };
}
