export * from './planar/index.js';
export * from './ray/index.js';
export * from './runtime/index.js';
export { init } from './runtime/init.js';
export * from './stroke/index.js';
export * from './sweep/index.js';
export * from './terrain/index.js';
