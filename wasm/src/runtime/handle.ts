import type { ClassHandle } from '#glue/raystroke.js';
import { invalid, RaystrokeError } from './errors.js';
import type { Kernel, SharedFunctions } from './kernel.js';

// A safety net only: the engine knows nothing of the wasm memory that an owner holds, so it may collect late.
const abandoned = new FinalizationRegistry<{ release(): void }>((handle) => handle.release());

/** Holds an object in the wasm heap, until it is released or its owner is collected. */
export class Handle<Native extends ClassHandle, Functions extends SharedFunctions> {
  #native: Native | undefined;

  constructor(
    owner: object,
    readonly kernel: Kernel<Functions>,
    native: Native,
  ) {
    this.#native = native;
    abandoned.register(owner, this, this);
  }

  /** Ask for it after reading the arguments, since a getter among them may dispose of it. */
  native(call: string): Native {
    if (this.#native) return this.#native;
    throw new RaystrokeError('disposed', `${call}: this object was disposed`);
  }

  /** Harmless a second time. */
  release(): void {
    abandoned.unregister(this);
    this.#native?.delete();
    this.#native = undefined;
  }
}

/** The handle of a method's `this`, which must be of the right class and not disposed. */
export function liveHandle<Owner extends { handle: { native(call: string): unknown } }>(
  call: string,
  owner: Owner,
  isOfClass: boolean,
): Owner['handle'] {
  if (!isOfClass) invalid(call, 'was called without its object');
  owner.handle.native(call);
  return owner.handle;
}
