import createModule from '#glue/raystroke-space.js';
import { serveWith } from '../runtime/kernel.js';
import { type InitOptions, isFullServing, Loader, readWasmOption } from '../runtime/load.js';

const loader = new Loader(
  'raystroke-space.wasm',
  createModule,
  () => new URL('./raystroke-space.wasm', import.meta.url),
);

/** Loads this entry's own module once, unless the `init` of 'raystroke' has been called, whose module then serves. */
export async function init(options?: InitOptions): Promise<void> {
  const wasm = readWasmOption(options);
  if (!(await isFullServing())) serveWith({ space: await loader.load(wasm) });
}
