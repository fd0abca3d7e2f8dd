export { type BufferOptions, buffer } from './buffer.js';
export {
  type ClipOptions,
  clip,
  difference,
  intersection,
  type OverlayOptions,
  union,
  xor,
} from './overlay.js';
export type { FlatPolygons, Polygons } from './polygons.js';
export { fromRings, toRings } from './rings.js';
export { triangulate } from './triangulate.js';
