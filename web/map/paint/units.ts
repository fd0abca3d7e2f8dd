// How a style's lengths become local pixels. On the ground each is plain + stretched * scaleFactorAt(y).

import { circumference, scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import type { Look } from '../lines/look.js';
import type { View } from './camera.js';

type Stretchable = [plain: number, stretched: number];

/** The corner of an offset line lies at most this many offsets from its own: 1 / cos(80°). */
export const farthestCorner = 6;
/** In CSS pixels. With less offset than this, the edges that round a corner would have no direction. */
const leastOffset = 0.01;

/** Local pixels to a CSS pixel, or to a metre. */
export function unitOnGround(units: Look['widthUnits'], view: View): Stretchable {
  if (units === 'meters') return [0, view.scale / circumference];
  // A globe undoes Mercator's stretch, so pixel widths must be given it first.
  const amount = view.globe?.amount ?? 0;
  return [1 - amount, amount / scaleFactorAt(view.y)];
}

/** Worlds to a unit of the packed offsets. Those in metres were stretched when they were packed. */
export function spreadOf({ offset = 1, widthUnits }: Look, view: View): Stretchable {
  const least = leastOffset / view.scale;
  if (widthUnits === 'meters') return [Math.max(Math.abs(offset) / circumference, least), 0];
  const size = Math.max(Math.abs(offset) / view.scale, least);
  const [plain, stretched] = unitOnGround(widthUnits, view);
  return [size * plain, size * stretched];
}

/** How far from its data a line can show, in local pixels, where the map is stretched this much. */
export function reachOnGround(look: Look, view: View, stretch: number): number {
  const [unit, pixel] = [look.widthUnits, 'pixels' as const].map((units) => {
    const [plain, stretched] = unitOnGround(units, view);
    return plain + stretched * stretch;
  });
  const width = Math.max(look.widest * unit, Math.max(look.minWidth, look.arrows?.size ?? 0) * pixel);
  const corner = look.join === 'miter' ? Math.max(look.miterLimit, 1.5) : 1.5;
  return (width / 2 + (look.casing?.width ?? 0) * unit) * corner + farthestCorner * look.farthest * unit;
}
