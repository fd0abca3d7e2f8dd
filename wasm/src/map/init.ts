import createModule from '#glue/raystroke-map.js';
import { type Kernel, type MapFunctions, mapKernel, serveWith } from '../runtime/kernel.js';
import { isFullServing, Loader } from '../runtime/load.js';

const loader = new Loader(
  'raystroke.wasm',
  createModule,
  () => new URL('./raystroke-map.wasm', import.meta.url),
);

/** Loads the map layers' own module once, unless the `init` of 'raystroke' has been called, whose module then serves. */
export async function loadMapKernel(): Promise<Kernel<MapFunctions>> {
  if (!(await isFullServing())) serveWith({ map: await loader.load(undefined) });
  return mapKernel('StrokeLayer');
}
