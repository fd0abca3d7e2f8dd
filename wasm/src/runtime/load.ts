import { compile, loadingError } from './compile.js';
import { Kernel, type SharedFunctions } from './kernel.js';
import { readOptions } from './options.js';

export interface InitOptions {
  /** The compiled module, its bytes, or where to find them. Default: the file beside this package's scripts. */
  wasm?: WebAssembly.Module | BufferSource | URL | string;
}

/** What Emscripten writes for each module. */
type Factory<Functions> = (options: object) => Promise<Functions>;

/** @internal */
export async function start<Functions extends SharedFunctions>(
  factory: Factory<Functions>,
  module: WebAssembly.Module,
) {
  let exports: WebAssembly.Exports = {};
  const functions = await new Promise<Functions>((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ) => {
      WebAssembly.instantiate(module, imports)
        .then((instance) => {
          exports = instance.exports;
          receive(instance);
        })
        .catch(reject);
    };
    factory({ instantiateWasm }).then(resolve, reject);
  });
  const memory = Object.values(exports).find((item) => item instanceof WebAssembly.Memory);
  return new Kernel(quickToRead(functions), memory as WebAssembly.Memory, module);
}

/** embind's objects are hash tables to the engine; a copy's properties are read much faster. */
function quickToRead<Functions extends SharedFunctions>(functions: Functions): Functions {
  const layouts = Object.entries(functions).filter(([name]) => name.endsWith('Layout'));
  return {
    ...functions,
    ...Object.fromEntries(layouts.map(([name, layout]) => [name, { ...(layout as object) }])),
  };
}

/** @internal Loads one module once. A failed load can be tried again. */
export class Loader<Functions extends SharedFunctions> {
  #loading?: Promise<Kernel<Functions>>;

  /** `locate` spells out its `new URL`, so that a bundler copies that file and no other. */
  constructor(
    private readonly file: string,
    private readonly factory: Factory<Functions>,
    private readonly locate: () => URL,
  ) {}

  load(wasm: InitOptions['wasm']): Promise<Kernel<Functions>> {
    this.#loading ??= compile(wasm ?? this.locate())
      .then((module) => start(this.factory, module))
      .catch((cause) => {
        this.#loading = undefined;
        throw loadingError('init', cause, `pass the place of ${this.file} as init({ wasm })`);
      });
    return this.#loading;
  }
}

/** @internal */
export function readWasmOption(options: InitOptions | undefined): InitOptions['wasm'] {
  return readOptions('init', options, ['wasm']).wasm;
}

let fullLoad: Promise<unknown> | undefined;

/** @internal Tells the slim entries that the full module has been asked for. */
export function announceFullLoad(load: Promise<unknown>): void {
  fullLoad = load;
}

/** @internal Waits for the full module, if it has been asked for, and says whether it now serves. */
export async function isFullServing(): Promise<boolean> {
  try {
    return (await fullLoad) !== undefined;
  } catch {
    // Whoever asked for it gets the error, and a slim module may still load.
    return false;
  }
}
