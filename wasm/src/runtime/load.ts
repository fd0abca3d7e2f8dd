import type { MainModule } from '#glue/raystroke.js';
import { invalid, outOfMemory, RaystrokeError, show } from './errors.js';
import type { Kernel } from './kernel.js';

async function compileFrom(location: URL | string): Promise<WebAssembly.Module> {
  // Asking Node for its module at run time leaves browser bundlers no import to resolve.
  const files = globalThis.process?.getBuiltinModule?.('node:fs/promises');
  const address = String(location);
  if (files && !/^(https?|data|blob):/.test(address)) {
    return WebAssembly.compile(
      await files.readFile(address.startsWith('file:') ? new URL(address) : address),
    );
  }
  const response = await fetch(location);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  // Streaming needs the right media type, which not every static server sends.
  return response.headers.get('content-type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function compile(source: unknown): Promise<WebAssembly.Module> {
  if (typeof source === 'string' || source instanceof URL) return compileFrom(source);
  if (typeof source !== 'object')
    invalid('init', `wasm is ${show(source)}; expected a module, its bytes or its URL`);
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source as BufferSource);
}

/** Compiles and starts a module, given the factory that Emscripten wrote for it. */
export async function loadKernel<Functions extends MainModule>(
  factory: (options: object) => Promise<Functions>,
  source: unknown,
): Promise<Kernel<Functions> & { readonly module: WebAssembly.Module }> {
  try {
    const module = await compile(source);
    let memory!: WebAssembly.Memory;
    const functions = await new Promise<Functions>((resolve, reject) => {
      const instantiateWasm = (
        imports: WebAssembly.Imports,
        start: (instance: WebAssembly.Instance) => void,
      ) => {
        const run = (instance: WebAssembly.Instance) => {
          memory = Object.values(instance.exports).find(
            (item) => item instanceof WebAssembly.Memory,
          ) as typeof memory;
          start(instance);
        };
        WebAssembly.instantiate(module, imports).then(run).catch(reject);
      };
      factory({ instantiateWasm }).then(resolve, reject);
    });
    return { functions, memory, module, scratch: new Float64Array() };
  } catch (cause) {
    if (cause instanceof RaystrokeError) throw cause;
    if (cause instanceof RangeError) outOfMemory('init');
    const reason = cause instanceof Error ? cause.message : show(cause);
    const advice = 'pass the place of the .wasm file as init({ wasm })';
    throw new RaystrokeError('invalid-input', `init: could not load the wasm (${reason}); ${advice}`, {
      cause,
    });
  }
}
