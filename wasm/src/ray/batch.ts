import { Crossing, scratchOf, view } from '../runtime/boundary.js';
import { badNumber, countGroups, readOptions } from '../runtime/checks.js';
import type { Handle } from '../runtime/handle.js';
import { limits } from '../runtime/limits.js';
import { readSide, writeRange } from './marshal.js';
import type { BatchOptions, Hits, Rays } from './types.js';

/** Rays cross this many at a time, so that they are still in the cache when cast and the heap stays small. */
const chunkSize = 4096;

/** Casts every ray into the arrays that `allocate` gives: hits, or one byte a ray for occlusion. */
export function castBatch<Results extends Hits | Uint8Array>(
  call: string,
  { kernel, address }: Handle,
  stride: number,
  rays: Rays,
  options: BatchOptions | undefined,
  allocate: (count: number) => Results,
): Results {
  const count = countGroups(call, 'rays', rays, stride, limits.points);
  const side = readSide(call, options);
  writeRange(call, readOptions(call, options), scratchOf(kernel));

  return Crossing.run(kernel, call, (crossing) => {
    const results: Hits | Uint8Array = allocate(count);
    const room = Math.min(count, chunkSize);
    const t = crossing.reserve(room * (8 + 8 * stride + 4));
    const input = t + 8 * room;
    const found = input + 8 * stride * room;
    const single = rays instanceof Float32Array;
    const occlusion = results instanceof Uint8Array;

    for (let first = 0; first < count; first += chunkSize) {
      const size = Math.min(count - first, chunkSize);
      const start = first * stride;
      const numbers = view<Float32Array | Float64Array>(
        kernel,
        single ? Float32Array : Float64Array,
        input,
        size * stride,
      );
      if (single || rays instanceof Float64Array) numbers.set(rays.subarray(start, start + numbers.length));
      else copyChecked(call, rays, start, numbers);

      crossing.check(
        kernel.functions.castMany(address, input, single ? 4 : 8, size, side, occlusion ? 0 : t, found),
        (subject, index) => (index === undefined ? subject : `${subject}[${start + index}]`),
      );
      if (occlusion) results.set(view(kernel, Uint8Array, found, size), first);
      else {
        results.t.set(view(kernel, Float64Array, t, size), first);
        results.index.set(view(kernel, Int32Array, found, size), first);
      }
    }
    return results as Results;
  });
}

function copyChecked(
  call: string,
  rays: ArrayLike<unknown>,
  start: number,
  into: Float32Array | Float64Array,
): void {
  for (let index = 0; index < into.length; index++) {
    const value = rays[start + index];
    into[index] = typeof value === 'number' ? value : badNumber(call, `rays[${start + index}]`, value);
  }
}
