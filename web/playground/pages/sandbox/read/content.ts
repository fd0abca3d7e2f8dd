import type { FeatureCollection } from 'geojson';

export interface Shapes {
  kind: 'shapes';
  geojson: FeatureCollection;
  /** Whether the coordinates are longitude and latitude. */
  geographic: boolean;
}

export interface Surface {
  kind: 'surface';
  positions: Float32Array;
  indices: Uint32Array;
}

/** Rows run from north to south, and voids are NaN. */
export interface Heights {
  kind: 'heights';
  heights: Float32Array;
  columns: number;
  rows: number;
  /** Metres between columns and between rows. */
  spacing: [number, number];
}

export interface Provenance {
  format: string;
  /** What was assumed or left out, for the reader. */
  notes: string[];
}

/** What a file held. */
export type Content = (Shapes | Surface | Heights) & Provenance;

export const largestFileBytes = 200 * 2 ** 20;
export const mostSamples = 40_000_000;

/** Stops reading with a message for the person who gave the file. */
export function refuse(reason: string): never {
  throw new Error(reason);
}
