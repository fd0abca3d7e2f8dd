import type { BatchOptions as NativeBatchOptions, Numbers } from '#glue/raystroke-space.js';
import { countGroups, readNumber } from '../runtime/checks.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { emptySpan, inScope, type Rename } from '../runtime/scope.js';
import { stageFilter } from './filter.js';
import { HitsWriter, hitsOptionNames } from './hits.js';
import { rayOptionNames, readFar, readSide, type SpaceScope } from './marshal.js';
import type { BatchOptions, Hits, HitsOptions, Rays } from './types.js';
import type { World } from './world.js';

/** Rays cross this many at a time, so that they are still in the cache when cast and the heap stays small. */
const chunkSize = 4096;
const rangeOptionNames = ['near', 'far', ...rayOptionNames] as const;

function readRange(scope: SpaceScope, options: BatchOptions): NativeBatchOptions {
  const { near, far, side } = options;
  return {
    filter: stageFilter(scope, options),
    objects: emptySpan,
    normals: emptySpan,
    side: readSide(scope, side),
    far: readFar(scope.call, far),
    near: readNumber(scope.call, 'near', near, 0),
  };
}

/** Stages the rays a chunk at a time, for `cast` to answer the `size` rays from `first` on. */
function forEachChunk(
  scope: SpaceScope,
  rays: Rays,
  stride: number,
  count: number,
  cast: (chunk: Numbers, first: number, size: number, rename: Rename) => void,
): void {
  const single = rays instanceof Float32Array;
  const Type = single ? Float32Array : Float64Array;
  const { address } = scope.reserve(Type, stride * Math.min(count, chunkSize));
  for (let first = 0; first < count; first += chunkSize) {
    const size = Math.min(count - first, chunkSize);
    const chunk = { address, length: stride * size, single };
    scope.write('rays', Type, chunk, rays, stride * first);
    cast(chunk, first, size, (subject, index) =>
      index === undefined ? subject : `${subject}[${stride * first + index}]`,
    );
  }
}

export function castRays(call: string, world: World, rays: Rays, options?: BatchOptions & HitsOptions): Hits {
  const { handle } = world;
  const stride = 2 * world.dimensions;
  const count = countGroups(call, 'rays', rays, stride, limits.points);
  const given = readOptions(call, options, [...rangeOptionNames, ...hitsOptionNames]);
  return inScope(handle.kernel, call, (scope) => {
    const range = readRange(scope, given);
    const writer = new HitsWriter(scope, world, count, chunkSize, given);
    Object.assign(range, writer.extras);
    forEachChunk(scope, rays, stride, count, (chunk, first, size, rename) => {
      writer.expect(size);
      scope.check(handle.native(call).raycastMany(chunk, writer.t, writer.index, range), rename);
      writer.collect(first);
    });
    return writer.hits;
  });
}

export function testOcclusion(
  call: string,
  { handle, dimensions }: World,
  rays: Rays,
  options?: BatchOptions,
): Uint8Array {
  const stride = 2 * dimensions;
  const count = countGroups(call, 'rays', rays, stride, limits.points);
  const given = readOptions(call, options, rangeOptionNames);
  return inScope(handle.kernel, call, (scope) => {
    const range = readRange(scope, given);
    const occluded = scope.create(Uint8Array, count);
    const flags = scope.reserve(Uint8Array, Math.min(count, chunkSize));
    forEachChunk(scope, rays, stride, count, (chunk, first, size, rename) => {
      flags.length = size;
      scope.check(handle.native(call).occludedMany(chunk, flags, range), rename);
      occluded.set(scope.view(Uint8Array, flags), first);
    });
    return occluded;
  });
}
