// What each worker of a pool runs.

import { BoxSet, init, Mesh, Terrain, type World } from '../index.js';
import { pooledCalls } from './calls.js';
import { serve } from './channel.js';
import type { Message, Request } from './messages.js';

type Callable = (...parameters: unknown[]) => unknown;

const classes = { Mesh, BoxSet, Terrain };
const worlds = new Map<number, World>();

async function perform({ task, wasm, recipe }: Request): Promise<unknown> {
  await init({ wasm });
  if (recipe) worlds.set(recipe.id, Reflect.construct(classes[recipe.kind], recipe.parameters));
  if (!('world' in task)) return (pooledCalls[task.name] as Callable)(...task.parameters);
  const world = worlds.get(task.world) as World;
  return task.name === 'build' ? world.dimensions : (world[task.name] as Callable)(...task.parameters);
}

function forget(world: number): void {
  worlds.get(world)?.dispose();
  worlds.delete(world);
}

serve((message: Message) => ('forget' in message ? forget(message.forget) : perform(message)));
