// Which wasm module serves each call.

import type { MainModule as FullFunctions } from '#glue/raystroke.js';
import type { MainModule as LinesFunctions } from '#glue/raystroke-lines.js';
import type { MainModule as MapFunctions } from '#glue/raystroke-map.js';
import type { MainModule as SpaceFunctions } from '#glue/raystroke-space.js';
import { RaystrokeError } from './errors.js';

export type { FullFunctions, LinesFunctions, MapFunctions, SpaceFunctions };

/** What every module binds. */
export type SharedFunctions = Pick<
  LinesFunctions,
  keyof LinesFunctions & keyof SpaceFunctions & keyof MapFunctions
>;

/** A running wasm module: its bound functions and its memory. */
export class Kernel<Functions extends SharedFunctions = SharedFunctions> {
  #scratch: Float64Array;
  readonly #scratchAddress: number;
  readonly #scratchLength: number;
  /** The places in `scratch` where a call says how it ended. */
  readonly failedAt: number;
  readonly outOfMemoryAt: number;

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
  }

  /** The block that single queries pass through. The view dies when the memory grows, so do not keep it. */
  get scratch(): Float64Array {
    if (this.#scratch.length === 0) {
      this.#scratch = new Float64Array(this.memory.buffer, this.#scratchAddress, this.#scratchLength);
    }
    return this.#scratch;
  }
}

interface Serving {
  full?: Kernel<FullFunctions>;
  lines?: Kernel<LinesFunctions>;
  space?: Kernel<SpaceFunctions>;
  map?: Kernel<MapFunctions>;
}

const loaded: Serving = { full: undefined, lines: undefined, space: undefined, map: undefined };
let serving = loaded;

/** A module that is serving goes on doing so, because its objects cannot meet those of another. */
export function serveWith({ full, lines, space, map }: Serving): void {
  loaded.full ??= full;
  loaded.lines ??= lines ?? full;
  loaded.space ??= space ?? full;
  loaded.map ??= map ?? full;
}

/** Sends every call that `work` makes to `kernel`. */
export function withKernel<T>(kernel: Kernel<FullFunctions>, work: () => T): T {
  const previous = serving;
  serving = { full: kernel, lines: kernel, space: kernel, map: kernel };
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
export const isFullKernel = (kernel: Kernel) => kernel === serving.full;

/** Each module that is serving, once. */
export function servingKernels(call: string): Set<Kernel> {
  const kernels = new Set<Kernel>(Object.values(serving).filter(Boolean));
  return kernels.size > 0 ? kernels : notInitialized(call);
}
