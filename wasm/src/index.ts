export * from './stroke/index.js';
export * from './planar/index.js';
export * from './ray/index.js';
export { RaystrokeError, type RaystrokeErrorCode } from './runtime/errors.js';
export { type InitOptions, init, type MemoryUsage, memoryUsage } from './runtime/init.js';
export type { Floats, Vec2, Vec3, VecLike } from './runtime/vectors.js';
export * from './sweep/index.js';
export * from './terrain/index.js';
