import type { BatchOptions, Filter, Floats, Hits, Rays, Shape } from '../index.js';
import { RaystrokeError } from '../runtime/errors.js';
import { readOptions } from '../runtime/options.js';
import type { BatchMethod, WorldRecipe } from './messages.js';
import { type CallControl, run } from './run.js';
import type { Scheduler } from './scheduler.js';
import { splitBatch } from './splits.js';

const sweepOptionNames = ['ignore', 'mask', 'normals', 'signal', 'onProgress', 'transfer'] as const;

/** A Mesh, BoxSet or Terrain of which each worker holds a copy. Its batches are shared out among the workers. */
export interface PooledWorld {
  raycastMany(
    rays: Rays,
    options?: BatchOptions & { normals?: boolean },
    control?: CallControl,
  ): Promise<Hits>;
  occludedMany(rays: Rays, options?: BatchOptions, control?: CallControl): Promise<Uint8Array>;
  /** The options and the control share one object. */
  sweepMany(
    shape: Shape,
    moves: Floats,
    options?: CallControl & Filter & { normals?: boolean },
  ): Promise<Hits>;
  dispose(): void;
}

/** @internal The recipe is kept, to build the world again in a worker that replaces a dead one. */
export async function buildWorld(
  scheduler: Scheduler,
  recipe: WorldRecipe,
  control?: CallControl,
): Promise<PooledWorld> {
  let disposed = false;
  const dispose = () => {
    disposed = true;
    scheduler.forgetWorld(recipe);
  };
  const building = { name: 'build' as const, parameters: [], world: recipe.id };
  const dimensions = await run<number>(scheduler, recipe.kind, building, control, { recipe }).catch(
    (error) => {
      dispose();
      throw error;
    },
  );

  const query = async <Result>(
    name: BatchMethod,
    batch: unknown,
    around: (part: unknown) => unknown[],
    given?: CallControl,
  ) => {
    const call = `${recipe.kind}.${name}`;
    if (disposed) throw new RaystrokeError('disposed', `${call}: this object was disposed`);
    const split = splitBatch(batch, 2 * dimensions, around);
    return run<Result>(scheduler, call, { name, parameters: around(batch), world: recipe.id }, given, {
      split,
      recipe,
    });
  };
  return {
    raycastMany: (rays, options, given) => query('raycastMany', rays, (part) => [part, options], given),
    occludedMany: (rays, options, given) => query('occludedMany', rays, (part) => [part, options], given),
    sweepMany: async (shape, moves, given) => {
      const { ignore, mask, normals, signal, onProgress, transfer } = readOptions(
        'sweepMany',
        given,
        sweepOptionNames,
      );
      const options = { ignore, mask, normals };
      return query('sweepMany', moves, (part) => [shape, part, options], { signal, onProgress, transfer });
    },
    dispose,
  };
}
