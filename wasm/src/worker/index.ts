export { createPool, type Pool, type PoolOptions } from './pool.js';
export type { CallControl } from './run.js';
export type { PooledElevation, PooledMesh, PooledMethods, PooledWorld } from './world.js';
