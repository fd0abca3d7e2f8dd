// Each operand is the union of its polygons, which may overlap or cross themselves. Results are valid by the OGC's
// rules, and an input vertex that is in one has the same bits that it went in with.

import { readBoolean, readChoice } from '../runtime/checks.js';
import { type LinesFunctions, linesKernel } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import { type CallScope, inScope } from '../runtime/scope.js';
import { type Lines, stageLines } from '../stroke/input.js';
import { copyPolylines, type Polylines } from '../stroke/results.js';
import { copyPolygons, type FlatPolygons, type Polygons, stagePolygons } from './polygons.js';

export interface OverlayOptions {
  /** With false, each polygon of `a` meets the whole of `b` by itself, and `ranges` says what became of it. */
  dissolve?: boolean;
}

export interface ClipOptions {
  /** Default 'inside', which takes in the boundary. */
  keep?: 'inside' | 'outside';
}

const noPolygons: FlatPolygons = {
  coords: [],
  ringOffsets: Uint32Array.of(0),
  polygonOffsets: Uint32Array.of(0),
};

function overlay(
  call: keyof LinesFunctions['Operation'],
  a: FlatPolygons,
  b: FlatPolygons,
  options?: OverlayOptions,
): Polygons {
  const kernel = linesKernel(call);
  const { functions } = kernel;
  const dissolve = readBoolean(call, 'dissolve', readOptions(call, options, ['dissolve']).dissolve) ?? true;
  return inScope(kernel, call, (scope) => {
    const first = stagePolygons(scope, 'a', a).polygons;
    const second = stagePolygons(scope, 'b', b).polygons;
    return copyPolygons(
      scope,
      scope.own(functions.overlay(first, second, functions.Operation[call], dissolve)),
      !dissolve,
    );
  });
}

/** What is in `a` or in `b`. With `a` alone, it merges and repairs its polygons. */
export function union(a: FlatPolygons, b: FlatPolygons = noPolygons): Polygons {
  return overlay('union', a, b);
}

/** What is in both `a` and `b`. */
export function intersection(a: FlatPolygons, b: FlatPolygons, options?: OverlayOptions): Polygons {
  return overlay('intersection', a, b, options);
}

/** What is in `a` and not in `b`. */
export function difference(a: FlatPolygons, b: FlatPolygons, options?: OverlayOptions): Polygons {
  return overlay('difference', a, b, options);
}

/** What is in just one of `a` and `b`. */
export function xor(a: FlatPolygons, b: FlatPolygons): Polygons {
  return overlay('xor', a, b);
}

/** @internal */
export function readKeep({ call, kernel }: CallScope<LinesFunctions>, options: ClipOptions | undefined) {
  return kernel.functions.Keep[
    readChoice(call, 'keep', readOptions(call, options, ['keep']).keep, ['inside', 'outside'])
  ];
}

/** The stretches of each line inside `mask` or outside it, in order and with their z. A line of one point is a point. */
export function clip(lines: Lines, mask: FlatPolygons, options?: ClipOptions): Polylines {
  const kernel = linesKernel('clip');
  return inScope(kernel, 'clip', (scope) => {
    const keep = readKeep(scope, options);
    const staged = stageLines(scope, lines);
    const { polygons } = stagePolygons(scope, 'mask', mask);
    return copyPolylines(
      scope,
      scope.own(kernel.functions.clip(staged.lines, polygons, keep), staged.rename),
    );
  });
}
