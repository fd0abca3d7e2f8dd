import type * as Leaflet from 'leaflet';
import { RaystrokeError } from 'raystroke';
import { defineLayer } from './layer.js';
import type { LeafletStrokeLayer, LeafletStrokeOptions } from './types.js';

export type { StrokeHit } from '../webgl/lines/picker.js';
export type { StrokeProblem } from '../webgl/lines/source.js';
export type { PerFeature, StrokeStyle } from '../webgl/lines/style.js';
export type { LeafletStrokeLayer, LeafletStrokeOptions };

const globalLeaflet = () => {
  const { L } = globalThis as { L?: typeof Leaflet };
  return L?.Layer ? L : undefined;
};

// Leaflet throws when it is imported without a window, and a page that has the global L may have no such module.
const imported: (typeof Leaflet & { default?: typeof Leaflet }) | undefined =
  typeof window === 'undefined' || globalLeaflet()
    ? undefined
    : await import('leaflet').catch(() => undefined);

let Layer: ReturnType<typeof defineLayer> | undefined;

/**
 * GeoJSON lines and polygon outlines as a Leaflet layer. It loads the kernel itself and repaints when it is ready.
 * A bad style throws; faults in the data arrive as `error` events.
 */
export function strokeLayer(data: object, style: LeafletStrokeOptions = {}): LeafletStrokeLayer {
  const leaflet = [imported?.default, imported, globalLeaflet()].find((candidate) => candidate?.Layer);
  if (!leaflet) {
    const advice = "it needs a browser, and either the module 'leaflet' or the global L";
    throw new RaystrokeError('not-initialized', `strokeLayer: Leaflet is not loaded; ${advice}`);
  }
  Layer ??= defineLayer(leaflet);
  return new Layer(data, style) as LeafletStrokeLayer;
}
