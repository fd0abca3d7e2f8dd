import { countGroups, isList, readChoice, readNumber, readObject } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { type LinesFunctions, linesKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import {
  type CallScope,
  emptySpan,
  inScope,
  type Span,
  type Typed,
  type TypedConstructor,
} from '../runtime/scope.js';
import { readVector, type VecLike } from '../runtime/vectors.js';
import { type Attribute, TriangleCollector } from './collector.js';
import { type Lines, type StagedLines, stageLines } from './input.js';
import { type OutlineOptions, outlineOptionNames, readOutline, readPrecision } from './outline.js';
import type { AnyTriangles, Triangles } from './results.js';

/** The covered region is SVG 2's stroke shape, and the defaults are SVG's: miter joins and butt caps. */
export interface StrokeOptions extends OutlineOptions {
  /**
   * The full width: one number, or one per input point. A segment of changing width covers the hull of its end
   * discs when joins and caps are both round; otherwise the trapezoid of its end widths.
   */
  width: number | ArrayLike<number>;
  /** One full width per line, in place of `width`. */
  lineWidths?: ArrayLike<number>;
  /** Lengths drawn and skipped in turn, as in SVG. Every dash gets caps. */
  dash?: number[];
  /** How far into the pattern each line starts. */
  dashOffset?: number;
  /** 'allow' (default) is the fastest. 'once-per-line': no two triangles of a line overlap. 'once': no two at all. */
  overlap?: 'allow' | 'once-per-line' | 'once';
  /** RGBA per input point, interpolated by distance along the line. */
  colors?: Uint8Array;
  /** RGBA per line, in place of `colors`. The result has `colors` per vertex all the same. */
  lineColors?: Uint8Array;
  /** The result's `origin`, where it has to stay put. Default: near the middle of the input. */
  origin?: VecLike;
  /** Further arrays to fill. 'normals' needs `overlap: 'allow'`. */
  attributes?: ('distances' | 'normals')[];
  /** 'float32' (default) rounds by up to 1e-7 of the stroke's extent, on top of `tolerance`. */
  precision?: 'float32' | 'float64';
  /** An earlier result whose storage may be reused; that result is then no longer valid. */
  out?: Triangles<Float32Array | Float64Array>;
}

/** The same with `lineWidths` in place of `width`. */
export type LineWidthOptions = Omit<StrokeOptions, 'width'> & {
  width?: undefined;
  lineWidths: ArrayLike<number>;
};

type AnyOptions = StrokeOptions | LineWidthOptions;
type Colored = { colors: Uint8Array } | { lineColors: Uint8Array };
type NamesIn<List> = List extends unknown[] ? (number extends List['length'] ? never : List[number]) : never;

/** Triangles, with the arrays that `Options` surely asks for known to be there. */
export type Stroked<Options extends AnyOptions> = Triangles<
  Options['precision'] extends 'float64' ? Float64Array : Float32Array
> &
  Record<NamesIn<Options['attributes']> & string, Float32Array> &
  (Options extends Colored ? { colors: Uint8Array } : unknown);

const call = 'stroke';
/** Up to this many points, the whole result is still in cache when it is copied. */
const pointsInOnePart = 1000;
/**
 * Past this many, a new result is stroked twice: to count it, and then straight into the caller's arrays. That
 * takes no longer than passing it whole through the heap, which would also stay that large.
 */
const pointsInOnePass = 500_000;
const optionNames = [
  ...outlineOptionNames,
  'width',
  'dash',
  'dashOffset',
  'overlap',
  'colors',
  'attributes',
  'precision',
  'out',
  'lineWidths',
  'lineColors',
  'origin',
] as const;
const overlaps = ['allow', 'once-per-line', 'once'] as const;
const optionalAttributes = ['distances', 'normals'] as const;

/** Turns thick lines into triangles. Points with a third coordinate give `z` too. */
export function stroke<const Options extends AnyOptions & (Colored | { attributes: unknown[] })>(
  lines: Lines,
  options: Options,
): Stroked<Options>;
export function stroke(lines: Lines, options: AnyOptions & { precision: 'float64' }): Triangles<Float64Array>;
export function stroke(lines: Lines, options: AnyOptions): Triangles;
export function stroke(lines: Lines, options: AnyOptions): AnyTriangles {
  return inScope(linesKernel(call), call, strokeIn, lines, options);
}

function strokeIn(scope: CallScope<LinesFunctions>, lines: Lines, options: AnyOptions): AnyTriangles {
  const { functions } = scope.kernel;
  const { out } = readOptions(call, readObject(call, 'options', options), optionNames);
  const precision = readPrecision(call, options.precision);
  const attributes =
    options.attributes === undefined || options.attributes === null ? [] : readAttributes(options.attributes);
  if (out !== undefined && out !== null) readObject(call, 'out', out);

  const staged = stageLines(scope, lines);
  const layout = functions.strokeLayout;
  writeLists(scope, staged, options);
  writeStyle(scope, options);
  scope.input[layout.distances] = Number(attributes.includes('distances'));
  scope.input[layout.normals] = Number(attributes.includes('normals'));
  scope.input[layout.precision] = functions.Precision[precision].value;
  if (staged.lines.stride === 3) attributes.push('z');
  if (options.colors || options.lineColors) attributes.push('colors');

  const collector = new TriangleCollector(scope, precision, attributes, out);
  const mayOverlap = scope.input[layout.overlap] === functions.Overlap.allow.value;
  const countsFirst = !out && mayOverlap && staged.pointCount > pointsInOnePass;
  if (countsFirst) {
    collector.isCounting = true;
    run(scope, staged, collector);
    collector.endCounting();
  }
  // Storage that is there already can take the triangles in parts, while they are still in cache.
  const inParts = countsFirst || (out && staged.pointCount > pointsInOnePart);
  run(scope, staged, inParts ? collector : undefined);
  return collector.finish();
}

function run(scope: CallScope<LinesFunctions>, staged: StagedLines, partsTo?: TriangleCollector): void {
  const { functions } = scope.kernel;
  scope.send();
  if (partsTo) functions.strokeInParts(tryTakingPart.bind(null, partsTo));
  else functions.stroke();
  scope.check(undefined, staged.rename);
}

/** An error must not unwind through the kernel. */
function tryTakingPart(collector: TriangleCollector): boolean {
  try {
    collector.takePart();
    return true;
  } catch {
    return false;
  }
}

function writeLists(
  scope: CallScope<LinesFunctions>,
  { lines, pointCount }: StagedLines,
  options: AnyOptions,
): void {
  const layout = scope.kernel.functions.strokeLayout;
  const { width, lineWidths } = options;
  const lineCount = lines.offsets.length - 1;
  scope.writeSpan(layout.coords, lines.coords);
  scope.writeSpan(layout.offsets, lines.offsets);
  scope.input[layout.stride] = lines.stride;
  const tapered = isList(width);
  scope.input[layout.width] =
    tapered || (lineWidths && width === undefined) ? 0 : readNumber(call, 'width', width);
  scope.writeSpan(
    layout.widths,
    stageList(scope, 'width', Float64Array, tapered ? width : undefined, pointCount),
  );
  scope.writeSpan(
    layout.lineWidths,
    stageList(scope, 'lineWidths', Float64Array, lineWidths, lineCount, 1, 'lines'),
  );
  scope.writeSpan(layout.dash, stageList(scope, 'dash', Float64Array, options.dash));
  scope.writeSpan(layout.colors, stageList(scope, 'colors', Uint8Array, options.colors, pointCount, 4));
  scope.writeSpan(
    layout.lineColors,
    stageList(scope, 'lineColors', Uint8Array, options.lineColors, lineCount, 4, 'lines'),
  );
}

/** NaN stands for an option that was left out. */
function writeStyle(scope: CallScope<LinesFunctions>, options: AnyOptions): void {
  const { input } = scope;
  const { strokeLayout: layout, Overlap } = scope.kernel.functions;
  const { join, cap, miterLimit, closed, tolerance } = readOutline(scope, options, 'miter', 'butt');
  input[layout.join] = join.value;
  input[layout.cap] = cap.value;
  input[layout.miterLimit] = miterLimit;
  input[layout.closed] = Number(closed);
  input[layout.tolerance] = tolerance ?? NaN;
  input[layout.dashOffset] = readNumber(call, 'dashOffset', options.dashOffset, 0);
  const overlap = readChoice(call, 'overlap', options.overlap, overlaps);
  input[layout.overlap] = Overlap[overlap === 'once-per-line' ? 'oncePerLine' : overlap].value;
  const { origin } = options;
  if (origin === undefined) input[layout.origin] = NaN;
  else input.set(readVector(call, 'origin', origin).slice(0, 2), layout.origin);
}

/** Stages a list that may be left out. With `count`, it must have `perItem` numbers for each of so many `items`. */
function stageList(
  scope: CallScope,
  name: string,
  Type: TypedConstructor<Typed>,
  list: ArrayLike<unknown> | null | undefined,
  count?: number,
  perItem = 1,
  items = 'points',
): Span {
  if (list === undefined || list === null) return emptySpan;
  const length = countGroups(call, name, list, 1, 4 * limits.points);
  if (count !== undefined && length !== perItem * count) {
    invalid(call, `${name} has ${length} items; expected ${perItem * count} for ${count} ${items}`);
  }
  return scope.stage(name, Type, list);
}

function readAttributes(names: ArrayLike<unknown>): Attribute[] {
  const attributes: Attribute[] = [];
  const count = countGroups(call, 'attributes', names, 1, limits.points);
  for (let index = 0; index < count; index++) {
    const name = readChoice(call, `attributes[${index}]`, names[index] ?? null, optionalAttributes);
    if (!attributes.includes(name)) attributes.push(name);
  }
  return attributes;
}
