import { invalid } from '../../../wasm/src/runtime/errors.js';
import { readOptions } from '../../../wasm/src/runtime/options.js';
import { packColor } from '../../gl/color.js';
import { type ByZoom, type HighlightStyle, type StrokeStyle, show } from './style.js';

type Unset = 'closed' | 'tolerance' | 'casing' | 'arrows' | 'values' | 'ramp' | 'times' | 'window';

/** A checked style with its defaults filled in. `dash` is empty or of even length. */
export type FullStyle = Required<Omit<StrokeStyle, Unset>> &
  Pick<StrokeStyle, Exclude<Unset, 'arrows'>> & {
    arrows?: { spacing: number; size: number; color?: string };
  };

/** The shader holds this many lengths, which is an odd pattern of 31 said twice. */
export const mostDashLengths = 64;
export const mostRampStops = 256;

export const isNumber = (value: unknown): value is number =>
  typeof value === 'number' && Math.abs(value) <= 1e30;
export const isLength = (value: unknown): value is number => isNumber(value) && value >= 0;
const isPositive = (value: unknown) => isNumber(value) && value > 0;
const isFunction = (value: unknown) => typeof value === 'function';
const isBoolean = (value: unknown) => typeof value === 'boolean';
const isRecord = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);
const isPair = (value: unknown) => Array.isArray(value) && value.length === 2;

/** Without a browser there is nothing to parse a colour with, and nothing to draw. */
const isColor = (value: unknown) =>
  typeof OffscreenCanvas === 'undefined' ? typeof value === 'string' : packColor(value) !== undefined;

type Test = (value: unknown) => boolean;

/** Reads the options of one call. What it returns is a copy, which the caller's later changes do not reach. */
class Reader {
  constructor(private readonly call: string) {}

  check<T>(name: string, value: T, expected: string, passes: (value: T) => boolean): T {
    if (passes(value)) return value;
    invalid(this.call, `${name} is ${show(value)}; expected ${expected}`);
  }

  optional<T>(name: string, value: T | undefined, expected: string, passes: (value: T) => boolean) {
    return value === undefined || value === null ? undefined : this.check(name, value, expected, passes);
  }

  choose<T extends string>(name: string, value: T | undefined, choices: T[]): T {
    return this.check(name, value ?? choices[0], `one of ${choices.join(', ')}`, (chosen) =>
      choices.includes(chosen),
    );
  }

  record<T extends object>(name: string, value: T | undefined, names: (keyof T & string)[]): T | undefined {
    const given = this.optional(name, value, `{ ${names.join(', ')} }`, isRecord);
    readOptions(name, given, names);
    return given;
  }

  /** Pairs whose first numbers never fall. */
  stops<T>(name: string, given: [number, T][], expected: string, passes: Test): [number, T][] {
    const fits = (list: unknown) => Array.isArray(list) && list.length > 0 && list.length <= mostRampStops;
    return Array.from(
      this.check(name, given, `an array of 1 to ${mostRampStops} pairs`, fits),
      (stop, index) => {
        const [at, value] = this.check(`${name}[${index}]`, stop, 'a pair', isPair);
        this.check(`${name}[${index}][0]`, at, 'a finite number', isNumber);
        this.check(
          `${name}[${index}][0]`,
          at,
          'no less than the one before',
          () => !(at < given[index - 1]?.[0]),
        );
        return [at, this.check(`${name}[${index}][1]`, value, expected, passes)];
      },
    );
  }

  size(name: string, given: FullStyle['width'], expected: string, passes: Test): FullStyle['width'] {
    if (!isRecord(given)) {
      return this.check(
        name,
        given,
        `${expected}, a function or { stops }`,
        (size) => isFunction(size) || passes(size),
      );
    }
    const { stops, base } = this.record(name, given as ByZoom, ['stops', 'base']) as ByZoom;
    return {
      stops: this.stops(`${name}.stops`, stops, expected, passes),
      base: this.optional(`${name}.base`, base, 'more than 0', isPositive),
    };
  }

  dash(given: number[]): number[] {
    this.check('dash', given, 'an array of at most 32 lengths', (dash) => {
      return (Array.isArray(dash) || ArrayBuffer.isView(dash)) && dash.length <= mostDashLengths / 2;
    });
    const lengths = Array.from(given, (length, index) =>
      this.check(`dash[${index}]`, length, '0 or more', isLength),
    );
    return !lengths.some(Boolean) ? [] : lengths.length % 2 ? [...lengths, ...lengths] : lengths;
  }

  casing(given: StrokeStyle['casing']): FullStyle['casing'] {
    const casing = this.record('casing', given, ['width', 'color']);
    if (!casing) return undefined;
    const width = this.check('casing.width', casing.width, '0 or more', isLength);
    const color = this.check('casing.color', casing.color, 'a CSS colour', isColor);
    return width > 0 ? { width, color } : undefined;
  }

