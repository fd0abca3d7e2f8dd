export type { StrokeHit } from '../webgl/lines/picker.js';
export type { Bounds, StrokeProblem } from '../webgl/lines/source.js';
export type { PerFeature, StrokeStyle } from '../webgl/lines/style.js';
export type { StrokeEvents, StrokePointerEvent } from './events.js';
export { StrokeLayer, type StrokeLayerOptions } from './layer.js';
