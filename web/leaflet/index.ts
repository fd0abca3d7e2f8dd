import type { AnyFeature } from '../map/lines/style.js';
import { createLayer, needsLeafletModule } from './create.js';
import type { LeafletStrokeLayer, LeafletStrokeOptions } from './types.js';

export type { StrokeHit } from '../map/lines/picker.js';
export type { StrokeProblem } from '../map/lines/source.js';
export type {
  ByZoom,
  DataChanges,
  HighlightStyle,
  PerFeature,
  StrokeFeature,
  StrokeStyle,
} from '../map/lines/style.js';
export type { LeafletStrokeLayer, LeafletStrokeOptions };

// A page without a bundler has no other way to load a module on demand before `strokeLayer` is called.
const imported = needsLeafletModule() ? await import('leaflet').catch(() => undefined) : undefined;

/**
 * GeoJSON lines and polygon outlines as a Leaflet layer. It loads the kernel itself and repaints when it is ready.
 * A bad style throws; faults in the data arrive as `error` events.
 */
export function strokeLayer<Properties = AnyFeature>(
  data: object,
  style: LeafletStrokeOptions<Properties> = {},
): LeafletStrokeLayer<Properties> {
  return createLayer(data, style, imported);
}
