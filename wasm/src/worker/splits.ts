// The calls whose items are independent, and how their parts' results join up.
// Input that is not plainly well formed is not split, and so gets the direct call's error.

import { collectedFeatures } from '../geojson/walk.js';
import type { Hits, Polygons } from '../index.js';
import { isObject } from '../runtime/checks.js';
import type { Split } from './run.js';

type Typed = Float64Array | Int32Array | Uint8Array;

function isFloats(value: unknown): value is Float32Array | Float64Array | number[] {
  return value instanceof Float64Array || value instanceof Float32Array || Array.isArray(value);
}

function concatenate<T extends Typed>(parts: T[]): T {
  const Type = parts[0].constructor as new (length: number) => T;
  const all = new Type(parts.reduce((sum, part) => sum + part.length, 0));
  let start = 0;
  for (const part of parts) {
    all.set(part, start);
    start += part.length;
  }
  return all;
}

/** Joins lists of offsets that each start at 0, so that each goes on from the end of the one before. */
function chain(parts: Uint32Array[]): Uint32Array {
  const all = new Uint32Array(parts.reduce((sum, part) => sum + part.length - 1, 1));
  let last = 0;
  for (const part of parts) {
    const base = all[last];
    for (let index = 1; index < part.length; index++) all[++last] = base + part[index];
  }
  return all;
}

/** Rays or sweeps of `width` numbers each; `around` puts a part among the call's other parameters. */
export function splitBatch(
  batch: unknown,
  width: number,
  around: (part: unknown) => unknown[],
): Split | undefined {
  if (!isFloats(batch) || batch.length % width !== 0) return undefined;
  return {
    total: batch.length / width,
    least: 4096,
    part(start, end) {
      const moved = batch.slice(start * width, end * width);
      return { parameters: around(moved), moved };
    },
    merge(results: (Hits | Uint8Array)[]) {
      if (results[0] instanceof Uint8Array) return concatenate(results as Uint8Array[]);
      const hits = results as Hits[];
      const names = Object.keys(hits[0]) as (keyof Hits)[];
      return Object.fromEntries(
        names.map((name) => [name, concatenate(hits.map((part) => part[name] as Float64Array))]),
      );
    },
  };
}

function slicerOf(lines: unknown): { total: number; slice(start: number, end: number): unknown } | undefined {
  if (Array.isArray(lines)) {
    // Every item must be a line, or a part could be mistaken for the points of one line.
    const several = lines.every((line) => Array.isArray(line) && (line.length === 0 || isObject(line[0])));
    return several ? { total: lines.length, slice: (start, end) => lines.slice(start, end) } : undefined;
  }
  if (!isObject(lines)) return undefined;
  const { coords, offsets, stride = 2 } = lines;
  if (!isFloats(coords) || !(offsets instanceof Uint32Array) || typeof stride !== 'number') return undefined;
  return {
    total: offsets.length - 1,
    slice: (start, end) => ({
      coords: coords.slice(offsets[start] * stride, offsets[end] * stride),
      offsets: offsets.slice(start, end + 1).map((offset) => offset - offsets[start]),
      stride,
    }),
  };
}

export function splitBuffer(input: unknown, distance: unknown, options: unknown): Split | undefined {
  const lines = isObject(options) && options.dissolve === false && slicerOf(input);
  if (!lines) return undefined;
  return {
    total: lines.total,
    least: 64,
    part(start, end) {
      const moved = lines.slice(start, end);
      return { parameters: [moved, distance, options], moved };
    },
    merge: (results: Required<Polygons>[]): Polygons => ({
      coords: concatenate(results.map(({ coords }) => coords)),
      ringOffsets: chain(results.map(({ ringOffsets }) => ringOffsets)),
      polygonOffsets: chain(results.map(({ polygonOffsets }) => polygonOffsets)),
      ranges: chain(results.map(({ ranges }) => ranges)),
    }),
  };
}

export function splitFeatures(geojson: unknown, radius: unknown, options: unknown): Split | undefined {
  const features = collectedFeatures(geojson);
  if (!features || (isObject(options) && options.dissolve)) return undefined;
  const type = 'FeatureCollection';
  return {
    total: features.length,
    least: 64,
    part: (start, end) => ({ parameters: [{ type, features: features.slice(start, end) }, radius, options] }),
    merge: (results: { features: unknown[] }[]) => ({
      type,
      features: results.flatMap((result) => result.features),
    }),
  };
}
