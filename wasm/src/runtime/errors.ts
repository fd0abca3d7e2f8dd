export type RaystrokeErrorCode =
  'not-initialized' | 'invalid-input' | 'limit-exceeded' | 'out-of-memory' | 'disposed';

/** The only error this package throws. The message names the call, the argument and the index. */
export class RaystrokeError extends Error {
  override readonly name = 'RaystrokeError';

  constructor(
    readonly code: RaystrokeErrorCode,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}

/** @internal */
export function invalid(call: string, problem: string): never {
  throw new RaystrokeError('invalid-input', `${call}: ${problem}`);
}

/** @internal */
export function tooLarge(call: string, problem: string): never {
  throw new RaystrokeError('limit-exceeded', `${call}: ${problem}`);
}

/** @internal */
export function outOfMemory(call: string): never {
  throw new RaystrokeError(
    'out-of-memory',
    `${call}: out of memory; dispose of unused objects or split the input`,
  );
}

/** @internal Shows any value in a message without running the caller's code. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  return typeof value === 'function' ? 'a function' : typeof value === 'bigint' ? `${value}n` : String(value);
}
