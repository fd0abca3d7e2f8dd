// The style as users give it. full-style.ts checks it and fills in the defaults.

/** A GeoJSON feature. It is left untyped, so that its properties can be read without casts. */
// biome-ignore lint/suspicious/noExplicitAny: the caller knows what their features hold
export type AnyFeature = any;

/** What a style function is given: a feature with these properties, or anything where they are not named. */
export type StrokeFeature<Properties = AnyFeature> = 0 extends 1 & Properties
  ? AnyFeature
  : { type: 'Feature'; id?: string | number; properties: NoInfer<Properties>; geometry: AnyFeature };

/** A constant, or a function of the feature that returns one value, or one per vertex across all its parts. */
export type PerFeature<T, Properties = AnyFeature> =
  T | ((feature: StrokeFeature<Properties>) => T | ArrayLike<T>);

/** Interpolated between zooms in the map library's own numbering, with no rebuild. */
export interface ByZoom {
  /** In order of zoom. Past the ends the value stays as it is there. */
  stops: [zoom: number, value: number][];
  /** As in MapLibre's exponential interpolation. Default 1, which is linear; 2 grows as the map does. */
  base?: number;
}

/** Lengths are in `widthUnits` unless said. */
export interface StrokeStyle<Properties = AnyFeature> {
  /** The full width. Default 3. */
  width?: PerFeature<number, Properties> | ByZoom;
  /** CSS pixels (default), or metres on the ground. */
  widthUnits?: 'pixels' | 'meters';
  /** CSS pixels, so that a width in metres stays visible from afar. */
  minWidth?: number;
  /** To the right of travel, as MapLibre's line-offset is. It holds while zooming, and never cuts or drops a line. */
  offset?: PerFeature<number, Properties> | ByZoom;
  /** Any CSS colour. Default '#3388ff'. */
  color?: PerFeature<string, Properties>;
  /** From 0 to 1; multiplies each feature's alpha. */
  opacity?: number;
  /** An outline of this width on each side, which does not show through a translucent line. */
  casing?: { width: number; color: string };
  /** Chevrons that point along the line, in CSS pixels. Default: 8 across; white where they fit the line, and else its colour. */
  arrows?: { spacing: number; size?: number; color?: string };
  /** A number for each feature or vertex, coloured through `ramp`. */
  values?: (feature: StrokeFeature<Properties>) => number | ArrayLike<number>;
  /** In order of value. With `values`, it takes the place of `color`. A new ramp rebuilds nothing. */
  ramp?: [value: number, color: string][];
  /** A time for each vertex, in any unit; Date.now() values will do. */
  times?: (feature: StrokeFeature<Properties>) => ArrayLike<number>;
  /** With `times`, only the stretch within it is drawn and picked. A new window rebuilds nothing. */
  window?: [from: number, to: number];
  /** Fades the line from full at the window's end to nothing at its start. */
  fade?: boolean;
  /** Default 'round'. */
  join?: 'miter' | 'bevel' | 'round';
  /** Default 'round', and 'butt' for a dashed line. */
  cap?: 'butt' | 'square' | 'round';
  /** As in SVG: past it a miter becomes a bevel. Default 4. */
  miterLimit?: number;
  /** Default: a line of four or more points that ends on its first point is a ring. */
  closed?: boolean;
  /** How far a thinned line may stray. Default 0.3 px; at most 1 px; 0 draws every point. */
  tolerance?: number;
  /** Lengths drawn and skipped in turn. */
  dash?: number[];
  /** Changing it costs no rebuild and no upload, so it can animate. */
  dashOffset?: number;
  /** Default 'once-per-line': each feature is covered once, and separate features add up. */
  overlap?: 'allow' | 'once-per-line' | 'once';
  /** Default 'straight', on the map. 'geodesic' follows great circles. */
  edges?: 'straight' | 'geodesic';
  /** The third coordinate is metres above sea level ('absolute'), or above the terrain as it is drawn ('relative'). Default 'ground'. */
  altitude?: 'ground' | 'absolute' | 'relative';
}

/** How a highlighted feature differs from the rest. With neither, it is orange. */
export interface HighlightStyle {
  color?: string;
  width?: number;
}

/** Features are named by their `id`. Those to remove go first; an added one then replaces the one with its id. */
export interface DataChanges {
  add?: object[];
  remove?: (string | number)[];
}

export const styleNames = [
  'width',
  'widthUnits',
  'minWidth',
  'offset',
  'color',
  'opacity',
  'casing',
  'arrows',
  'values',
  'ramp',
  'times',
  'window',
  'fade',
  'join',
  'cap',
  'miterLimit',
  'closed',
  'tolerance',
  'dash',
  'dashOffset',
  'overlap',
  'edges',
  'altitude',
] as const;

export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  return typeof value === 'function' ? 'a function' : String(value);
}
