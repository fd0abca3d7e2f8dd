/// <reference lib="esnext.disposable" preserve="true" />

import type { Mesh, World as NativeWorld, Terrain } from '#glue/raystroke-space.js';
import { Handle, liveHandle } from '../runtime/handle.js';
import type { Kernel, SpaceFunctions } from '../runtime/kernel.js';
import { inScope } from '../runtime/scope.js';
import type { Floats, VecLike } from '../runtime/vectors.js';
import { overlapsWorld } from '../sweep/overlap.js';
import type { Motion, Shape, Slide, SweepHit, Walk, WalkOptions } from '../sweep/types.js';
import { slideWorld, sweepWorld, sweepWorldMany, walkWorld } from '../sweep/world.js';
import { castRays, testOcclusion } from './batch.js';
import { readMeshHit, sendRayQuery } from './marshal.js';
import type {
  BatchOptions,
  Filter,
  Frustum,
  Hits,
  HitsOptions,
  MeshHit,
  Ray,
  Rays,
  SideOption,
} from './types.js';

/** @internal */
export type WorldHandle<Native extends NativeWorld = NativeWorld> = Handle<Native, SpaceFunctions>;

function live(call: string, world: World): World {
  liveHandle(call, world, world instanceof World);
  return world;
}

/** What a Mesh, a BoxSet, a Terrain and a Scene have in common. Each holds wasm memory until it is disposed. */
export abstract class World {
  /** @internal */
  readonly handle: WorldHandle;
  /** 2 for a BoxSet of rectangles, else 3. */
  readonly dimensions: 2 | 3;

  /** @internal Whether hits name an object, as a Scene's do. */
  readonly hasObjects: boolean = false;

  /** @internal */
  protected constructor(
    kernel: Kernel<SpaceFunctions>,
    native: NativeWorld,
    dimensions: 2 | 3 = 3,
    Holder: new (owner: object, kernel: Kernel<SpaceFunctions>, native: never) => WorldHandle = Handle,
  ) {
    this.handle = new Holder(this, kernel, native as never);
    this.dimensions = dimensions;
  }

  /** The nearest hit of each ray. Neighbouring rays that run close together, as a camera's do, are fastest. */
  raycastMany(rays: Rays, options?: BatchOptions & HitsOptions): Hits {
    const call = 'raycastMany';
    return castRays(call, live(call, this), rays, options);
  }

  /** 1 for each ray that hits anything between `near` and `far`. Each search stops at the first hit it finds. */
  occludedMany(rays: Rays, options?: BatchOptions): Uint8Array {
    const call = 'occludedMany';
    return testOcclusion(call, live(call, this), rays, options);
  }

  /**
   * What a moving shape meets first, or null. To shapes a Mesh is a surface, a BoxSet's boxes are solid, and a Terrain
   * is solid below. A shape that rests on a surface is free to move along it or away from it.
   */
  sweep(shape: Shape, motion: Motion, options?: Filter): SweepHit | null {
    return sweepWorld(live('sweep', this), shape, motion, options);
  }

  /**
   * Many straight sweeps of one shape. Each is six numbers, or four in 2D: a shift of `shape` to start from, then the
   * displacement. `t` is the time, and 0 for a start in overlap.
   */
  sweepMany(shape: Shape, moves: Floats, options?: Filter & HitsOptions): Hits {
    return sweepWorldMany(live('sweepMany', this), shape, moves, options);
  }

  /** Pushes a shape out of any overlap, then moves it as far as it can, gliding along what it meets. */
  slide(shape: Shape, displacement: VecLike, options?: Filter): Slide {
    return slideWorld(live('slide', this), shape, displacement, options);
  }

  /** One step of a character: a slide that stands on slopes and climbs stairs. Put gravity into `displacement`. */
  walk(shape: Shape, displacement: VecLike, options?: WalkOptions): Walk {
    return walkWorld(live('walk', this), shape, displacement, options);
  }

  /** Whether a shape or a frustum overlaps anything. It stops at the first overlap. */
  overlaps(shape: Shape | Frustum, options?: Filter): boolean {
    return overlapsWorld(live('overlaps', this), shape, options);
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
  options?: SideOption & Filter,
): MeshHit | null {
  const call = 'raycast';
  return inScope(handle.kernel, call, (scope) => {
    const { side, filter } = sendRayQuery(scope, ray, options);
    return scope.check(handle.native(call).raycast(side, filter))
      ? readMeshHit(scope, handle.kernel.scratch, 0)
      : null;
  });
}
