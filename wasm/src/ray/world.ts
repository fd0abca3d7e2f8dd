/// <reference lib="esnext.disposable" preserve="true" />

import { check, scratchOf } from '../runtime/boundary.js';
import { adopt, type Handle, live, release } from '../runtime/handle.js';
import type { Kernel } from '../runtime/kernel.js';
import type { Floats, VecLike } from '../runtime/vectors.js';
import type { Motion, Shape, Slide, SweepHit } from '../sweep/types.js';
import { slideWorld, sweepWorld, sweepWorldMany } from '../sweep/world.js';
import { castBatch } from './batch.js';
import { hitsFor, readMeshHit, readSide, writeRay } from './marshal.js';
import type { BatchOptions, Hits, MeshHit, Ray, Rays, SideOption } from './types.js';

/** What a Mesh, a BoxSet and a Terrain have in common. Each holds wasm memory until it is disposed. */
export abstract class World {
  /** @internal Its address is that of a C++ World. */
  readonly handle: Handle;
  /** 2 for a BoxSet of rectangles, else 3. */
  readonly dimensions: 2 | 3;

  /** @internal */
  protected constructor(kernel: Kernel, address: number, dimensions: 2 | 3 = 3) {
    this.handle = adopt(this, kernel, address, kernel.functions.destroyWorld);
    this.dimensions = dimensions;
  }

  /**
   * The nearest hit of each ray. Neighbouring rays that run close together, as a camera's do, are fastest.
   * `out` is an earlier result to write into; it may be longer than is needed.
   */
  raycastMany(rays: Rays, options?: BatchOptions & { out?: Hits }): Hits {
    const call = 'raycastMany';
    return castBatch(call, live(call, this?.handle), 2 * this.dimensions, rays, options, (count) =>
      hitsFor(call, count, options?.out),
    );
  }

  /** 1 for each ray that hits anything between `near` and `far`. Each search stops at the first hit it finds. */
  occludedMany(rays: Rays, options?: BatchOptions): Uint8Array {
    const call = 'occludedMany';
    return castBatch(
      call,
      live(call, this?.handle),
      2 * this.dimensions,
      rays,
      options,
      (count) => new Uint8Array(count),
    );
  }

  /**
   * What a moving shape meets first, or null. To shapes a Mesh is a surface, a BoxSet's boxes are solid, and a Terrain
   * is solid below. A shape that rests on a surface is free to move along it or away from it.
   */
  sweep(shape: Shape, motion: Motion): SweepHit | null {
    return sweepWorld(this, shape, motion);
  }

  /**
   * Many straight sweeps of one shape. Each is six numbers, or four in 2D: a shift of `shape` to start from, then the
   * displacement. `t` is the time, and 0 for a start in overlap.
   */
  sweepMany(shape: Shape, moves: Floats, options?: { out?: Hits }): Hits {
    return sweepWorldMany(this, shape, moves, options);
  }

  /** Pushes a shape out of any overlap, then moves it as far as it can, gliding along what it meets. */
  slide(shape: Shape, displacement: VecLike): Slide {
    return slideWorld(this, shape, displacement);
  }

  /** Frees the wasm memory. A later query throws; a second `dispose` does nothing. */
  dispose(): void {
    if (this?.handle) release(this.handle);
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this?.dispose();
  }
}

/** @internal The `raycast` of a World whose C++ class is a Surface. */
export function raycastSurface(world: World, ray: Ray, options?: SideOption): MeshHit | null {
  const call = 'raycast';
  const { kernel, address } = live(call, world?.handle);
  writeRay(call, ray, scratchOf(kernel), 3);
  const found = check(kernel, call, kernel.functions.surfaceRaycast(address, readSide(call, options)));
  return found ? readMeshHit(scratchOf(kernel), 0) : null;
}

/** @internal The handle of a live `Kind`. The kernel would misread that of any other World. */
export function liveAs(Kind: new (...given: never[]) => World, call: string, world: unknown): Handle {
  return live(call, world instanceof Kind ? world.handle : undefined);
}
