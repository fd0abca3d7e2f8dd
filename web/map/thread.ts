// The script of the worker that packs large layers. See detail/builder.ts for the other end.

import createFullModule from '#glue/raystroke.js';
import createMapModule from '#glue/raystroke-map.js';
import { type Level, packLevels } from '../../wasm/src/map/levels.js';
import type { Kernel, MapFunctions } from '../../wasm/src/runtime/kernel.js';
import { start } from '../../wasm/src/runtime/load.js';
import { serve } from '../../wasm/src/worker/channel.js';
import type { Request } from './detail/builder.js';

const running = new Map<number, Generator<Level, undefined>>();
let kernel: Kernel<MapFunctions> | undefined;

serve(async ({ id, begin, stop }: Request) => {
  if (begin) {
    // It runs the page's own module, so that a page which gave `init` the full one needs no other file.
    kernel ??= await start<MapFunctions>(begin.isFull ? createFullModule : createMapModule, begin.wasm);
    running.set(id, packLevels(kernel, begin.job, begin.error));
  }
  if (!stop) return running.get(id)?.next().value;
  running.get(id)?.return(undefined);
  running.delete(id);
  return undefined;
});
