export * from '../ray/index.js';
export * from '../runtime/index.js';
export type { FlatLines, Lines, Polylines } from '../stroke/index.js';
export * from '../sweep/index.js';
export * from '../terrain/index.js';
export { init } from './init.js';
