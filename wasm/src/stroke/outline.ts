import { type Crossing, view } from '../runtime/boundary.js';
import { readBoolean, readChoice, readNumber } from '../runtime/checks.js';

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

const joins = ['miter', 'bevel', 'round'] as const;
const caps = ['butt', 'square', 'round'] as const;
const precisions = ['float32', 'float64'] as const;

/** @internal The address for `boundary::outlineAt`. `join` and `cap` are the call's defaults. */
export function stageOutline(
  crossing: Crossing,
  options: OutlineOptions,
  join: OutlineOptions['join'] = 'round',
  cap: OutlineOptions['cap'] = 'round',
): number {
  const { call, kernel } = crossing;
  const { miterLimit } = options;
  // NaN stands for an option that was left out.
  const fields = [
    readChoice(call, 'join', options.join, joins, join),
    readChoice(call, 'cap', options.cap, caps, cap),
    miterLimit === Infinity ? miterLimit : readNumber(call, 'miterLimit', miterLimit, 4),
    Number(readBoolean(call, 'closed', options.closed)),
    readNumber(call, 'tolerance', options.tolerance, NaN),
  ];
  const address = crossing.reserve(8 * fields.length);
  view(kernel, Float64Array, address, fields.length).set(fields);
  return address;
}

/** @internal The value of the kernel's `Precision`: 1 for 'float64'. */
export function readPrecision(call: string, precision: unknown): number {
  return readChoice(call, 'precision', precision, precisions);
}
