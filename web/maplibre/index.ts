export type { StrokeHit } from '../map/lines/picker.js';
export type { Bounds, StrokeProblem } from '../map/lines/source.js';
export type {
  ByZoom,
  DataChanges,
  HighlightStyle,
  PerFeature,
  StrokeFeature,
  StrokeStyle,
} from '../map/lines/style.js';
export type { StrokeEvents, StrokePointerEvent } from './events.js';
export { StrokeLayer, type StrokeLayerOptions } from './layer.js';
