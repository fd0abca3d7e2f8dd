import type { MainModule } from '#glue/raystroke.js';
import { compile, loadingError } from './compile.js';
import type { Kernel } from './kernel.js';

/** Compiles and starts a module, given the factory that Emscripten wrote for it. */
export async function loadKernel<Functions extends MainModule>(
  factory: (options: object) => Promise<Functions>,
  source: unknown,
): Promise<Kernel<Functions> & { readonly module: WebAssembly.Module }> {
  try {
    const module = await compile(source);
    let exports!: WebAssembly.Exports;
    const functions = await new Promise<Functions>((resolve, reject) => {
      const instantiateWasm = (
        imports: WebAssembly.Imports,
        start: (instance: WebAssembly.Instance) => void,
      ) => {
        const run = (instance: WebAssembly.Instance) => {
          exports = instance.exports;
          start(instance);
        };
        WebAssembly.instantiate(module, imports).then(run).catch(reject);
      };
      factory({ instantiateWasm }).then(resolve, reject);
    });
    const memory = Object.values(exports).find(
      (item) => item instanceof WebAssembly.Memory,
    ) as WebAssembly.Memory;
    return { functions, memory, exports, module, scratch: new Float64Array() };
  } catch (cause) {
    throw loadingError('init', cause, 'pass the place of the .wasm file as init({ wasm })');
  }
}
