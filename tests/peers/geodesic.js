import geographiclib from 'geographiclib-geodesic';
import { earthRadius } from '../support/globe.js';

const { Geodesic } = geographiclib;

/** GeographicLib's earths, by our names for them. */
const earths = { sphere: new Geodesic.Geodesic(earthRadius, 0), wgs84: Geodesic.WGS84 };

export const metresBetween = (earth, [lng1, lat1], [lng2, lat2]) =>
  earths[earth].Inverse(lat1, lng1, lat2, lng2).s12;

export function travel(earth, [longitude, latitude], bearing, metres) {
  const { lon2, lat2 } = earths[earth].Direct(latitude, longitude, bearing, metres);
  return [lon2, lat2];
}

/** The places along an edge, by their share of it. */
export function edgeBetween(earth, edges, from, to) {
  if (edges === 'geodesic') {
    const { azi1, s12 } = earths[earth].Inverse(from[1], from[0], to[1], to[0]);
    return (share) => travel(earth, from, azi1, share * s12);
  }
  const east = to[0] - from[0] - 360 * Math.round((to[0] - from[0]) / 360);
  return (share) => [from[0] + east * share, from[1] + (to[1] - from[1]) * share];
}

/** The distance from a place to a line: the best of some samples of each edge, refined by ternary search. */
export function metresToLine(earth, edges, line, place) {
  let nearest = metresBetween(earth, line[0], place);
  for (let index = 1; index < line.length; index++) {
    const edge = edgeBetween(earth, edges, line[index - 1], line[index]);
    const at = (share) => metresBetween(earth, edge(share), place);
    const samples = Array.from({ length: 13 }, (_, step) => at(step / 12));
    for (const [step, sample] of samples.entries()) {
      if (sample > samples[step - 1] || sample > samples[step + 1]) continue;
      let [low, high] = [Math.max(0, (step - 1) / 12), Math.min(1, (step + 1) / 12)];
      for (let round = 0; round < 36; round++) {
        const third = (high - low) / 3;
        if (at(low + third) < at(high - third)) high -= third;
        else low += third;
      }
      nearest = Math.min(nearest, sample, at(low));
    }
  }
  return nearest;
}

/** The square metres within a ring of geodesics, and its length. */
export function measureRing(earth, ring) {
  const polygon = earths[earth].Polygon(false);
  for (const [longitude, latitude] of ring) polygon.AddPoint(latitude, longitude);
  const { area, perimeter } = polygon.Compute(false, true);
  return { area: Math.abs(area), perimeter };
}
