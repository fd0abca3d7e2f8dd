import createModule from '#glue/raystroke.js';
import { serveWith } from './kernel.js';
import { announceFullLoad, type InitOptions, Loader, readWasmOption } from './load.js';

const loader = new Loader('raystroke.wasm', createModule, () => new URL('./raystroke.wasm', import.meta.url));

/** @internal The compiled module, for handing to workers. */
export function loadOnce(wasm?: InitOptions['wasm']): Promise<WebAssembly.Module> {
  const loading = loader.load(wasm).then((full) => {
    serveWith({ full });
    return full.module;
  });
  announceFullLoad(loading);
  return loading;
}

/** Loads the wasm once; later calls resolve at once. Every other function needs it to have finished. */
export async function init(options?: InitOptions): Promise<void> {
  await loadOnce(readWasmOption(options));
}
