/// <reference lib="esnext.disposable" preserve="true" />

import type { Mesh, World as NativeWorld, Terrain } from '#glue/raystroke-space.js';
import { Handle, liveHandle } from '../runtime/handle.js';
import type { Kernel, SpaceFunctions } from '../runtime/kernel.js';
import { inScope } from '../runtime/scope.js';
import type { Floats, VecLike } from '../runtime/vectors.js';
import type { Motion, Shape, Slide, SweepHit } from '../sweep/types.js';
import { slideWorld, sweepWorld, sweepWorldMany } from '../sweep/world.js';
import { castRays, testOcclusion } from './batch.js';
import { readMeshHit, readSideOption, sendRay } from './marshal.js';
import type { BatchOptions, Hits, MeshHit, Ray, Rays, SideOption } from './types.js';

/** @internal */
export type WorldHandle<Native extends NativeWorld = NativeWorld> = Handle<Native, SpaceFunctions>;

const handleOf = (call: string, world: World) => liveHandle(call, world, world instanceof World);

/** What a Mesh, a BoxSet and a Terrain have in common. Each holds wasm memory until it is disposed. */
export abstract class World {
  /** @internal */
  readonly handle: WorldHandle;
  /** 2 for a BoxSet of rectangles, else 3. */
  readonly dimensions: 2 | 3;

  /** @internal */
  protected constructor(kernel: Kernel<SpaceFunctions>, native: NativeWorld, dimensions: 2 | 3 = 3) {
    this.handle = new Handle(this, kernel, native);
    this.dimensions = dimensions;
  }

  /**
   * The nearest hit of each ray. Neighbouring rays that run close together, as a camera's do, are fastest.
   * `out` is an earlier result to write into; it may be longer than is needed.
   */
  raycastMany(rays: Rays, options?: BatchOptions & { out?: Hits }): Hits {
    const call = 'raycastMany';
    return castRays(call, handleOf(call, this), 2 * this.dimensions, rays, options);
  }

  /** 1 for each ray that hits anything between `near` and `far`. Each search stops at the first hit it finds. */
  occludedMany(rays: Rays, options?: BatchOptions): Uint8Array {
    const call = 'occludedMany';
    return testOcclusion(call, handleOf(call, this), 2 * this.dimensions, rays, options);
  }

  /**
   * What a moving shape meets first, or null. To shapes a Mesh is a surface, a BoxSet's boxes are solid, and a Terrain
   * is solid below. A shape that rests on a surface is free to move along it or away from it.
   */
  sweep(shape: Shape, motion: Motion): SweepHit | null {
    return sweepWorld(handleOf('sweep', this), this.dimensions, shape, motion);
  }

  /**
   * Many straight sweeps of one shape. Each is six numbers, or four in 2D: a shift of `shape` to start from, then the
   * displacement. `t` is the time, and 0 for a start in overlap.
   */
  sweepMany(shape: Shape, moves: Floats, options?: { out?: Hits }): Hits {
    return sweepWorldMany(handleOf('sweepMany', this), this.dimensions, shape, moves, options);
  }

  /** Pushes a shape out of any overlap, then moves it as far as it can, gliding along what it meets. */
  slide(shape: Shape, displacement: VecLike): Slide {
    return slideWorld(handleOf('slide', this), this.dimensions, shape, displacement);
  }

  /** Frees the wasm memory. A later query throws; a second `dispose` does nothing. */
  dispose(): void {
    this?.handle?.release();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this?.dispose();
  }
}

/** @internal The `raycast` of a Mesh or a Terrain. */
export function raycastSurface(
  handle: WorldHandle<Mesh | Terrain>,
  ray: Ray,
  options?: SideOption,
): MeshHit | null {
  const call = 'raycast';
  return inScope(handle.kernel, call, (scope) => {
    const side = readSideOption(scope, options);
    sendRay(scope, ray, 3);
    return scope.check(handle.native(call).raycast(side))
      ? readMeshHit(scope, handle.kernel.scratch, 0)
      : null;
  });
}
