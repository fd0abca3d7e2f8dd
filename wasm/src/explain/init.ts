import createModule, { type MainModule } from '#glue/raystroke-explain.js';
import { RaystrokeError } from '../runtime/errors.js';
import type { Kernel } from '../runtime/kernel.js';
import { type InitOptions, Loader, readWasmOption } from '../runtime/load.js';

/** @internal */
export type RecordingKernel = Kernel<MainModule>;

const loader = new Loader(
  'raystroke-explain.wasm',
  createModule,
  () => new URL('./raystroke-explain.wasm', import.meta.url),
);
let loaded: RecordingKernel | undefined;

/** Loads the recording module once. It is separate from the one that `init` of 'raystroke' loads. */
export async function init(options?: InitOptions): Promise<void> {
  loaded = await loader.load(readWasmOption(options));
}

/** @internal */
export function recordingKernel(call: string): RecordingKernel {
  if (loaded) return loaded;
  throw new RaystrokeError('not-initialized', `${call}: await init() from 'raystroke/explain' first`);
}
