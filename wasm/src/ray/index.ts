export { BoxSet } from './box-set.js';
export { intersectBox, intersectTriangle } from './intersect.js';
export { Mesh } from './mesh.js';
export { Scene } from './scene.js';
export type * from './types.js';
export type { World } from './world.js';
