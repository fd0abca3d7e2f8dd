export * from '../planar/index.js';
export * from '../runtime/index.js';
export * from '../stroke/index.js';
export { init } from './init.js';
