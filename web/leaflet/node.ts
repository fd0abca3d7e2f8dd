// raystroke/leaflet for Node, where `require` refuses a module that awaits. It uses the global L, if there is one.

import { createLayer } from './create.js';
import type { LeafletStrokeLayer, LeafletStrokeOptions } from './types.js';

export function strokeLayer(data: object, style: LeafletStrokeOptions = {}): LeafletStrokeLayer {
  return createLayer(data, style);
}
