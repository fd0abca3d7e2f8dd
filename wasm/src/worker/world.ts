import type { Elevation } from '../geo/index.js';
import type { BatchOptions, Filter, Floats, Hits, Mesh, Rays, Shape } from '../index.js';
import { RaystrokeError } from '../runtime/errors.js';
import { readOptions } from '../runtime/options.js';
import type { BatchMethod, WorldRecipe } from './messages.js';
import { type CallControl, run, type Split } from './run.js';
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

/** The single queries, which one worker answers, and how many parameters each has before `control`. */
const singleQueries = {
  Mesh: { raycast: 2, raycastAll: 2, closestPoint: 1, contains: 1, sweep: 3, slide: 3 },
  Elevation: { heightAt: 1, profile: 1, lineOfSight: 3, link: 3, clearance: 2, viewshed: 2 },
  BoxSet: {},
  Terrain: {},
} as const;

/** Each method takes all the parameters of the direct one, and then `control`. */
export type PooledMethods<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...given: infer Given) => infer Answer
    ? (...given: [...Given, control?: CallControl]) => Promise<Answer>
    : never;
};

export interface PooledMesh extends PooledWorld, PooledMethods<Pick<Mesh, keyof typeof singleQueries.Mesh>> {}

export interface PooledElevation
  extends PooledMethods<Pick<Elevation, keyof typeof singleQueries.Elevation>> {
  dispose(): void;
}

/** @internal The recipe is kept, to build the world again in a worker that replaces a dead one. */
export async function buildWorld<Pooled>(
  scheduler: Scheduler,
  recipe: WorldRecipe,
  control?: CallControl,
): Promise<Pooled> {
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

  const ask = async <Result>(name: string, parameters: unknown[], given?: CallControl, split?: Split) => {
    const call = `${recipe.kind}.${name}`;
    if (disposed) throw new RaystrokeError('disposed', `${call}: this object was disposed`);
    return run<Result>(scheduler, call, { name, parameters, world: recipe.id }, given, { split, recipe });
  };
  const singles = Object.fromEntries(
    Object.entries<number>(singleQueries[recipe.kind]).map(([name, count]) => [
      name,
      (...given: unknown[]) => ask(name, given.slice(0, count), given[count] as CallControl),
    ]),
  );
  if (recipe.kind === 'Elevation') return { ...singles, dispose } as Pooled;

  const query = async <Result>(
    name: BatchMethod,
    batch: unknown,
    around: (part: unknown) => unknown[],
    given?: CallControl,
  ) => ask<Result>(name, around(batch), given, splitBatch(batch, 2 * dimensions, around));
  const batches: PooledWorld = {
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
  return { ...singles, ...batches } as Pooled;
}
