export { type BufferedGeoJSON, buffer, buffer as default, type GeoBufferOptions } from './buffer.js';
export { clip } from './clip.js';
export type { EarthOptions } from './earth.js';
export * from './elevation/index.js';
export { area, type LengthOptions, length } from './measures.js';
export { type GeoOffsetOptions, offset } from './offset.js';
export { difference, type GeoOverlayOptions, intersect, union } from './overlay.js';
export type { Units } from './units.js';
