/** All that is needed to pack a layer's lines. It can be posted to a worker. */
export interface Job {
  firstLine: Uint32Array;
  offsets: Uint32Array;
  rings: Uint8Array;
  coords: Float64Array;
  travel: number;
  widths?: Float32Array;
  colors?: Uint32Array;
  heights?: Float32Array;
  skipped: Uint8Array;
  closed?: boolean;
  dashed: boolean;
  meters: boolean;
  /** Whether long segments must bend over a globe. */
  curved: boolean;
  /** The error that the current view allows, in worlds. */
  error: number;
}

/** The lines at one level of detail, as the shaders read them: four integers a point in each array. */
export interface Level {
  /** How far it strays from the data, in worlds; 0 where it has every point. */
  error: number;
  count: number;
  /** Whole steps of x and of y, their fractions in 16 bits each, and the word that `word` describes. */
  places: Int32Array;
  /** Colour, width, height, and whole steps of distance along the line. */
  looks?: Int32Array;
  /** Least x and y, then greatest, for each `chunkSize` segments. */
  boxes: Float64Array;
}

/** A step is 2^-24 of the world. With 16 more bits, a position is good to 1/500 of a pixel at zoom 22. */
export const stepsPerWorld = 2 ** 24;
export const chunkSize = 256;
/** Points in a row of the textures; the least width that WebGL2 promises. */
export const rowLength = 2048;

/** The fourth integer of a point: 16 bits of feature number, these flags, then a fraction of distance. */
export const word = {
  /** A segment runs from this point to the next. */
  segment: 1 << 16,
  /** That segment is the first of an open line. */
  opens: 1 << 17,
  /** It has a join at its far end, toward the point after next. */
  joins: 1 << 18,
  distanceShift: 19,
  distanceSteps: 1 << 12,
} as const;

/** The greatest length of a packed segment, in worlds. Over a globe, a chord sags by about its length squared. */
export function longestSegment({ curved, travel }: Pick<Job, 'curved' | 'travel'>, error: number): number {
  const wanted = curved ? Math.min(1 / 64, Math.max(1 / 2048, Math.sqrt(error))) : 1 / 64;
  const mostExtraPoints = 2e6;
  return Math.max(wanted, travel / 360 / mostExtraPoints);
}
