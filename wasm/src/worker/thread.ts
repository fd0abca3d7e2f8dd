// What each worker of a pool runs.

import { buffer as geoBuffer } from '../geo/buffer.js';
import { BoxSet, buffer, init, Mesh, RaystrokeError, stroke, Terrain, type World } from '../index.js';
import { buffersOf, type Message, type Reply, type Request } from './messages.js';

type Callable = (...parameters: unknown[]) => unknown;

const functions = { stroke, buffer, geoBuffer };
const classes = { Mesh, BoxSet, Terrain };
const worlds = new Map<number, World>();
const port = (globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ??
  self) as unknown as MessagePort;

async function perform({ task, wasm, recipe }: Request): Promise<unknown> {
  await init({ wasm });
  if (recipe) worlds.set(recipe.id, Reflect.construct(classes[recipe.kind], recipe.parameters));
  if (!('world' in task)) return (functions[task.name] as Callable)(...task.parameters);
  const world = worlds.get(task.world) as World;
  return task.name === 'build' ? world.dimensions : (world[task.name] as Callable)(...task.parameters);
}

async function answer(message: Message): Promise<void> {
  if ('forget' in message) {
    worlds.get(message.forget)?.dispose();
    worlds.delete(message.forget);
    return;
  }
  try {
    const result = await perform(message);
    port.postMessage({ result } satisfies Reply, buffersOf(result));
  } catch (error) {
    if (!(error instanceof RaystrokeError)) throw error;
    port.postMessage({ code: error.code, message: error.message } satisfies Reply);
  }
}

// Messages are answered in order. A fault of ours is thrown on, which tells the pool that this worker is dead.
let previous = Promise.resolve();
port.addEventListener('message', (event) => {
  previous = previous
    .then(() => answer(event.data))
    .catch((error) => {
      setTimeout(() => {
        throw error;
      });
    });
});
