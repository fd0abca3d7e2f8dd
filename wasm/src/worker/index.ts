export { createPool, type Pool, type PoolOptions } from './pool.js';
export type { CallControl } from './run.js';
export type { PooledWorld } from './world.js';
