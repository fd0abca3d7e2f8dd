import createModule from '#glue/raystroke-lines.js';
import { serveWith } from '../runtime/kernel.js';
import { type InitOptions, isFullServing, Loader, readWasmOption } from '../runtime/load.js';

const loader = new Loader(
  'raystroke-lines.wasm',
  createModule,
  () => new URL('./raystroke-lines.wasm', import.meta.url),
);

/** Loads this entry's own module once, unless the `init` of 'raystroke' has been called, whose module then serves. */
export async function init(options?: InitOptions): Promise<void> {
  const wasm = readWasmOption(options);
  if (!(await isFullServing())) serveWith({ lines: await loader.load(wasm) });
}
