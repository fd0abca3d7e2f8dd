import type { OutlineOptions as NativeOutline } from '#glue/raystroke.js';
import { readBoolean, readBound, readChoice, readNumber } from '../runtime/checks.js';
import type { CallScope } from '../runtime/scope.js';

/** How a line's corners and ends are shaped. */
export interface OutlineOptions {
  join?: 'miter' | 'bevel' | 'round';
  cap?: 'butt' | 'square' | 'round';
  /** As in SVG: a miter longer than this many widths becomes a bevel. At least 1; default 4. */
  miterLimit?: number;
  /** Default: a line of four or more points that ends on its first point is a ring. */
  closed?: boolean;
  /** The largest gap between the true outline and the output, in input units. Default: 1% of the half width. */
  tolerance?: number;
}

/** @internal */
export const outlineOptionNames = ['join', 'cap', 'miterLimit', 'closed', 'tolerance'] as const;

const joins = ['miter', 'bevel', 'round'] as const;
const caps = ['butt', 'square', 'round'] as const;
const precisions = ['float32', 'float64'] as const;

/** @internal `join` and `cap` are the call's defaults. */
export function readOutline(
  { call, kernel }: CallScope,
  options: OutlineOptions,
  join: OutlineOptions['join'] = 'round',
  cap: OutlineOptions['cap'] = 'round',
): NativeOutline {
  const { tolerance } = options;
  return {
    join: kernel.functions.Join[readChoice(call, 'join', options.join, joins, join)],
    cap: kernel.functions.Cap[readChoice(call, 'cap', options.cap, caps, cap)],
    miterLimit: readBound(call, 'miterLimit', options.miterLimit, 4),
    closed: readBoolean(call, 'closed', options.closed),
    tolerance: tolerance === undefined ? undefined : readNumber(call, 'tolerance', tolerance),
  };
}

/** @internal */
export type Precision = (typeof precisions)[number];

/** @internal */
export function readPrecision(call: string, precision: unknown): Precision {
  return readChoice(call, 'precision', precision, precisions);
}
