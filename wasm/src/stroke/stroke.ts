import type { Triangles as NativeTriangles } from '#glue/raystroke.js';
import { countGroups, isList, readChoice, readNumber, readObject } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { linesKernel } from '../runtime/kernel.js';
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
import { type Attribute, TriangleCollector } from './collector.js';
import { type Lines, stageLines } from './input.js';
import { type OutlineOptions, outlineOptionNames, readOutline, readPrecision } from './outline.js';
import type { AnyTriangles, Triangles } from './results.js';

/** The covered region is SVG 2's stroke shape, and the defaults are SVG's: miter joins and butt caps. */
export interface StrokeOptions extends OutlineOptions {
  /**
   * The full width: one number, or one per input point. A segment of changing width covers the hull of its end
   * discs when joins and caps are both round; otherwise the trapezoid of its end widths.
   */
  width: number | ArrayLike<number>;
  /** Lengths drawn and skipped in turn, as in SVG. Every dash gets caps. */
  dash?: number[];
  /** How far into the pattern each line starts. */
  dashOffset?: number;
  /** 'allow' (default) is the fastest. 'once-per-line': no two triangles of a line overlap. 'once': no two at all. */
  overlap?: 'allow' | 'once-per-line' | 'once';
  /** RGBA per input point, interpolated by distance along the line. */
  colors?: Uint8Array;
  /** Further arrays to fill. 'normals' needs `overlap: 'allow'`. */
  attributes?: ('distances' | 'normals')[];
  /** 'float32' (default) rounds by up to 1e-7 of the stroke's extent, on top of `tolerance`. */
  precision?: 'float32' | 'float64';
  /** An earlier result whose storage may be reused; that result is then no longer valid. */
  out?: Triangles<Float32Array | Float64Array>;
}

const call = 'stroke';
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
] as const;
const overlaps = ['allow', 'once-per-line', 'once'] as const;
const optionalAttributes = ['distances', 'normals'] as const;

/** Turns thick lines into triangles. Points with a third coordinate give `z` too. */
export function stroke(
  lines: Lines,
  options: StrokeOptions & { precision: 'float64' },
): Triangles<Float64Array>;
export function stroke(lines: Lines, options: StrokeOptions): Triangles;
export function stroke(lines: Lines, options: StrokeOptions): AnyTriangles {
  const kernel = linesKernel(call);
  const { functions } = kernel;
  const { width, dash, colors, out } = readOptions(call, readObject(call, 'options', options), optionNames);
  const precision = readPrecision(call, options.precision);
  const attributes = readAttributes(options.attributes ?? []);
  if (out !== undefined && out !== null) readObject(call, 'out', out);

  return inScope(kernel, call, (scope) => {
    const staged = stageLines(scope, lines);
    const { pointCount } = staged;
    const { join, cap, miterLimit, closed, tolerance } = readOutline(scope, options, 'miter', 'butt');
    const tapered = isList(width);
    const overlap = readChoice(call, 'overlap', options.overlap, overlaps);
    const style = {
      join,
      cap,
      miterLimit,
      closed,
      tolerance,
      width: tapered ? 0 : readNumber(call, 'width', width),
      widths: tapered ? stageList(scope, 'width', Float64Array, width, pointCount) : emptySpan,
      dash: stageList(scope, 'dash', Float64Array, dash),
      dashOffset: readNumber(call, 'dashOffset', options.dashOffset, 0),
      overlap: functions.Overlap[overlap === 'once-per-line' ? 'oncePerLine' : overlap],
      colors: stageList(scope, 'colors', Uint8Array, colors, pointCount, 4),
      distances: attributes.includes('distances'),
      normals: attributes.includes('normals'),
      precision: functions.Precision[precision],
    };
    if (staged.lines.stride === 3) attributes.push('z');
    if (colors) attributes.push('colors');

    const collector = new TriangleCollector(scope, precision, attributes, out);
    // Storage that is there already can take the triangles in parts, while they are still in cache.
    const takePart = (part: NativeTriangles) => {
      try {
        collector.takePart(part);
        return true;
      } catch {
        return false;
      }
    };
    const lastPart = functions.stroke(staged.lines, style, out ? takePart : undefined);
    return collector.finish(scope.own(lastPart, staged.rename));
  });
}

/** Stages a list that may be left out. With `pointCount`, it must have `perPoint` items for each point. */
function stageList(
  scope: CallScope,
  name: string,
  Type: TypedConstructor<Typed>,
  list: ArrayLike<unknown> | null | undefined,
  pointCount?: number,
  perPoint = 1,
): Span {
  if (list === undefined || list === null) return emptySpan;
  const length = countGroups(call, name, list, 1, 4 * limits.points);
  if (pointCount !== undefined && length !== perPoint * pointCount) {
    invalid(call, `${name} has ${length} items; expected ${perPoint * pointCount} for ${pointCount} points`);
  }
  return scope.stage(name, Type, list);
}

function readAttributes(names: ArrayLike<unknown>): Attribute[] {
  const attributes = new Set<Attribute>();
  const count = countGroups(call, 'attributes', names, 1, limits.points);
  for (let index = 0; index < count; index++) {
    attributes.add(readChoice(call, `attributes[${index}]`, names[index] ?? null, optionalAttributes));
  }
  return [...attributes];
}
