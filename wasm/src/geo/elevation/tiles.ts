import type { Elevation as NativeElevation } from '#glue/raystroke.js';
import { readChoice, readNumber, readObject } from '../../runtime/checks.js';
import { invalid, RaystrokeError, show } from '../../runtime/errors.js';
import type { FullFunctions, Kernel } from '../../runtime/kernel.js';
import { readOptions } from '../../runtime/options.js';
import { inScope } from '../../runtime/scope.js';
import { readBytes } from './bytes.js';
import { Mosaic } from './mosaic.js';
import type { Bounds } from './places.js';
import { decodeTile, type Encoding, encodings, type Factors } from './tile-image.js';
import { retryingLoader, type TileSource } from './tile-source.js';

/** The factors are for `encoding: 'custom'`, and default to 1, with a `baseShift` of 0. */
export interface TileOptions extends Partial<Factors> {
  tiles: TileSource;
  encoding: Encoding;
  /** From 0 to 24. */
  zoom: number;
  /** A west greater than the east spans the antimeridian. At most 1024 tiles. */
  bounds: Bounds;
  /** Aborting rejects the load with the signal's reason. */
  signal?: AbortSignal;
  /** Called after each tile, missing ones included. */
  onProgress?: (done: number, total: number) => void;
  /** How many tiles load at once, from 1 to 64. Default 6. */
  concurrency?: number;
  /** How often a tile that failed is tried again, from 0 to 10. Default 3. */
  retries?: number;
}

const call = 'fromTiles';
const optionNames = [
  'tiles',
  'encoding',
  'bounds',
  'zoom',
  'signal',
  'onProgress',
  'concurrency',
  'retries',
  'redFactor',
  'greenFactor',
  'blueFactor',
  'baseShift',
] as const;

function readCount(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  return invalid(call, `${name} is ${show(value)}; expected a whole number from ${least} to ${most}`);
}

/** The URL stays out of the message, since it may hold an access token. */
function tileError(tile: string, stage: string, cause: unknown): RaystrokeError {
  if (cause instanceof RaystrokeError) return cause;
  const why = cause instanceof Error ? cause.message.replace(/\?\S*/g, '') : show(cause);
  return new RaystrokeError('invalid-input', `${call}: tile ${tile} could not be ${stage}: ${why}`, {
    cause,
  });
}

/** Runs `work` on each index, a few at a time, until one fails or `outer` aborts. Neither waits for the rest. */
async function runLimited(
  count: number,
  concurrency: number,
  outer: AbortSignal | undefined,
  work: (index: number, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const lanes = Array.from({ length: concurrency }, () => new AbortController());
  let onAbort = () => {};
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => reject(outer?.reason);
  });
  let next = 0;
  const runLane = async ({ signal }: AbortController) => {
    while (next < count && !signal.aborted && !outer?.aborted) await work(next++, signal);
  };
  outer?.addEventListener('abort', onAbort);
  try {
    await Promise.race([aborted, Promise.all(lanes.map(runLane))]);
    outer?.throwIfAborted();
  } finally {
    outer?.removeEventListener('abort', onAbort);
    for (const lane of lanes) lane.abort();
  }
}

/** @internal */
export async function loadTiles(
  kernel: Kernel<FullFunctions>,
  options: TileOptions,
): Promise<NativeElevation> {
  readOptions(call, options, optionNames);
  const {
    tiles,
    encoding,
    bounds,
    signal,
    onProgress,
    concurrency = 6,
    retries = 3,
  } = readObject(call, 'options', options);
  if (encoding === undefined) invalid(call, `encoding is missing; expected one of ${encodings.join(', ')}`);
  readChoice(call, 'encoding', encoding, encodings);
  if (signal != null && typeof signal.throwIfAborted !== 'function')
    invalid(call, 'signal is not an AbortSignal');
  if (onProgress != null && typeof onProgress !== 'function') invalid(call, 'onProgress is not a function');
  const factors = {
    redFactor: readNumber(call, 'redFactor', options.redFactor, 1),
    greenFactor: readNumber(call, 'greenFactor', options.greenFactor, 1),
    blueFactor: readNumber(call, 'blueFactor', options.blueFactor, 1),
    baseShift: readNumber(call, 'baseShift', options.baseShift, 0),
  };
  const zoom = readCount('zoom', options.zoom, 0, 24);
  const load = retryingLoader(call, tiles, readCount('retries', retries, 0, 10));
  const mosaic = new Mosaic(kernel, zoom, bounds);

  let done = 0;
  const addTile = async (index: number, stopped: AbortSignal) => {
    const [x, y] = mosaic.address(index);
    const name = `${zoom}/${x}/${y}`;
    let stage = 'loaded';
    try {
      const source = await load(zoom, x, y, stopped);
      stage = 'decoded';
      const tile =
        source == null ? null : await decodeTile(readBytes(call, `tile ${name}`, source), encoding, factors);
      // By now the load may have ended, and its grid been freed.
      if (stopped.aborted) return;
      if (tile) mosaic.place(index, tile);
    } catch (error) {
      throw tileError(name, stage, error);
    }
    onProgress?.(++done, mosaic.count);
  };

  try {
    await runLimited(mosaic.count, readCount('concurrency', concurrency, 1, 64), signal, addTile);
    const { Elevation, Projection } = kernel.functions;
    const grid = mosaic.finish();
    return inScope(kernel, call, (scope) => scope.check(Elevation.create(grid, Projection.webMercator)));
  } finally {
    mosaic.dispose();
  }
}
