// The pool's calls that the options stand for. Longitude and latitude go through raystroke/geo.

import type { Feature, FeatureCollection, Geometry } from 'geojson';
import {
  fromRings,
  type OutlineOptions,
  type Polygons,
  type StrokeOptions,
  type Triangles,
  toRings,
} from 'raystroke';
import type { Pool } from 'raystroke/worker';
import { js, plural, raw } from '../../../kit.js';
import { duration } from '../../../shell/timing.js';
import { areaWords, lengthWords } from '../measures.js';
import { type Control, timedCall, warmUp } from '../runner.js';
import type { Paths } from '../tracing.js';
import type { LineState } from './inputs.js';
import {
  featuresOf,
  flatten,
  hasPolygons,
  isRing,
  type Layer,
  openPaths,
  pathsOf,
  projected,
} from './layer.js';
import type { Sheet } from './sheet.js';

/** What a call gave, on its sheet. */
export interface LineAnswer {
  sheet: Sheet;
  state: LineState;
  words: string;
  triangles?: Triangles;
  polygons?: Polygons;
  lines?: Paths;
  /** The result in the file's coordinates, where the call gave it so. */
  features?(): Feature[];
  /** The body of a Node test of the call. */
  check?(): string;
}

export interface Job {
  pool: Pool;
  control: Control;
  sheet: Sheet;
  state: LineState;
}

type Found = Omit<LineAnswer, 'sheet' | 'state'>;

const said = (words: string): Found => ({ words });
export const featureOf = (geometry: Geometry): Feature => ({ type: 'Feature', properties: {}, geometry });
const collection = (features: Feature[]): FeatureCollection => ({ type: 'FeatureCollection', features });
const subjectOf = ({ pointCount, length, geographic }: Layer) =>
  plural(pointCount, 'point') + (length > 0 ? ` along ${lengthWords(length, geographic)}` : '');

export const pointsOf = ({ coords, offsets }: Paths): number[][][] =>
  [...offsets.subarray(1)].map((end, line) =>
    Array.from({ length: end - offsets[line] }, (_, at) => [
      ...coords.subarray(2 * (offsets[line] + at), 2 * (offsets[line] + at) + 2),
    ]),
  );

function outlineOf(state: LineState, size: number, unit = 1): OutlineOptions {
  const { join, cap, miterLimit, closed, largestError } = state;
  return {
    join,
    cap,
    miterLimit,
    tolerance: (largestError || Math.abs(size) / 500) / unit || undefined,
    closed: closed === 'auto' ? undefined : closed === 'all',
  };
}

/** For each point, how far through its line it is, from 0 to 1. */
function progressOf({ offsets }: Paths): Float64Array {
  const shares = new Float64Array(offsets[offsets.length - 1]).fill(1);
  for (let line = 0; line + 1 < offsets.length; line++) {
    const last = offsets[line + 1] - offsets[line] - 1;
    for (let at = 0; at < last; at++) shares[offsets[line] + at] = at / last;
  }
  return shares;
}

function strokeOptions(sheet: Sheet, state: LineState): StrokeOptions {
  const { lineWidth, dashLength, gapLength, taper } = state;
  const [lines] = sheet.outlines;
  const options: StrokeOptions = {
    ...outlineOf(state, 5 * lineWidth, sheet.unit),
    width: lineWidth / sheet.unit,
    overlap: state.overlap,
    precision: state.float64 ? 'float64' : 'float32',
  };
  if (dashLength > 0) {
    options.dash = [dashLength / sheet.unit, gapLength / sheet.unit];
    options.dashOffset = (state.dashPhase / 100) * (options.dash[0] + options.dash[1]);
  }
  // Mercator keeps angles, so a width for each point is true on the ground.
  if (taper || !sheet.isUniform) {
    options.width = progressOf(lines).map(
      (share, at) => (lineWidth * (taper ? 0.2 + 0.8 * share : 1)) / sheet.unitAt(lines.coords[2 * at + 1]),
    );
  }
  if (state.colors) {
    const shares = progressOf(lines);
    const [first, change] = [
      [40, 115, 200, 255],
      [200, 0, -170, 0],
    ];
    options.colors = new Uint8Array(4 * shares.length).map(
      (_, at) => first[at & 3] + change[at & 3] * shares[at >> 2],
    );
  }
  return options;
}

