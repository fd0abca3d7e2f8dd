// Line workloads shared by tests and benchmarks.

import { VectorTile } from '@mapbox/vector-tile';
import { PbfReader } from 'pbf';
import { listAssets, readAsset } from './assets.js';
import { seeded } from './random.js';

/** The arcs of Natural Earth's countries at '110m', '50m' or '10m', as lists of [longitude, latitude]. */
export async function borderArcs(scale) {
  const bytes = await readAsset(`node_modules/world-atlas/countries-${scale}.json`);
  const { arcs, transform } = JSON.parse(new TextDecoder().decode(bytes));
  return arcs.map((arc) => {
    const sum = [0, 0];
    return arc.map((step) =>
      step.map((delta, axis) => {
        sum[axis] += delta;
        return sum[axis] * transform.scale[axis] + transform.translate[axis];
      }),
    );
  });
}

/** The same arcs on an equirectangular map 8192 px wide. */
export async function borders(scale) {
  const pixelsPerDegree = 8192 / 360;
  const project = ([longitude, latitude]) => [
    (longitude + 180) * pixelsPerDegree,
    (90 - latitude) * pixelsPerDegree,
  ];
  return (await borderArcs(scale)).map((arc) => arc.map(project));
}

/** A walk with steps of 5 that turns by up to 0.6 radians at each. */
export function track(count, seed = 1) {
  const random = seeded(seed);
  let [x, y, heading] = [0, 0, 0];
  return Array.from({ length: count }, () => {
    heading += random(-0.6, 0.6);
    x += 5 * Math.cos(heading);
    y += 5 * Math.sin(heading);
    return [x, y];
  });
}

/** One layer of a place's OpenStreetMap vector tiles, as GeoJSON features. */
export async function tileFeatures(place, layerName) {
  const folder = `node_modules/@mapbox/mvt-fixtures/real-world/${place}`;
  const features = [];
  for (const file of await listAssets(folder)) {
    const [z, x, y] = file.match(/\d+/g).map(Number);
    const layer = new VectorTile(new PbfReader(await readAsset(`${folder}/${file}`))).layers[layerName];
    for (let index = 0; index < (layer?.length ?? 0); index++)
      features.push(layer.feature(index).toGeoJSON(x, y, z));
  }
  return features;
}

export async function roads(place = 'chicago') {
  const features = await tileFeatures(place, 'road');
  return {
    type: 'FeatureCollection',
    features: features.filter(({ geometry }) => /LineString/.test(geometry.type)),
  };
}

/** Lists of [x, y] in the flat layout. */
export function flatten(lines) {
  const offsets = new Uint32Array(lines.length + 1);
  for (const [index, line] of lines.entries()) offsets[index + 1] = offsets[index] + line.length;
  return { coords: new Float64Array(lines.flat(2)), offsets };
}
