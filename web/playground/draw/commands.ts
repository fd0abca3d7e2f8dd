// What a scene asks the painter for.

import type { Triangles } from 'raystroke';
import type { DrawOptions } from 'raystroke/webgl';
import type { Heights } from '../samples/catalog.js';

/** Premultiplied. */
export type Rgba = [number, number, number, number];

export type KernelTriangles = Triangles<Float32Array | Float64Array>;

export interface MeshData {
  /** x, y, z per vertex. */
  positions: ArrayLike<number>;
  indices?: ArrayLike<number>;
  /** RGBA bytes per vertex. */
  colors?: Uint8Array;
}

export interface HeightGrid extends Omit<Heights, 'heights' | 'spacing'> {
  heights: ArrayLike<number>;
  spacing: number | readonly [number, number];
  origin?: readonly [number, number];
}

export interface Pixels {
  width: number;
  height: number;
  /** RGBA bytes, from the top row down. */
  data: Uint8Array | Uint8ClampedArray;
}

/** Sixteen numbers for each segment; see lines.ts. */
export interface LinesCommand {
  kind: 'lines';
  data: number[];
}

/** Triangles, as x, y, z and a colour for each corner. */
export interface FillCommand {
  kind: 'fill';
  data: number[];
  opaque: boolean;
}

export interface MeshCommand {
  kind: 'mesh';
  mesh: MeshData;
  color: Rgba;
  wires?: Rgba;
}

export interface StrokeCommand {
  kind: 'stroke';
  triangles: KernelTriangles;
  options: Omit<DrawOptions, 'matrix'>;
}

export interface TerrainCommand {
  kind: 'terrain';
  grid: HeightGrid;
  wires?: Rgba;
  cover?: { triangles: KernelTriangles; color: Rgba };
  mask?: { values: Uint8Array; color: Rgba };
}

export interface ImageCommand {
  kind: 'image';
  pixels: Pixels;
  bounds: readonly number[];
}

export type Command =
  LinesCommand | FillCommand | MeshCommand | StrokeCommand | TerrainCommand | ImageCommand;