async function triangleJob({ pool, control, sheet, state }: Job): Promise<Found> {
  const [layer] = sheet.layers;
  const stroking = state.job === 'stroke';
  if (!stroking && !hasPolygons(layer)) return said('This data has no polygons to triangulate.');
  const parameters = stroking
    ? ([sheet.outlines[0], strokeOptions(sheet, state)] as const)
    : ([sheet.lay(layer.polygons), { precision: state.float64 ? 'float64' : 'float32' }] as const);
  const call = await timedCall<Triangles>(() =>
    Reflect.apply(pool[stroking ? 'stroke' : 'triangulate'], pool, [...parameters, control]),
  );
  const { length } = call.value.indices;
  const result = length > 0 ? plural(length / 3, 'triangle') : '**an empty result**';
  const caveat =
    stroking && state.dashLength > 0 && !sheet.isUniform
      ? ' Dashes have their true length at the middle latitude.'
      : '';
  return {
    triangles: call.value,
    words: `${subjectOf(layer)} gave ${result} in ${duration(call)}.${caveat}`,
    check: () => js`assert.equal(${raw(state.job)}(...${parameters}).indices.length, ${length});`,
  };
}

/** Shells wind one way and holes the other, so their signed areas add up. */
function planarArea({ coords, ringOffsets }: Polygons): number {
  let twice = 0;
  for (let ring = 0; ring + 1 < ringOffsets.length; ring++) {
    const [x, y] = coords.subarray(2 * ringOffsets[ring]);
    for (let at = 2 * ringOffsets[ring]; at + 3 < 2 * ringOffsets[ring + 1]; at += 2)
      twice += (coords[at] - x) * (coords[at + 3] - y) - (coords[at + 2] - x) * (coords[at + 1] - y);
  }
  return twice / 2;
}

const onSheet = (sheet: Sheet, features: Feature[]) =>
  flatten(projected(pathsOf(collection(features)), sheet.unproject([0, 0])[0]));

/** Measures and triangulates a call's polygons, which are features on the globe and flat in the plane. */
async function region(
  { pool, control, sheet }: Job,
  subject: string,
  call: { value: Feature[] | Polygons; milliseconds: number },
) {
  const { value } = call;
  const onGlobe = Array.isArray(value);
  const area = onGlobe ? await pool.geoArea(collection(value), {}, control) : planarArea(value);
  const polygons = sheet.lay(onGlobe ? onSheet(sheet, value).polygons : value);
  const count = polygons.polygonOffsets.length - 1;
  const result =
    count > 0 ? `${plural(count, 'polygon')} of **${areaWords(area, onGlobe)}**` : '**an empty result**';
  return {
    polygons,
    triangles: await pool.triangulate(polygons, {}, control),
    features: () => (onGlobe ? value : [featureOf({ type: 'MultiPolygon', coordinates: toRings(value) })]),
    words: `${subject} gave ${result} in ${duration(call)}.`,
  };
}

/** The features, with the rings of their polygons as lines. */
const outlinesOf = ({ features }: FeatureCollection) =>
  collection(
    features.map((feature) => {
      const rings = pathsOf(feature).filter(isRing);
      const coordinates = rings.map(({ positions }) => positions);
      return rings.length > 0 ? { ...feature, geometry: { type: 'MultiLineString', coordinates } } : feature;
    }),
  );

async function bufferShapes(job: Job): Promise<Found> {
  const { pool, control, sheet, state } = job;
  const { radius, side, dissolve, areas } = state;
  const [layer] = sheet.layers;
  const options = { ...outlineOf(state, radius), side, dissolve };
  if (layer.geographic) {
    const shapes = () => (areas ? featuresOf(layer) : outlinesOf(featuresOf(layer)));
    // Text is the faster to hand over, but only objects can be shared out among the workers.
    const input = areas && dissolve ? layer.text : shapes();
    const rest = [radius, { ...options, units: 'meters' }] as const;
    const call = await timedCall(
      async () => (await pool.geoBuffer(input, ...rest, control)).features as Feature[],
    );
    const check = () =>
      js`assert.equal(geo.buffer(${shapes()}, ...${rest}).features.length, ${call.value.length});`;
    return { ...(await region(job, subjectOf(layer), call)), check };
  }
  const inputs = areas && hasPolygons(layer) ? [layer.polygons, openPaths(layer)] : [layer.lines];
  const parts: Polygons[] = [];
  const call = await timedCall(async () => {
    for (const input of inputs) parts.push(await pool.buffer(input, radius, options, control));
    if (!parts[1]?.coords.length) return parts[0];
    return dissolve ? pool.union(parts[0], parts[1], control) : fromRings(parts.flatMap(toRings));
  });
  const check = () =>
    js`assert.equal(buffer(...${[inputs[0], radius, options]}).coords.length, ${parts[0].coords.length});`;
  return { ...(await region(job, subjectOf(layer), call)), check };
}

