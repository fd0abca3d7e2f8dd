import base64 from '#glue/raystroke-geo.js';
import { loadingError } from '../runtime/compile.js';
import { activeKernel, type Kernel } from '../runtime/kernel.js';

const joined = new WeakSet<Kernel>();

/**
 * The kernel, with the geo functions added to its table. They are a small side module that travels inside this
 * script, so that `init` serves this entry point even when it is imported later.
 */
export function geoKernel(call: string): Kernel {
  const kernel = activeKernel(call);
  if (joined.has(kernel)) return kernel;
  try {
    const side = new WebAssembly.Module(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
    // The recording kernel has them built in, and exports nothing for a side module.
    if (WebAssembly.Module.imports(side).every(({ name }) => name in kernel.exports)) {
      new WebAssembly.Instance(side, { primary: kernel.exports });
    }
  } catch (cause) {
    throw loadingError(call, cause, 'raystroke/geo must be allowed to compile WebAssembly');
  }
  joined.add(kernel);
  return kernel;
}
