import { RaystrokeError } from 'raystroke';
import { packColor } from '../../gl/color.js';

/** A GeoJSON feature. It is left untyped, so that its properties can be read without casts. */
// biome-ignore lint/suspicious/noExplicitAny: the caller knows what their features hold
export type AnyFeature = any;

/** A constant, or a function of the feature that returns one value, or one per vertex across all its parts. */
export type PerFeature<T> = T | ((feature: AnyFeature) => T | T[]);

export interface StrokeStyle {
  /** The full width, in `widthUnits`. Default 3. */
  width?: PerFeature<number>;
  /** CSS pixels (default), or metres on the ground. */
  widthUnits?: 'pixels' | 'meters';
  /** Any CSS colour. Default '#3388ff'. */
  color?: PerFeature<string>;
  /** From 0 to 1; multiplies each feature's alpha. */
  opacity?: number;
  /** Default 'round'. */
  join?: 'miter' | 'bevel' | 'round';
  /** Default 'round', and 'butt' for a dashed line. */
  cap?: 'butt' | 'square' | 'round';
  /** As in SVG: past it a miter becomes a bevel. Default 4. */
  miterLimit?: number;
  /** Default: a line of four or more points that ends on its first point is a ring. */
  closed?: boolean;
  /** How far a thinned line may stray, in `widthUnits`. Default 0.3 px; at most 1 px; 0 draws every point. */
  tolerance?: number;
  /** Lengths drawn and skipped in turn, in `widthUnits`. */
  dash?: number[];
  /** Changing it costs no rebuild and no upload, so it can animate. */
  dashOffset?: number;
  /** Default 'once-per-line': each feature is covered once, and separate features add up. */
  overlap?: 'allow' | 'once-per-line' | 'once';
  /** 'absolute' draws each vertex at its third coordinate, in metres. Default 'ground'. */
  altitude?: 'ground' | 'absolute';
}

/** A checked style with its defaults filled in. `dash` is empty or of even length. */
export type FullStyle = Required<Omit<StrokeStyle, 'closed' | 'tolerance'>> &
  Pick<StrokeStyle, 'closed' | 'tolerance'>;

/** The shader holds this many lengths, which is an odd pattern of 31 said twice. */
export const styleNames = [
  'width',
  'widthUnits',
  'color',
  'opacity',
  'join',
  'cap',
  'miterLimit',
  'closed',
  'tolerance',
  'dash',
  'dashOffset',
  'overlap',
  'altitude',
] as const;

export const mostDashLengths = 64;

export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  return typeof value === 'function' ? 'a function' : String(value);
}

export const isLength = (value: unknown): value is number =>
  typeof value === 'number' && value >= 0 && value <= 1e30;

/** Without a browser there is nothing to parse a colour with, and nothing to draw. */
const isColor = (value: unknown) =>
  typeof OffscreenCanvas === 'undefined' ? typeof value === 'string' : packColor(value) !== undefined;

export function completeStyle(call: string, style: StrokeStyle): FullStyle {
  function check<T>(name: string, value: T, expected: string, passes: (value: T) => boolean): T {
    if (passes(value)) return value;
    throw new RaystrokeError('invalid-input', `${call}: ${name} is ${show(value)}; expected ${expected}`);
  }
  const choose = <T extends string>(name: string, value: T | undefined, choices: T[]): T =>
    check(name, value ?? choices[0], `one of ${choices.join(', ')}`, (chosen) => choices.includes(chosen));
  const orFunction = (passes: (value: unknown) => boolean) => (value: unknown) =>
    typeof value === 'function' || passes(value);

  const given = check('dash', style.dash ?? [], 'an array of at most 32 lengths', (dash) => {
    return (Array.isArray(dash) || ArrayBuffer.isView(dash)) && dash.length <= mostDashLengths / 2;
  });
  const lengths = Array.from(given, (length, index) =>
    check(`dash[${index}]`, length, '0 or more', isLength),
  );
  const dash = !lengths.some(Boolean) ? [] : lengths.length % 2 ? [...lengths, ...lengths] : lengths;
  return {
    width: check('width', style.width ?? 3, '0 or more, or a function', orFunction(isLength)),
    color: check('color', style.color ?? '#3388ff', 'a CSS colour or a function', orFunction(isColor)),
    opacity: check('opacity', style.opacity ?? 1, '0 to 1', (opacity) => isLength(opacity) && opacity <= 1),
    miterLimit: check(
      'miterLimit',
      style.miterLimit ?? 4,
      '1 or more',
      (limit) => isLength(limit) && limit >= 1,
    ),
    tolerance: check('tolerance', style.tolerance ?? undefined, '0 or more', (gap) => isLength(gap ?? 0)),
    closed: check('closed', style.closed ?? undefined, 'true or false', (closed) => {
      return closed === undefined || typeof closed === 'boolean';
    }),
    dash,
    dashOffset: check('dashOffset', style.dashOffset ?? 0, 'a finite number', Number.isFinite),
    widthUnits: choose('widthUnits', style.widthUnits, ['pixels', 'meters']),
    join: choose('join', style.join, ['round', 'miter', 'bevel']),
    cap: choose('cap', style.cap ?? (dash.length ? 'butt' : undefined), ['round', 'butt', 'square']),
    overlap: choose('overlap', style.overlap, ['once-per-line', 'allow', 'once']),
    altitude: choose('altitude', style.altitude, ['ground', 'absolute']),
  };
}

/** True where lines packed for one style can be drawn in the other. */
export function packsAlike(a: FullStyle, b: FullStyle): boolean {
  const packed = ({ width, color, closed, altitude, dash, widthUnits }: FullStyle) => [
    typeof width === 'function' && width,
    typeof color === 'function' && color,
    closed,
    altitude,
    dash.length > 0,
    (dash.length > 0 || typeof width === 'function') && widthUnits,
  ];
  const other = packed(b);
  return packed(a).every((value, index) => value === other[index]);
}
