import type { FeatureCollection } from 'geojson';

/** Which columns of a table are taken, counted from 0. */
export interface Columns {
  x: number;
  y: number;
  z?: number;
  /** The columns that together name a row's line; none for one line through all rows. */
  lines: number[] | 'points';
  geographic: boolean;
}

/** What a reader needs to choose a table's columns. */
export interface Table {
  headings: string[];
  firstRow: string[];
  columns?: Columns;
}

export interface Shapes {
  kind: 'shapes';
  geojson: FeatureCollection;
  /** Whether the coordinates are longitude and latitude. */
  geographic: boolean;
}

export interface Surface {
  kind: 'surface';
  positions: Float64Array;
  indices: Uint32Array;
}

/** Where a grid lies, in its file's own coordinates. */
export interface Site {
  /** The north-west sample. */
  origin: [number, number];
  /** To the next column and to the next row; the second is negative. */
  step: [number, number];
  /** 'degrees', or a projection that proj4 knows. Missing where the place on the globe is not known. */
  system?: string;
}

/** Rows run from north to south, heights are in metres, and voids are NaN. */
export interface Heights {
  kind: 'heights';
  heights: Float32Array;
  columns: number;
  rows: number;
  /** Metres between columns and between rows, in the middle of the grid. */
  spacing: [number, number];
  site: Site;
}

export interface Provenance {
  format: string;
  /** What was assumed or left out, for the reader. */
  notes: string[];
  table?: Table;
}

/** What a file held. */
export type Content = (Shapes | Surface | Heights) & Provenance;

export const largestFileBytes = 200 * 2 ** 20;
export const mostSamples = 40_000_000;

/** A message for the person who gave the file. With a `table`, other columns may mend it. */
export class Refusal extends Error {
  table?: Table;
}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}
