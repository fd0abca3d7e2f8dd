// What every entry with a module exports.

export { RaystrokeError, type RaystrokeErrorCode } from './errors.js';
export type { InitOptions } from './load.js';
export { type MemoryUsage, memoryUsage } from './memory.js';
export type { Floats, Vec2, Vec3, VecLike } from './vectors.js';
