// What a pool asks of its workers.

import type { PooledCalls } from './calls.js';

export type WorldKind = 'Mesh' | 'BoxSet' | 'Terrain' | 'Elevation';
export type BatchMethod = 'raycastMany' | 'occludedMany' | 'sweepMany';

export interface WorldRecipe {
  id: number;
  kind: WorldKind;
  parameters: unknown[];
}

/** A call of one of the package's functions, or of a world's method, or only the building of a world. */
export type Task =
  { name: keyof PooledCalls; parameters: unknown[] } | { name: string; parameters: unknown[]; world: number };

export interface Request {
  task: Task;
  /** Sent with a worker's first task. */
  wasm?: WebAssembly.Module;
  /** Sent with a worker's first task on that world. */
  recipe?: WorldRecipe;
}

export type Message = Request | { forget: number };
