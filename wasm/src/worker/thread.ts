// What each worker of a pool runs.

import { Elevation } from '../geo/index.js';
import { BoxSet, type Grid, init, Mesh, Terrain, type World } from '../index.js';
import { pooledCalls } from './calls.js';
import { serve } from './channel.js';
import type { Message, Request, WorldRecipe } from './messages.js';

type Callable = (...parameters: unknown[]) => unknown;

const classes = { Mesh, BoxSet, Terrain };
const worlds = new Map<number, World | Elevation>();

const build = ({ kind, parameters }: WorldRecipe): World | Elevation =>
  kind === 'Elevation'
    ? Elevation.fromGrid(parameters[0] as Grid)
    : Reflect.construct(classes[kind], parameters);

async function perform({ task, wasm, recipe }: Request): Promise<unknown> {
  await init({ wasm });
  if (recipe) worlds.set(recipe.id, build(recipe));
  if (!('world' in task)) return (pooledCalls[task.name] as Callable)(...task.parameters);
  const world = worlds.get(task.world) as World;
  return task.name === 'build'
    ? world.dimensions
    : Reflect.apply(Reflect.get(world, task.name), world, task.parameters);
}

function forget(world: number): void {
  worlds.get(world)?.dispose();
  worlds.delete(world);
}

serve((message: Message) => ('forget' in message ? forget(message.forget) : perform(message)));
