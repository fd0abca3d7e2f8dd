export { type BufferedGeoJSON, buffer, buffer as default, type GeoBufferOptions } from './buffer.js';
export type { EarthOptions } from './earth.js';
export * from './elevation/index.js';
