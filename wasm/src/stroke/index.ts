export type { FlatLines, Lines } from './input.js';
export { offset } from './offset.js';
export type { OutlineOptions } from './outline.js';
export type { Polylines, Triangles } from './results.js';
export { simplify } from './simplify.js';
export { type LineWidthOptions, type Stroked, type StrokeOptions, stroke } from './stroke.js';
