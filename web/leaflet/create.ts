import type * as Leaflet from 'leaflet';
import { RaystrokeError } from 'raystroke';
import { defineLayer } from './layer.js';
import type { LeafletStrokeLayer, LeafletStrokeOptions } from './types.js';

/** Leaflet's module, whose members may be under `default` where a bundler has wrapped its script. */
type LeafletModule = typeof Leaflet & { default?: typeof Leaflet };

let Layer: ReturnType<typeof defineLayer> | undefined;

function globalLeaflet(): typeof Leaflet | undefined {
  const { L } = globalThis as { L?: typeof Leaflet };
  return L?.Layer ? L : undefined;
}

/** Leaflet throws when it is loaded without a window, and a page that has the global L may have no such module. */
export function needsLeafletModule(): boolean {
  return typeof window !== 'undefined' && !globalLeaflet();
}

export function createLayer(
  data: object,
  style: LeafletStrokeOptions,
  imported?: LeafletModule,
): LeafletStrokeLayer {
  const leaflet = [imported?.default, imported, globalLeaflet()].find((candidate) => candidate?.Layer);
  if (!leaflet) {
    const advice = "it needs a browser, and either the module 'leaflet' or the global L";
    throw new RaystrokeError('not-initialized', `strokeLayer: Leaflet is not loaded; ${advice}`);
  }
  Layer ??= defineLayer(leaflet);
  return new Layer(data, style) as LeafletStrokeLayer;
}
