// Buffers and offsets. Longitude and latitude go through raystroke/geo.

import type { Feature, FeatureCollection } from 'geojson';
import { fromRings, type Polygons, toRings } from 'raystroke';
import { js, plural } from '../../../kit.js';
import { duration } from '../../../shell/timing.js';
import { timedCall } from '../runner.js';
import type { Paths } from '../tracing.js';
import { collection, type Found, type Job, onSheet, outlineOf, region, said, subjectOf } from './answer.js';
import { featuresOf, hasPolygons, isRing, openPaths, pathsOf } from './layer.js';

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

export async function bufferJob(job: Job): Promise<Found> {
  const found = await bufferShapes(job);
  const count = (found.polygons?.polygonOffsets.length ?? 1) - 1;
  if (count === 0 && job.state.radius <= 0)
    found.words += ' Lines and points need a distance above 0, and polygons room to shrink.';
  if (count > 1 && !job.state.dissolve) found.words += ' Where they overlap, each counts.';
  return found;
}

export async function offsetJob({ pool, control, sheet, state }: Job): Promise<Found> {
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
