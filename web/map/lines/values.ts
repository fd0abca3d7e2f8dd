import { packColor } from '../../gl/color.js';
import { featureProblem, type Source, type StrokeProblem } from './source.js';
import { type FullStyle, isLength, show } from './style.js';

/** What a style's functions said about each point. An array is absent where the style has a constant. */
export interface Values {
  widths?: Float32Array;
  /** Four bytes, with red lowest. */
  colors?: Uint32Array;
  /** Metres; present where the lines are drawn off the ground. */
  heights?: Float32Array;
  /** 1 for each feature that cannot be drawn. */
  skipped: Uint8Array;
  widest: number;
  /** Whether some feature changes width along its way. */
  tapers: boolean;
  /** Whether every one of `colors` has full alpha. */
  opaque: boolean;
  heightRange: [lowest: number, highest: number];
}

/** Writes one value, or one per vertex, over `target`. Returns whether it was one per vertex. */
function spread(
  name: string,
  given: unknown,
  target: Float32Array | Uint32Array,
  read: (value: unknown) => number | undefined,
): boolean {
  const reject = (label: string, value: unknown): never => {
    throw new Error(
      `${label} is ${show(value)}; expected ${name === 'color' ? 'a CSS colour' : '0 or more'}`,
    );
  };
  if (!Array.isArray(given) && !ArrayBuffer.isView(given)) {
    target.fill(read(given) ?? reject(name, given));
    return false;
  }
  const list = given as ArrayLike<unknown>;
  if (list.length !== target.length) {
    throw new Error(`${name} has ${list.length} values for ${target.length} vertices`);
  }
  for (let vertex = 0; vertex < list.length; vertex++) {
    target[vertex] = read(list[vertex]) ?? reject(`${name}[${vertex}]`, list[vertex]);
  }
  return true;
}

const readWidth = (width: unknown) => (isLength(width) ? width : undefined);

/** Calls the style's functions on every feature. One that throws or answers badly loses only that feature. */
export function evaluate(source: Source, style: FullStyle, report: (problem: StrokeProblem) => void): Values {
  const { features, firstLine, offsets } = source;
  const { width, color } = style;
  const count = source.coords.length / 2;
  const values: Values = {
    widths: typeof width === 'function' ? new Float32Array(count) : undefined,
    colors: typeof color === 'function' ? new Uint32Array(count) : undefined,
    heights: style.altitude === 'absolute' ? (source.heights ?? new Float32Array(count)) : undefined,
    skipped: new Uint8Array(features.length),
    widest: 0,
    tapers: false,
    opaque: true,
    heightRange: [0, 0],
  };
  const { widths, colors, heights, heightRange } = values;
  if (!widths && !colors && !heights) return values;
  for (const [index, feature] of features.entries()) {
    const [first, end] = [offsets[firstLine[index]], offsets[firstLine[index + 1]]];
    if (first === end) continue;
    try {
      if (widths && typeof width === 'function') {
        if (spread('width', width(feature), widths.subarray(first, end), readWidth)) values.tapers = true;
        for (let point = first; point < end; point++) values.widest = Math.max(values.widest, widths[point]);
      }
      if (colors && typeof color === 'function') {
        spread('color', color(feature), colors.subarray(first, end), packColor);
        for (let point = first; point < end; point++) values.opaque &&= colors[point] >= 0xff000000;
      }
      for (let point = first; heights && point < end; point++) {
        if (!Number.isFinite(heights[point])) throw new Error(`vertex ${point - first} has no finite height`);
        heightRange[0] = Math.min(heightRange[0], heights[point]);
        heightRange[1] = Math.max(heightRange[1], heights[point]);
      }
    } catch (cause) {
      values.skipped[index] = 1;
      report(featureProblem(features, index, cause));
    }
  }
  return values;
}

/** Puts lines that belong on the ground at these heights. */
export function liftOnto(values: Values, heights: Float32Array): void {
  values.heights = heights;
  for (const height of heights) {
    values.heightRange[0] = Math.min(values.heightRange[0], height);
    values.heightRange[1] = Math.max(values.heightRange[1], height);
  }
}
