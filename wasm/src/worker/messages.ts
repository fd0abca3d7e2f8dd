import type { RaystrokeErrorCode } from '../runtime/errors.js';

export type WorldKind = 'Mesh' | 'BoxSet' | 'Terrain';
export type BatchMethod = 'raycastMany' | 'occludedMany' | 'sweepMany';

export interface WorldRecipe {
  id: number;
  kind: WorldKind;
  parameters: unknown[];
}

/** A call of one of the package's functions, or of a world's method, or only the building of a world. */
export type Task =
  | { name: 'stroke' | 'buffer' | 'geoBuffer'; parameters: unknown[] }
  | { name: BatchMethod | 'build'; parameters: unknown[]; world: number };

export interface Request {
  task: Task;
  /** Sent with a worker's first task. */
  wasm?: WebAssembly.Module;
  /** Sent with a worker's first task on that world. */
  recipe?: WorldRecipe;
}

export type Message = Request | { forget: number };

export type Reply = { result: unknown } | { code: RaystrokeErrorCode; message: string };

/** The buffers under the typed arrays that `value` is or directly holds. */
export function buffersOf(value: unknown): ArrayBuffer[] {
  const plain =
    typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
  const views = (plain ? Object.values(value) : [value]).filter((item) => ArrayBuffer.isView(item));
  return [...new Set(views.map((view) => view.buffer))].filter((buffer) => buffer instanceof ArrayBuffer);
}
