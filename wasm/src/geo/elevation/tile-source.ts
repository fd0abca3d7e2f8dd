// Fetching one tile's bytes, with retries.

import { invalid, show } from '../../runtime/errors.js';

/** A URL template with {z}, {x} and {y}, a list of such mirrors, or a function that returns a tile's bytes (null: no such tile). */
export type TileSource =
  | string
  | string[]
  | ((z: number, x: number, y: number, signal: AbortSignal) => Promise<BufferSource | Uint8Array | null>);

export type TileLoader = (z: number, x: number, y: number, signal: AbortSignal) => Promise<unknown>;

const requestTimeout = 30_000;
const firstPause = 200;
const longestPause = 10_000;

class HttpError extends Error {
  readonly passing: boolean;
  /** In milliseconds. */
  readonly retryAfter: number;

  constructor({ status, headers }: Response) {
    super(`the server answered HTTP ${status}`);
    this.passing = status >= 500 || status === 408 || status === 429;
    this.retryAfter = 1000 * Number(headers.get('retry-after')) || 0;
  }
}

async function download(url: string, signal: AbortSignal): Promise<ArrayBuffer | null> {
  const request = new AbortController();
  const stop = () => request.abort(signal.reason ?? new Error(`no answer in ${requestTimeout / 1000} s`));
  const timer = setTimeout(stop, requestTimeout);
  signal.addEventListener('abort', stop);
  try {
    const response = await fetch(url, { signal: request.signal });
    const bytes = await response.arrayBuffer();
    if ([204, 404, 410].includes(response.status)) return null;
    if (!response.ok) throw new HttpError(response);
    return bytes.byteLength > 0 ? bytes : null;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
  }
}

/** Ends early on an abort. */
function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signal.addEventListener('abort', end);
  });
}

function loaderOf(call: string, tiles: TileSource): TileLoader {
  if (typeof tiles === 'function') return tiles;
  const templates = [tiles].flat();
  const isTemplate = (url: unknown) =>
    typeof url === 'string' && [/{z}/, /{x}/, /{-?y}/].every((part) => part.test(url));
  if (templates.length === 0 || !templates.every(isTemplate)) {
    invalid(call, `tiles is ${show(tiles)}; expected a URL with {z}, {x} and {y}, or a function`);
  }
  return (z, x, y, signal) => {
    const parts: Record<string, number> = { z, x, y, '-y': 2 ** z - 1 - y };
    return download(
      templates[(x + y) % templates.length].replace(/{(z|x|-?y)}/g, (_, part) => `${parts[part]}`),
      signal,
    );
  };
}

/** Any failure may pass, except an HTTP status that says it will not. */
export function retryingLoader(call: string, tiles: TileSource, retries: number): TileLoader {
  const load = loaderOf(call, tiles);
  return async (z, x, y, signal) => {
    for (let attempt = 0; ; attempt++) {
      try {
        return await load(z, x, y, signal);
      } catch (error) {
        const http = error instanceof HttpError ? error : undefined;
        if (attempt >= retries || signal.aborted || http?.passing === false) throw error;
        await pause(
          Math.min(Math.max(firstPause * 2 ** attempt, http?.retryAfter ?? 0), longestPause),
          signal,
        );
        signal.throwIfAborted();
      }
    }
  };
}
