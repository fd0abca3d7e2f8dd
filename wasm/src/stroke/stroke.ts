import { Crossing, scratchOf, type TypedConstructor } from '../runtime/boundary.js';
import { countGroups, isList, readChoice, readNumber, readObject } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { activeKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { type Lines, stageLines } from './input.js';
import { type OutlineOptions, readPrecision, stageOutline } from './outline.js';
import { type AnyTriangles, type Attribute, TriangleCollector, type Triangles } from './results.js';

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
const overlaps = ['allow', 'once-per-line', 'once'] as const;
const optionalAttributes = ['distances', 'normals'] as const;

/** Turns thick lines into triangles. Points with a third coordinate give `z` too. */
export function stroke(
  lines: Lines,
  options: StrokeOptions & { precision: 'float64' },
): Triangles<Float64Array>;
export function stroke(lines: Lines, options: StrokeOptions): Triangles;
export function stroke(lines: Lines, options: StrokeOptions): AnyTriangles {
  const kernel = activeKernel(call);
  const { width, dash, colors, out } = readObject(call, 'options', options);
  const precision = readPrecision(call, options.precision);
  const attributes = readAttributes(options.attributes ?? []);
  if (out !== undefined && out !== null) readObject(call, 'out', out);

  return Crossing.run(kernel, call, (crossing) => {
    const { address, pointCount, stride, rename } = stageLines(crossing, lines);
    const outline = stageOutline(crossing, options, 'miter', 'butt');
    /** The address and length of a list that may be left out. */
    const stageList = (
      name: string,
      Type: TypedConstructor<Float64Array | Uint8Array>,
      list: unknown,
      perPoint?: number,
    ) => {
      if (list === undefined || list === null) return [0, 0];
      const length = countGroups(call, name, list, 1, 4 * limits.points);
      if (perPoint && length !== perPoint * pointCount) {
        invalid(
          call,
          `${name} has ${length} items; expected ${perPoint * pointCount} for ${pointCount} points`,
        );
      }
      return [crossing.stage(name, Type, list as ArrayLike<unknown>), length];
    };
    const tapered = isList(width);
    const style = [
      tapered ? 0 : readNumber(call, 'width', width),
      ...stageList('width', Float64Array, tapered ? width : undefined, 1),
      ...stageList('dash', Float64Array, dash),
      readNumber(call, 'dashOffset', options.dashOffset, 0),
      readChoice(call, 'overlap', options.overlap, overlaps),
      ...stageList('colors', Uint8Array, colors, 4),
      Number(attributes.includes('distances')),
      Number(attributes.includes('normals')),
      precision,
    ];
    if (stride === 3) attributes.push('z');
    if (colors) attributes.push('colors');
    const collector = new TriangleCollector(crossing, precision, attributes, out);
    // Storage that is there already can take the triangles in parts, while they are still in cache.
    const callbacks = kernel.functions as { takePart?: () => boolean };
    callbacks.takePart = () => {
      try {
        collector.takePart();
        return true;
      } catch {
        return false;
      }
    };
    try {
      scratchOf(kernel).set(style);
      crossing.check(kernel.functions.stroke(address, outline, out ? 1 : 0), rename);
    } finally {
      callbacks.takePart = undefined;
    }
    return collector.finish();
  });
}

function readAttributes(names: ArrayLike<unknown>): Attribute[] {
  const attributes = new Set<Attribute>();
  const count = countGroups(call, 'attributes', names, 1, limits.points);
  for (let index = 0; index < count; index++) {
    attributes.add(
      optionalAttributes[readChoice(call, `attributes[${index}]`, names[index] ?? null, optionalAttributes)],
    );
  }
  return [...attributes];
}
