import { invalid, outOfMemory, RaystrokeError, show } from './errors.js';

// Those servers move a dependency's scripts into deps/, away from its wasm.
const viteAdvice =
  "; the dev servers of Vite 6 and 7 need optimizeDeps: { exclude: ['raystroke'] } in vite.config.js";

async function fetchAndCompile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  const advice = address.includes('/deps/') ? viteAdvice : '';
  if (!response.ok) throw new Error(`${address} answered ${response.status}${advice}`);
  // Streaming needs the right media type, which not every static server sends.
  if (response.headers.get('content-type') === 'application/wasm')
    return WebAssembly.compileStreaming(response);
  const bytes = await response.arrayBuffer();
  const isPage = new TextDecoder().decode(bytes.slice(0, 100)).trimStart().startsWith('<');
  if (isPage) throw new Error(`${address} answered with a web page${advice}`);
  return WebAssembly.compile(bytes);
}

async function compileFrom(location: URL | string): Promise<WebAssembly.Module> {
  // Asking Node for its module at run time leaves browser bundlers no import to resolve.
  const files = globalThis.process?.getBuiltinModule?.('node:fs/promises');
  const address = String(location);
  if (files && !/^(https?|data|blob):/.test(address)) {
    return WebAssembly.compile(
      await files.readFile(address.startsWith('file:') ? new URL(address) : address),
    );
  }
  return fetchAndCompile(address);
}

export async function compile(source: unknown): Promise<WebAssembly.Module> {
  if (typeof source === 'string' || source instanceof URL) return compileFrom(source);
  if (typeof source !== 'object')
    invalid('init', `wasm is ${show(source)}; expected a module, its bytes or its URL`);
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source as BufferSource);
}

/** The error for a module that would not compile or start. */
export function loadingError(call: string, cause: unknown, advice: string): RaystrokeError {
  if (cause instanceof RaystrokeError) return cause;
  if (cause instanceof RangeError) outOfMemory(call);
  const reason = cause instanceof Error ? cause.message : show(cause);
  return new RaystrokeError('invalid-input', `${call}: could not load the wasm (${reason}); ${advice}`, {
    cause,
  });
}
