import type { Map as MapLibreMap } from 'maplibre-gl';
import { RaystrokeError } from 'raystroke';
import { show } from '../map/lines/style.js';

/** Mapbox GL lacks the first two, and MapLibre 4 the last. */
const needed = ['getLayersOrder', 'getPixelRatio', 'getCenterElevation'] as const;

/** The MapLibre map that `given` is, or that it wraps, as react-map-gl's references do. */
export function mapLibreOf(call: string, given: unknown): MapLibreMap {
  const wrapper = given as { getMap?: unknown } | undefined;
  const map: MapLibreMap | undefined = typeof wrapper?.getMap === 'function' ? wrapper.getMap() : given;
  if (typeof map?.addLayer !== 'function' || typeof map.triggerRepaint !== 'function') {
    throw new RaystrokeError('invalid-input', `${call}: map is ${show(given)}; expected a MapLibre map`);
  }
  const missing = needed.find((name) => typeof map[name] !== 'function');
  if (!missing) return map;
  const advice = 'expected MapLibre GL 5 or later. Mapbox GL is not supported';
  throw new RaystrokeError('invalid-input', `${call}: the map has no ${missing}; ${advice}`);
}
