import createModule, { type MainModule } from '#glue/raystroke-explain.js';
import { readOptions } from '../runtime/checks.js';
import { RaystrokeError } from '../runtime/errors.js';
import type { InitOptions } from '../runtime/init.js';
import type { Kernel } from '../runtime/kernel.js';
import { loadKernel } from '../runtime/load.js';

/** @internal */
export type RecordingKernel = Kernel<MainModule>;

let loading: Promise<void> | undefined;
let loaded: RecordingKernel | undefined;

/** Loads the recording module once. It is separate from the one that `init` of 'raystroke' loads. */
export async function init(options?: InitOptions): Promise<void> {
  const { wasm } = readOptions('init', options);
  loading ??= loadKernel(createModule, wasm ?? new URL('./raystroke-explain.wasm', import.meta.url)).then(
    (kernel) => {
      loaded = kernel;
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  await loading;
}

/** @internal */
export function recordingKernel(call: string): RecordingKernel {
  if (loaded) return loaded;
  throw new RaystrokeError('not-initialized', `${call}: await init() from 'raystroke/explain' first`);
}