  arrows(given: StrokeStyle['arrows']): FullStyle['arrows'] {
    const arrows = this.record('arrows', given, ['spacing', 'size', 'color']);
    if (!arrows) return undefined;
    return {
      spacing: this.check('arrows.spacing', arrows.spacing, 'more than 0', isPositive),
      size: this.check('arrows.size', arrows.size ?? 8, 'more than 0', isPositive),
      color: this.optional('arrows.color', arrows.color, 'a CSS colour', isColor),
    };
  }

  /** Either end may be infinite. */
  window(given: StrokeStyle['window']): FullStyle['window'] {
    const pair = this.optional('window', given, '[from, to]', isPair);
    if (!pair) return undefined;
    const from = this.check(
      'window[0]',
      pair[0],
      'a number',
      (time) => typeof time === 'number' && !Number.isNaN(time),
    );
    const to = this.check(
      'window[1]',
      pair[1],
      `a number from ${from} up`,
      (time) => typeof time === 'number' && time >= from,
    );
    return [from, to];
  }
}

export function completeStyle(call: string, style: StrokeStyle): FullStyle {
  const read = new Reader(call);
  const dash = read.dash(style.dash ?? []);
  const ramp = style.ramp ?? undefined;
  return {
    width: read.size('width', style.width ?? 3, '0 or more', isLength),
    minWidth: read.check('minWidth', style.minWidth ?? 0, '0 or more', isLength),
    offset: read.size('offset', style.offset ?? 0, 'a finite number', isNumber),
    color: read.check(
      'color',
      style.color ?? '#3388ff',
      'a CSS colour or a function',
      (color) => isFunction(color) || isColor(color),
    ),
    opacity: read.check(
      'opacity',
      style.opacity ?? 1,
      '0 to 1',
      (opacity) => isLength(opacity) && opacity <= 1,
    ),
    casing: read.casing(style.casing),
    arrows: read.arrows(style.arrows),
    values: read.optional('values', style.values, 'a function', isFunction),
    ramp: ramp === undefined ? ramp : read.stops('ramp', ramp, 'a CSS colour', isColor),
    times: read.optional('times', style.times, 'a function', isFunction),
    window: read.window(style.window),
    fade: read.check('fade', style.fade ?? false, 'true or false', isBoolean),
    miterLimit: read.check(
      'miterLimit',
      style.miterLimit ?? 4,
      '1 or more',
      (limit) => isLength(limit) && limit >= 1,
    ),
    tolerance: read.optional('tolerance', style.tolerance, '0 or more', isLength),
    closed: read.optional('closed', style.closed, 'true or false', isBoolean),
    dash,
    dashOffset: read.check('dashOffset', style.dashOffset ?? 0, 'a finite number', Number.isFinite),
    widthUnits: read.choose('widthUnits', style.widthUnits, ['pixels', 'meters']),
    join: read.choose('join', style.join, ['round', 'miter', 'bevel']),
    cap: read.choose('cap', style.cap ?? (dash.length ? 'butt' : undefined), ['round', 'butt', 'square']),
    overlap: read.choose('overlap', style.overlap, ['once-per-line', 'allow', 'once']),
    edges: read.choose('edges', style.edges, ['straight', 'geodesic']),
    altitude: read.choose('altitude', style.altitude, ['ground', 'absolute', 'relative']),
  };
}

export function completeHighlight(given: HighlightStyle | undefined): HighlightStyle {
  const read = new Reader('setHighlight');
  const style = read.record('style', given, ['color', 'width']);
  const width = read.optional('width', style?.width, '0 or more', isLength);
  const color = read.optional('color', style?.color, 'a CSS colour', isColor);
  return { width, color: color ?? (width === undefined ? '#ff8c00' : undefined) };
}

/** The sides that an offset for the whole layer takes, at one zoom or another. */
export function sidesOf({ offset }: FullStyle): { right: boolean; left: boolean } {
  const offsets =
    typeof offset === 'object'
      ? offset.stops.map(([, value]) => value)
      : typeof offset === 'number'
        ? [offset]
        : [];
  return { right: offsets.some((value) => value > 0), left: offsets.some((value) => value < 0) };
}

/** The options that may be functions of the feature. */
export const functionNames = ['width', 'offset', 'color', 'values', 'times'] as const;

/** All of a style that goes into the packed lines. */
function packedPart(style: FullStyle): unknown[] {
  const { right, left } = sidesOf(style);
  const isOffset = right || left || isFunction(style.offset);
  const dashed = style.dash.length > 0;
  return [
    ...functionNames.map((name) => isFunction(style[name]) && style[name]),
    ...[style.closed, style.altitude, style.edges, dashed, Boolean(style.arrows), right, left],
    (dashed || isOffset || isFunction(style.width)) && style.widthUnits,
    isOffset && `${style.join} ${style.miterLimit}`,
  ];
}

/** True where lines packed for one style can be drawn in the other. */
export function packsAlike(a: FullStyle, b: FullStyle): boolean {
  const other = packedPart(b);
  return packedPart(a).every((value, index) => value === other[index]);
}
