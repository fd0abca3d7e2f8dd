import type { Columns } from '../../../wasm/src/map/job.js';
import { packColor } from '../../gl/color.js';
import { type FullStyle, isLength, isNumber } from './full-style.js';
import { noTraits, type Traits } from './look.js';
import type { ReportFault, Source } from './source.js';
import { show } from './style.js';

/** What a style's functions said about each point. */
export interface Values {
  columns: Columns;
  /** 1 for each feature that is not drawn. */
  skipped: Uint8Array;
  traits: Traits;
}

type Column = NonNullable<Columns[keyof Columns]>;

function reject(name: string, value: unknown, expected: string): never {
  throw new Error(`${name} is ${show(value)}; expected ${expected}`);
}

/** The answer as a list with an item for each vertex, or nothing where it is a single value. */
function listOf(name: string, given: unknown, vertices: number): ArrayLike<unknown> | undefined {
  if (!Array.isArray(given) && !ArrayBuffer.isView(given)) return undefined;
  const list = given as ArrayLike<unknown>;
  if (list.length !== vertices) throw new Error(`${name} has ${list.length} values for ${vertices} vertices`);
  return list;
}

/** Writes one number, or one per vertex, from `first` up to `end`. Returns whether it was one per vertex. */
function spreadNumbers(name: string, given: unknown, column: Column, first: number, end: number): boolean {
  const [passes, expected] = name === 'width' ? [isLength, '0 or more'] : [isNumber, 'a finite number'];
  const list = listOf(name, given, end - first);
  if (!list) {
    if (name === 'times') reject(name, given, 'a number for each vertex');
    column.fill(passes(given) ? given : reject(name, given, expected), first, end);
    return false;
  }
  const least = name === 'width' ? 0 : -1e30;
  for (let vertex = 0; vertex < list.length; vertex++) {
    const value = list[vertex];
    if (typeof value !== 'number' || !(value >= least && value <= 1e30))
      reject(`${name}[${vertex}]`, value, expected);
    column[first + vertex] = value;
  }
  return true;
}

/** The same for colours. */
function spreadColors(given: unknown, colors: Uint32Array, first: number, end: number): boolean {
  const list = listOf('color', given, end - first);
  if (!list) colors.fill(packColor(given) ?? reject('color', given, 'a CSS colour'), first, end);
  for (let vertex = 0; list && vertex < list.length; vertex++) {
    colors[first + vertex] =
      packColor(list[vertex]) ?? reject(`color[${vertex}]`, list[vertex], 'a CSS colour');
  }
  return Boolean(list);
}

/** `ground` is the terrain's height under each point, where the lines are to follow it. */
function heightsOf(source: Source, { altitude }: FullStyle, ground?: Float32Array): Float32Array | undefined {
  if (altitude === 'ground') return ground;
  const heights = source.heights ?? new Float32Array(source.coords.length / 2);
  return ground ? ground.map((height, point) => height + heights[point]) : heights;
}

function addTraits(traits: Traits, columns: Columns, first: number, end: number): void {
  const { widths, offsets, colors, heights } = columns;
  const range = traits.heightRange;
  for (let point = first; heights && range && point < end; point++) {
    if (!isNumber(heights[point])) throw new Error(`vertex ${point - first} has no finite height`);
    range[0] = Math.min(range[0], heights[point]);
    range[1] = Math.max(range[1], heights[point]);
  }
  for (let point = first; widths && point < end; point++)
    traits.widest = Math.max(traits.widest, widths[point]);
  for (let point = first; colors && point < end; point++) traits.opaque &&= colors[point] >= 0xff000000;
  for (let point = first; offsets && point < end; point++) {
    traits.farthest = Math.max(traits.farthest, Math.abs(offsets[point]));
  }
}

/**
 * Calls the style's functions on every feature that is not already `skipped`. One that throws or answers badly
 * loses only that feature.
 */
export function evaluate(
  source: Source,
  style: FullStyle,
  { skipped, ground }: { skipped: Uint8Array; ground?: Float32Array },
  report: ReportFault,
): Values {
  const { features, firstLine, offsets: firstPoint } = source;
  const [width, offset, color, values, times] = [
    style.width,
    style.offset,
    style.color,
    style.values,
    style.times,
  ].map((option): ((feature: unknown) => unknown) | undefined =>
    typeof option === 'function' ? option : undefined,
  );
  const count = source.coords.length / 2;
  const columns: Columns = {
    widths: width && new Float32Array(count),
    offsets: offset && new Float32Array(count),
    colors: color && new Uint32Array(count),
    values: values && new Float64Array(count),
    times: times && new Float64Array(count),
    heights: heightsOf(source, style, ground),
  };
  const traits: Traits = { ...noTraits, heightRange: columns.heights && [0, 0] };
  if (!Object.values(columns).some(Boolean)) return { columns, skipped, traits };
  for (let index = 0; index < features.length; index++) {
    const feature = features[index];
    const [first, end] = [firstPoint[firstLine[index]], firstPoint[firstLine[index + 1]]];
    if (first === end || skipped[index]) continue;
    try {
      if (columns.widths && spreadNumbers('width', width?.(feature), columns.widths, first, end))
        traits.tapers = true;
      if (columns.offsets) spreadNumbers('offset', offset?.(feature), columns.offsets, first, end);
      if (columns.colors && spreadColors(color?.(feature), columns.colors, first, end)) traits.shades = true;
      if (columns.values && spreadNumbers('values', values?.(feature), columns.values, first, end))
        traits.shades = true;
      if (columns.times) spreadNumbers('times', times?.(feature), columns.times, first, end);
      addTraits(traits, columns, first, end);
    } catch (cause) {
      skipped[index] = 1;
      report(index, cause);
    }
  }
  return { columns, skipped, traits };
}
