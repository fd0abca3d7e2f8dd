// raystroke/leaflet for bundlers' production builds, whose targets may forbid the top-level await of index.ts.

import { createLayer, needsLeafletModule } from './create.js';
import requireLeaflet from './require-leaflet.cjs';
import type { LeafletStrokeLayer, LeafletStrokeOptions } from './types.js';

export function strokeLayer(data: object, style: LeafletStrokeOptions = {}): LeafletStrokeLayer {
  return createLayer(data, style, needsLeafletModule() ? requireLeaflet() : undefined);
}
