import type { CustomRenderMethodInput, Map as MapLibreMap } from 'maplibre-gl';
import { mercatorX, mercatorY } from '../../wasm/src/geo/mercator.js';
import { orthographic } from '../gl/matrix.js';
import type { View } from '../map/paint/camera.js';

/** What MapLibre passes to `renderToTerrainTile`. */
export interface TerrainTile {
  tileID: { canonical: { x: number; y: number; z: number }; wrap?: number };
  width: number;
  height: number;
}

export const scaleOf = (map: MapLibreMap) => 512 * 2 ** map.getZoom();

/** From MapLibre's own record of its GL state, which is not a promised part of its interface. */
export const depthRangeOf = (map: MapLibreMap) => map.painter?.context?.depthRange?.current;

export function screenView(map: MapLibreMap, input: CustomRenderMethodInput): View {
  const { mainMatrix, fallbackMatrix, projectionTransition: amount } = input.defaultProjectionData;
  const { lng, lat } = map.getCenter();
  const canvas = map.getCanvas();
  const view: View = {
    x: mercatorX(lng),
    y: mercatorY(lat),
    scale: scaleOf(map),
    matrix: mainMatrix,
    repeats: map.getRenderWorldCopies(),
    width: canvas.width,
    height: canvas.height,
    // Reading the style, unlike the layout, costs nothing; and a very large canvas gets less than it asks for.
    pixelRatio: canvas.width / Number.parseFloat(canvas.style.width) || map.getPixelRatio(),
  };
  if (amount === 0) return view;
  // MapLibre 5 rounds the globe's main matrix to floats; this one is the same in doubles.
  return { ...view, matrix: fallbackMatrix, globe: { matrix: input.modelViewProjectionMatrix, amount } };
}

export function tileView(map: MapLibreMap, { tileID, width, height }: TerrainTile): View {
  const size = 2 ** -tileID.canonical.z;
  const [left, top] = [tileID.canonical.x * size + (tileID.wrap ?? 0), tileID.canonical.y * size];
  const scale = scaleOf(map);
  const matrix = orthographic(left, left + size, top + size, top);
  matrix[10] = 1 / size;
  const [x, y] = [left + size / 2, top + size / 2];
  const pixelRatio = width / (size * scale);
  return { x, y, scale, matrix, repeats: true, width, height, pixelRatio, depthRange: [0, 1] };
}

/** The place on the map at a point of the screen; none in the sky or beside the globe. */
export function groundAt(map: MapLibreMap, { x, y }: { x: number; y: number }) {
  const place = map.unproject([x, y]);
  const back = map.project(place);
  // In the sky, `unproject` answers with the nearest ground. Terrain is read from a raster, so it is less exact.
  if (!(Math.hypot(back.x - x, back.y - y) <= (map.getTerrain() ? 16 : 1))) return undefined;
  return { x: mercatorX(place.lng), y: mercatorY(place.lat), height: map.queryTerrainElevation(place) ?? 0 };
}
