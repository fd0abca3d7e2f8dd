// Two MapLibre maps that show the same features: one with its own line layer, one with ours.

import type { Feature, FeatureCollection, LineString } from 'geojson';
import type { GeoJSONSource, Map as MapLibre, StyleSpecification } from 'maplibre-gl';
import { StrokeLayer, type StrokeStyle } from 'raystroke/maplibre';
import { currentPalette, type Palette } from '../../draw/palette.js';
import { explainMissingWebGl2 } from '../../draw/surface.js';
import { format } from '../../kit.js';
import type { Samples } from '../../samples/catalog.js';
import { showPicks } from './picks.js';
import { blend, css, type MapView, whenChanged } from './place.js';
import { stillMapLibre } from './still-maps.js';

export interface Look {
  width: number;
  units: 'pixels' | 'meters';
  overlap: StrokeStyle['overlap'];
  taper: boolean;
  arrows: boolean;
}

type Route = Feature<LineString, { name: string }>;
type City = Pick<Samples, 'roads' | 'water'>;

const nothing: FeatureCollection = { type: 'FeatureCollection', features: [] };
const majorRoads = ['motorway', 'trunk', 'primary', 'secondary'];

function baseStyle({ roads, water }: City): StyleSpecification {
  return {
    version: 8,
    transition: { duration: 0 },
    sources: {
      roads: { type: 'geojson', data: roads },
      water: { type: 'geojson', data: water },
      routes: { type: 'geojson', data: nothing },
    },
    layers: [
      {
        id: 'water',
        type: 'fill',
        source: 'water',
        paint: { 'fill-antialias': false },
      },
      {
        id: 'roads',
        type: 'line',
        source: 'roads',
        filter: ['!=', ['get', 'class'], 'ferry'],
        paint: { 'line-opacity': 0.6, 'line-width': ['match', ['get', 'class'], majorRoads, 1.5, 0.6] },
      },
      {
        id: 'routes',
        type: 'line',
        source: 'routes',
        layout: { 'line-join': 'round', 'line-cap': 'round' },
        paint: { 'line-opacity': 0.5 },
      },
    ],
  };
}

/** In the look's units. */
const fullWidth = ({ width, units }: Look) => (units === 'meters' ? 6 * width : width);

/** The width at each of a route's `count` vertices, in the look's units. */
export const widthsAlong = (look: Look, count: number) =>
  Array.from(
    { length: count },
    (_, at) => fullWidth(look) * (look.taper ? 0.15 + (0.85 * at) / (count - 1) : 1),
  );

function strokeStyle(look: Look, palette: Palette): StrokeStyle {
  const { units, overlap, taper, arrows } = look;
  const isYours = ({ properties }: Route) => properties.name === 'Your route';
  const tints = ({ geometry: { coordinates } }: Route) =>
    coordinates.map((_, at) => blend(palette, 'blue', 'red', at / (coordinates.length - 1)));
  return {
    widthUnits: units,
    overlap,
    width: (route: Route) =>
      isYours(route) ? widthsAlong(look, route.geometry.coordinates.length) : fullWidth(look),
    arrows: arrows ? { spacing: 60, color: css(palette, 'paper') } : undefined,
    color: (route: Route) =>
      !isYours(route) ? css(palette, 'orange') : taper ? tints(route) : css(palette, 'blue'),
  };
}

export function mapLibrePair(panes: HTMLElement[], signal: AbortSignal, city: City) {
  if (explainMissingWebGl2(panes)) return () => {};
  const { maps, setView } = stillMapLibre(panes, signal, baseStyle(city));
  const [plain, ours] = maps;
  const layer = new StrokeLayer({ id: 'strokes', data: nothing, opacity: 0.5 }).addTo(ours);
  const refreshPick = showPicks(panes[1], (point) => {
    const hit = point && layer.pick(point);
    return hit && `${(hit.feature as Route).properties.name}, ${format(hit.distance)} m along`;
  });

  const setLayerData = whenChanged((features: Route[]) => layer.setData({ ...nothing, features }));
  const setLayerStyle = whenChanged(([look, palette]: [Look, Palette]) =>
    layer.setStyle(strokeStyle(look, palette)),
  );
  // MapLibre takes changes only while its style is loaded, which it is not at first, nor after a lost context.
  const styled = new Set<MapLibre>();
  let wanted: { features: Route[]; look: Look } | undefined;
  const restyle = (map: MapLibre) => {
    if (!wanted || !styled.has(map)) return;
    const palette = currentPalette();
    // Opaque, because the lake comes in tiles that overlap.
    map.setPaintProperty('water', 'fill-color', blend(palette, 'paper', 'blue', 0.13));
    map.setPaintProperty('roads', 'line-color', css(palette, 'faint'));
    if (map !== plain) return;
    map.setPaintProperty('routes', 'line-width', wanted.look.width);
    map.setPaintProperty('routes', 'line-color', [
      'match',
      ['get', 'name'],
      'Your route',
      css(palette, 'blue'),
      css(palette, 'orange'),
    ]);
    void map.getSource<GeoJSONSource>('routes')?.setData({ ...nothing, features: wanted.features });
  };
  const restyleAll = whenChanged((_: unknown) => maps.forEach(restyle));
  for (const map of maps) {
    map.on('webglcontextlost', () => styled.delete(map));
    map.on('style.load', () => {
      styled.add(map);
      restyle(map);
    });
  }

  return (view: MapView, features: Route[], { width, units, overlap, taper, arrows }: Look) => {
    wanted = { features, look: { width, units, overlap, taper, arrows } };
    setView(view);
    setLayerData(features);
    setLayerStyle([wanted.look, currentPalette()]);
    restyleAll([wanted, currentPalette()]);
    void layer.ready().then(refreshPick);
  };
}
