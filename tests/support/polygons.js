// Measures of polygons and triangles, and polygon workloads, shared by tests and benchmarks.

import { feature } from 'topojson-client';
import { readAsset } from './assets.js';
import { roads, tileFeatures } from './lines.js';
import { seeded } from './random.js';

/** Signed, for a ring of x, y that need not be closed. */
export function ringArea(ring) {
  let sum = 0;
  for (let at = 2; at + 2 < ring.length; at += 2) {
    sum +=
      (ring[at] - ring[0]) * (ring[at + 3] - ring[1]) - (ring[at + 1] - ring[1]) * (ring[at + 2] - ring[0]);
  }
  return sum / 2;
}

export function ringLength(ring) {
  let sum = 0;
  for (let at = 0; at + 2 < ring.length; at += 2)
    sum += Math.hypot(ring[at + 2] - ring[at], ring[at + 3] - ring[at + 1]);
  return sum;
}

/** The rings of polygons `first` up to `last`, each as x, y. */
export function ringsOf(
  { coords, ringOffsets, polygonOffsets },
  first = 0,
  last = polygonOffsets.length - 1,
) {
  return Array.from({ length: polygonOffsets[last] - polygonOffsets[first] }, (_, index) => {
    const ring = polygonOffsets[first] + index;
    return coords.subarray(2 * ringOffsets[ring], 2 * ringOffsets[ring + 1]);
  });
}

export const sumOf = (items, measure) => items.reduce((sum, item) => sum + measure(item), 0);

export const polygonArea = (polygons, first, last) => sumOf(ringsOf(polygons, first, last), ringArea);

/** Counts a clockwise triangle as positive too, so that it cannot hide an overlap. */
export function triangleArea({ positions, indices }, first = 0, last = indices.length) {
  let sum = 0;
  for (let at = first; at < last; at += 3) {
    const [a, b, c] = [2 * indices[at], 2 * indices[at + 1], 2 * indices[at + 2]];
    sum += Math.abs(
      (positions[b] - positions[a]) * (positions[c + 1] - positions[a + 1]) -
        (positions[b + 1] - positions[a + 1]) * (positions[c] - positions[a]),
    );
  }
  return sum / 2;
}

/** Points spread evenly over a disc, as a GPS fix that stands still gives. */
export function scribble(count, radius, seed = 1) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => {
    const [reach, angle] = [radius * Math.sqrt(random()), random(0, 2 * Math.PI)];
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
}

function toMercator([longitude, latitude]) {
  return [longitude * (Math.PI / 180), Math.asinh(Math.tan(latitude * (Math.PI / 180)))].map(
    (value) => value * 6378137,
  );
}

/** Chicago's roads as lines in Web Mercator metres. */
export async function mercatorRoads() {
  const { features } = await roads();
  return features
    .flatMap(({ geometry }) =>
      geometry.type === 'LineString' ? [geometry.coordinates] : geometry.coordinates,
    )
    .map((line) => line.map(toMercator));
}

/** San Francisco's buildings as the coordinates of a MultiPolygon in Web Mercator metres. */
export async function mercatorBuildings() {
  return (await tileFeatures('sanfrancisco', 'building'))
    .filter(({ geometry }) => /Polygon/.test(geometry.type))
    .flatMap(({ geometry }) => (geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates))
    .map((rings) => rings.map((ring) => ring.map(toMercator)));
}

/** Whether the coordinates of a MultiPolygon hold a point, by the even-odd rule. */
export function holds(polygons, [x, y]) {
  let inside = false;
  for (const ring of polygons.flat()) {
    for (let at = 0; at < ring.length; at++) {
      const [a, b] = [ring[at], ring[(at + 1) % ring.length]];
      if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])) inside = !inside;
    }
  }
  return inside;
}

/** Points from a string such as '0 0, 10 0, 10 5'. */
export const pointsOf = (text) => text.split(',').map((pair) => pair.trim().split(' ').map(Number));

/** The counties of the United States, as GeoJSON features that share their borders exactly. */
export async function counties() {
  const topology = JSON.parse(
    new TextDecoder().decode(await readAsset('node_modules/vega-datasets/data/us-10m.json')),
  );
  return feature(topology, topology.objects.counties).features.filter(
    ({ geometry }) => geometry?.coordinates.length > 0,
  );
}

export async function buildings() {
  return (await tileFeatures('sanfrancisco', 'building')).filter(({ geometry }) =>
    /Polygon/.test(geometry.type),
  );
}
