export { type BufferedGeoJSON, buffer, buffer as default, type GeoBufferOptions } from './buffer.js';
export * from './elevation/index.js';