async function bufferJob(job: Job): Promise<Found> {
  const found = await bufferShapes(job);
  const count = (found.polygons?.polygonOffsets.length ?? 1) - 1;
  if (count === 0 && job.state.radius <= 0)
    found.words += ' Lines and points need a distance above 0, and polygons room to shrink.';
  if (count > 1 && !job.state.dissolve) found.words += ' Where they overlap, each counts.';
  return found;
}

async function offsetJob({ pool, control, sheet, state }: Job): Promise<Found> {
  const [layer] = sheet.layers;
  const report = (lines: Paths, call: { milliseconds: number }) => {
    const count = lines.offsets.length - 1;
    const result = count > 0 ? plural(count, 'line') : '**an empty result**';
    return { lines, words: `${subjectOf(layer)} gave ${result} in ${duration(call)}.` };
  };
  if (layer.geographic && state.join === 'round' && state.closed === 'auto') {
    const rest = [
      state.radius,
      { units: 'meters', tolerance: outlineOf(state, state.radius).tolerance },
    ] as const;
    const call = await timedCall(() => pool.geoOffset(layer.text, ...rest, control));
    const { features } = call.value as FeatureCollection;
    return {
      ...report(sheet.lay(onSheet(sheet, features).lines), call),
      features: () => features,
      check: () =>
        js`assert.equal(geo.offset(${featuresOf(layer)}, ...${rest}).features.length, ${features.length});`,
    };
  }
  if (!sheet.isUniform)
    return said(
      'This data spans too much of the globe for a flat offset. Choose round joins, and rings as given.',
    );
  const parameters = [
    sheet.outlines[0],
    state.radius / sheet.unit,
    outlineOf(state, state.radius, sheet.unit),
  ] as const;
  const call = await timedCall(() => pool.offset(...parameters, control));
  return {
    ...report(call.value, call),
    check: () => js`assert.equal(offset(...${parameters}).coords.length, ${call.value.coords.length});`,
  };
}

const geoOverlays = {
  union: ['geoUnion', 'union'],
  intersection: ['geoIntersect', 'intersect'],
  difference: ['geoDifference', 'difference'],
} as const;

async function overlayJob(job: Job, name: keyof typeof geoOverlays): Promise<Found> {
  const { pool, control, sheet, state } = job;
  if (sheet.layers.length < 2 || !sheet.layers.every(hasPolygons))
    return said('Open two files of polygons, together or one after the other, to overlay them.');
  const [a, b] = state.swap && name === 'difference' ? sheet.layers.toReversed() : sheet.layers;
  if (a.geographic !== b.geographic)
    return said(
      'One file is in longitude and latitude and the other in plain x and y, so they cannot be overlaid.',
    );
  const subject = `The ${name}`;
  // These two calls take no options.
  const options = (takesNone: string) => (name === takesNone ? [] : [{}]);
  if (a.geographic) {
    const [pooled, direct] = geoOverlays[name];
    const operands = `{"type":"FeatureCollection","features":[${a.operand},${b.operand}]}`;
    const call = await timedCall<Feature | null>(() =>
      Reflect.apply(pool[pooled], pool, [operands, ...options('difference'), control]),
    );
    return {
      ...(await region(job, subject, { ...call, value: call.value ? [call.value] : [] })),
      check: () => js`assert.deepEqual(geo.${raw(direct)}(${JSON.parse(operands)}), ${call.value});`,
    };
  }
  const call = await timedCall<Polygons>(() =>
    Reflect.apply(pool[name], pool, [a.polygons, b.polygons, ...options('union'), control]),
  );
  return {
    ...(await region(job, subject, call)),
    check: () => js`assert.deepEqual(${raw(name)}(${a.polygons}, ${b.polygons}), ${call.value});`,
  };
}

export async function perform(job: Job): Promise<LineAnswer> {
  const { sheet, state } = job;
  await warmUp(job.pool, job.control);
  const name = state.job;
  const found =
    name === 'stroke' || name === 'triangulate'
      ? triangleJob(job)
      : name === 'buffer'
        ? bufferJob(job)
        : name === 'offset'
          ? offsetJob(job)
          : overlayJob(job, name);
  return { ...(await found), sheet, state };
}
