export type { Color } from '../gl/color.js';
export { type Matrix, orthographic } from '../gl/matrix.js';
export { TriangleBuffer, type TriangleData } from './buffer.js';
export { type DrawOptions, overdrawColors, Renderer } from './renderer.js';
