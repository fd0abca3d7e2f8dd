export type { Grid } from './grid.js';
export type { Sight } from './sight.js';
export { Terrain, type ViewshedOptions } from './terrain.js';
