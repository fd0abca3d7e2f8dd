export { penetration, sweep } from './pair.js';
export type * from './types.js';
