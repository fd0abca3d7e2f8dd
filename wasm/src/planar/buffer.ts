import type { BufferOptions as NativeBufferOptions } from '#glue/raystroke-lines.js';
import { countGroups, isList, isObject, readBoolean, readChoice, readNumber } from '../runtime/checks.js';
import { type LinesFunctions, linesKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { type CallScope, inScope } from '../runtime/scope.js';
import { type Lines, stageLines } from '../stroke/input.js';
import { type OutlineOptions, outlineOptionNames, readOutline } from '../stroke/outline.js';
import { copyPolygons, type FlatPolygons, type Polygons, stagePolygons } from './polygons.js';

/** Defaults are GEOS's: round join, round cap, both sides, all inputs dissolved into one result. */
export interface BufferOptions extends OutlineOptions {
  /** For lines. Left is to the left of travel when y points up. One side has no caps. */
  side?: 'both' | 'left' | 'right';
  /** False buffers each line or polygon by itself, and the result's `ranges` says what became of it. */
  dissolve?: boolean;
}

/** @internal */
export const bufferOptionNames = [...outlineOptionNames, 'side', 'dissolve'] as const;
const sides = ['both', 'left', 'right'] as const;

/** @internal */
export function readBufferOptions(
  scope: CallScope<LinesFunctions>,
  options: BufferOptions,
): NativeBufferOptions {
  const { call, kernel } = scope;
  return {
    side: kernel.functions.BufferSide[readChoice(call, 'side', options.side, sides)],
    dissolve: readBoolean(call, 'dissolve', options.dissolve) ?? true,
    outline: readOutline(scope, options),
  };
}

function holdsPolygons(input: unknown): input is FlatPolygons {
  return isObject(input) && (input.ringOffsets !== undefined || input.polygonOffsets !== undefined);
}

function taperedBuffer(input: Lines, distances: ArrayLike<number>, options: BufferOptions): Polygons {
  const call = 'buffer';
  const kernel = linesKernel(call);
  countGroups(call, 'distances', distances, 1, limits.points);
  return inScope(kernel, call, (scope) => {
    const style = readBufferOptions(scope, options);
    const { lines, rename } = stageLines(scope, input, 'input');
    const staged = scope.stage('distances', Float64Array, distances);
    return copyPolygons(
      scope,
      scope.own(kernel.functions.taperedBuffer(lines, staged, style), rename),
      !style.dissolve,
    );
  });
}

/**
 * The region within `distance` of points, lines or polygons, as polygons that are valid by the OGC's rules.
 * A line of one point is a point. A negative distance shrinks polygons, and zero repairs them; lines then
 * have no buffer.
 */
export function buffer(input: Lines | FlatPolygons, distance: number, options?: BufferOptions): Polygons;
/** One distance for each point gives the outline of the stroke that has twice those widths. */
export function buffer(lines: Lines, distances: ArrayLike<number>, options?: BufferOptions): Polygons;
export function buffer(
  input: Lines | FlatPolygons,
  distance: number | ArrayLike<number>,
  options?: BufferOptions,
): Polygons {
  const call = 'buffer';
  const kernel = linesKernel(call);
  const given = readOptions(call, options, bufferOptionNames);
  if (isList(distance) && !holdsPolygons(input)) return taperedBuffer(input, distance, given);
  const reach = readNumber(call, 'distance', distance);
  return inScope(kernel, call, (scope) => {
    const style = readBufferOptions(scope, given);
    if (holdsPolygons(input)) {
      const { polygons, rename } = stagePolygons(scope, 'input', input);
      return copyPolygons(
        scope,
        scope.own(kernel.functions.bufferPolygons(polygons, reach, style), rename),
        !style.dissolve,
      );
    }
    const { lines, rename } = stageLines(scope, input, 'input');
    return copyPolygons(
      scope,
      scope.own(kernel.functions.bufferLines(lines, reach, style), rename),
      !style.dissolve,
    );
  });
}
