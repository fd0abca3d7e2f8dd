import type { Map as MapLibreMap } from 'maplibre-gl';
import type { Source } from '../map/lines/source.js';

/** Each look-up costs MapLibre 5 a search of its tiles. */
const mostLookUps = 2000;

/**
 * The terrain's height under each vertex, for a MapLibre that cannot drape a custom layer. The vertices in view
 * are looked up, or an even share of them where they are many; the rest lie on a slope between those.
 */
export function heightsOnTerrain(map: MapLibreMap, { coords, offsets }: Source): Float32Array {
  const heights = new Float32Array(coords.length / 2);
  const bounds = map.getBounds();
  const [west, east, south, north] = [
    bounds.getWest(),
    bounds.getEast(),
    bounds.getSouth(),
    bounds.getNorth(),
  ];
  const inView = heights.map((_, point) => {
    const pastWest = (((coords[2 * point] - west) % 360) + 360) % 360;
    return +(pastWest <= east - west && coords[2 * point + 1] >= south && coords[2 * point + 1] <= north);
  });
  const stride = Math.ceil(inView.reduce((sum, seen) => sum + seen, 1) / mostLookUps);
  let height = map.getCenterElevation();
  let passed = 0;
  for (let line = 0; line + 1 < offsets.length; line++) {
    const [first, last] = [offsets[line], offsets[line + 1] - 1];
    let known = -1;
    for (let point = first; point <= last; point++) {
      const wanted = inView[point] || inView[point - 1] || inView[point + 1];
      if (!wanted || passed++ % stride) continue;
      const latitude = Math.max(-85, Math.min(85, coords[2 * point + 1]));
      const next = map.queryTerrainElevation([coords[2 * point], latitude]) ?? height;
      if (known < 0) heights.fill(next, first, point + 1);
      for (let at = known + 1; known >= 0 && at <= point; at++) {
        heights[at] = height + ((next - height) * (at - known)) / (point - known);
      }
      [known, height] = [point, next];
    }
    heights.fill(height, Math.max(first, known), last + 1);
  }
  return heights;
}
