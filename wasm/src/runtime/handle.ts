import { invalid, RaystrokeError } from './errors.js';
import type { Kernel } from './kernel.js';

/** An object in the wasm heap. */
export interface Handle {
  readonly kernel: Kernel;
  /** 0 once disposed. */
  address: number;
  readonly destroy: (address: number) => void;
}

// A safety net only: the engine knows nothing of the wasm memory that an owner holds, so it may collect late.
const abandoned = new FinalizationRegistry<Handle>(release);

/** Frees the object at `address` when `owner` is collected, unless it was released before. */
export function adopt(owner: object, kernel: Kernel, address: number, destroy: Handle['destroy']): Handle {
  const handle = { kernel, address, destroy };
  abandoned.register(owner, handle, handle);
  return handle;
}

/** Harmless a second time. */
export function release(handle: Handle): void {
  if (handle.address === 0) return;
  abandoned.unregister(handle);
  handle.destroy(handle.address);
  handle.address = 0;
}

/** The handle, if it is still alive. */
export function live(call: string, handle: Handle | undefined): Handle {
  if (!handle) invalid(call, 'was called without its object');
  if (handle.address === 0) throw new RaystrokeError('disposed', `${call}: this object was disposed`);
  return handle;
}
