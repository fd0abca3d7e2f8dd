export { intersectBox, intersectTriangle } from './intersect.js';
export type * from './types.js';
export type { World } from './world.js';
