import type { FullStyle } from './full-style.js';
import type { ByZoom, HighlightStyle } from './style.js';

/** What a style's functions said, in sum. */
export interface Traits {
  widest: number;
  /** The greatest offset, to either side. */
  farthest: number;
  /** Whether some feature changes width along its way. */
  tapers: boolean;
  /** The same for colour or value. */
  shades: boolean;
  /** Whether every colour has full alpha. */
  opaque: boolean;
  /** Present where the lines are drawn off the ground. */
  heightRange?: [lowest: number, highest: number];
}

/** How lines are drawn in one frame. A width, offset or colour that is absent is each point's own. */
export interface Look extends Omit<FullStyle, 'width' | 'offset' | 'color' | 'values' | 'times'>, Traits {
  width?: number;
  offset?: number;
  color?: string;
  /** Whether the points have values or times, and so may pause. */
  pauses: boolean;
}

export const noTraits: Traits = { widest: 0, farthest: 0, tapers: false, shades: false, opaque: true };

export function joinTraits(a: Traits, b: Traits): Traits {
  const heights = [...(a.heightRange ?? []), ...(b.heightRange ?? [])];
  return {
    widest: Math.max(a.widest, b.widest),
    farthest: Math.max(a.farthest, b.farthest),
    tapers: a.tapers || b.tapers,
    shades: a.shades || b.shades,
    opaque: a.opaque && b.opaque,
    heightRange: heights.length ? [Math.min(...heights), Math.max(...heights)] : undefined,
  };
}

function interpolate({ stops, base = 1 }: ByZoom, zoom: number): number {
  const next = stops.findIndex(([at]) => at > zoom);
  if (next <= 0) return stops[next < 0 ? stops.length - 1 : 0][1];
  const [[fromZoom, from], [toZoom, to]] = [stops[next - 1], stops[next]];
  const growth = (zooms: number) => (base === 1 ? zooms : Math.expm1(Math.min(zooms * Math.log(base), 700)));
  return from + ((to - from) * growth(zoom - fromZoom)) / growth(toZoom - fromZoom);
}

export function lookAt(zoom: number, style: FullStyle, traits: Traits): Look {
  const { values, times, ...rest } = style;
  const [width, offset] = [style.width, style.offset].map((size) =>
    typeof size === 'function' ? undefined : typeof size === 'number' ? size : interpolate(size, zoom),
  );
  const ramp = values && style.ramp;
  const window = times && style.window;
  return {
    ...rest,
    ...traits,
    width,
    offset,
    widest: width ?? traits.widest,
    farthest: offset === undefined ? traits.farthest : Math.abs(offset),
    color: ramp ? '#ffffff' : typeof style.color === 'string' ? style.color : undefined,
    ramp,
    window,
    fade: style.fade && Boolean(window),
    pauses: Boolean(values || times),
  };
}

export function highlighted(look: Look, { width, color }: HighlightStyle): Look {
  return {
    ...look,
    ...(width !== undefined && { width, widest: width, tapers: false }),
    ...(color !== undefined && { color, ramp: undefined }),
  };
}
