// Which wasm module serves each call.

import type { MainModule as AllFunctions } from '#glue/raystroke.js';
import type { MainModule as LinesFunctions } from '#glue/raystroke-lines.js';
import type { MainModule as MapFunctions } from '#glue/raystroke-map.js';
import type { MainModule as SpaceFunctions } from '#glue/raystroke-space.js';
import { RaystrokeError } from './errors.js';

export type { LinesFunctions, MapFunctions, SpaceFunctions };

/** What the full module binds, less the map layers' part, which the recording module leaves out. */
export type FullFunctions = Omit<AllFunctions, Exclude<keyof MapFunctions, keyof SharedFunctions>>;

/** What every module binds. */
export type SharedFunctions = Pick<
  LinesFunctions,
  keyof LinesFunctions & keyof SpaceFunctions & keyof MapFunctions
>;

/** The whole heap as each type of number. */
export class Heap {
  readonly float64: Float64Array;
  readonly float32: Float32Array;
  readonly uint32: Uint32Array;
  readonly uint8: Uint8Array;

  constructor(buffer: ArrayBuffer) {
    this.float64 = new Float64Array(buffer);
    this.float32 = new Float32Array(buffer);
    this.uint32 = new Uint32Array(buffer);
    this.uint8 = new Uint8Array(buffer);
  }
}

const stagingBytes = 4096;

/** A running wasm module: its bound functions and its memory. */
export class Kernel<Functions extends SharedFunctions = SharedFunctions> {
  #scratch: Float64Array;
  #heap: Heap;
  readonly #scratchAddress: number;
  readonly #scratchLength: number;
  /** The places in `scratch` where a call says how it ended. */
  readonly failedAt: number;
  readonly outOfMemoryAt: number;
  /** Small arguments are stacked in a lasting block, which spares two crossings each. This is its free part. */
  stagingStart: number;
  readonly stagingEnd: number;

  constructor(
    readonly functions: Functions,
    readonly memory: WebAssembly.Memory,
    readonly module: WebAssembly.Module,
  ) {
    this.#scratch = functions.scratchView();
    this.#scratchAddress = this.#scratch.byteOffset;
    this.#scratchLength = this.#scratch.length;
    this.failedAt = functions.scratchLength + functions.outcomeLayout.failed;
    this.outOfMemoryAt = functions.scratchLength + functions.outcomeLayout.outOfMemory;
    this.stagingStart = functions.allocate(stagingBytes);
    this.stagingEnd = this.stagingStart + stagingBytes;
    this.#heap = new Heap(memory.buffer);
  }

  /** Making a view takes longer than copying a short array, so these last until the memory grows. */
  get heap(): Heap {
    if (this.#heap.uint32.length === 0) this.#heap = new Heap(this.memory.buffer);
    return this.#heap;
  }

  /** The block that single queries pass through. The view dies when the memory grows, so do not keep it. */
  get scratch(): Float64Array {
    if (this.#scratch.length === 0) {
      this.#scratch = new Float64Array(this.memory.buffer, this.#scratchAddress, this.#scratchLength);
    }
    return this.#scratch;
  }
}

interface Serving<Full extends FullFunctions = FullFunctions> {
  full?: Kernel<Full>;
  lines?: Kernel<LinesFunctions>;
  space?: Kernel<SpaceFunctions>;
  map?: Kernel<MapFunctions>;
}

const loaded: Serving = { full: undefined, lines: undefined, space: undefined, map: undefined };
let serving = loaded;

/** A module that is serving goes on doing so, because its objects cannot meet those of another. */
export function serveWith({ full, lines, space, map }: Serving<AllFunctions>): void {
  loaded.full ??= full;
  loaded.lines ??= lines ?? full;
  loaded.space ??= space ?? full;
  loaded.map ??= map ?? full;
}

/** Sends every call that `work` makes to `kernel`. A map layer asks for its module later, outside `work`. */
export function withKernel<T>(kernel: Kernel<FullFunctions>, work: () => T): T {
  const previous = serving;
  serving = { full: kernel, lines: kernel, space: kernel, map: undefined };
  try {
    return work();
  } finally {
    serving = previous;
  }
}

function notInitialized(call: string): never {
  const advice =
    loaded.lines || loaded.space ? "; the init of a slim entry serves that entry's calls alone" : '';
  throw new RaystrokeError('not-initialized', `${call}: await init() first${advice}`);
}

export const fullKernel = (call: string) => serving.full ?? notInitialized(call);
export const linesKernel = (call: string) => serving.lines ?? notInitialized(call);
export const spaceKernel = (call: string) => serving.space ?? notInitialized(call);
export const mapKernel = (call: string) => serving.map ?? notInitialized(call);
export const isFullKernel = (kernel: Kernel) => kernel === loaded.full;

/** Each module that is serving, once. */
export function servingKernels(call: string): Set<Kernel> {
  const kernels = new Set<Kernel>(Object.values(serving).filter(Boolean));
  return kernels.size > 0 ? kernels : notInitialized(call);
}
