// Two Leaflet maps that show the same features: one with its own polylines, one with our layer.

import type { Feature, LineString } from 'geojson';
import { geoJSON, map as leafletMap, polyline } from 'leaflet';
import type { Vec2 } from 'raystroke';
import { type StrokeStyle, strokeLayer } from 'raystroke/leaflet';
import { currentPalette, type Palette } from '../../draw/palette.js';
import { explainMissingWebGl2 } from '../../draw/surface.js';
import type { Samples } from '../../samples/catalog.js';
import { css, mapHolder, showPicks, whenChanged } from './place.js';

interface Look {
  reach: number;
  width: number;
  overlap: StrokeStyle['overlap'];
}

const opacity = 0.45;
const still = {
  zoomSnap: 0,
  zoomControl: false,
  attributionControl: false,
  keyboard: false,
  zoomAnimation: false,
  trackResize: false,
};

export function leafletPair(panes: HTMLElement[], signal: AbortSignal, tube: Samples['tube']) {
  if (explainMissingWebGl2(panes)) return () => {};
  const maps = panes.map((pane) => leafletMap(mapHolder(pane), still).setView([51.5, 0], 11));
  signal.addEventListener('abort', () => {
    for (const map of maps) map.remove();
  });
  const plainRails = geoJSON(tube, { interactive: false }).addTo(maps[0]);
  const plainLine = polyline([], { interactive: false }).addTo(maps[0]);
  const rails = strokeLayer(tube, { opacity }).addTo(maps[1]);
  const band = strokeLayer(
    { type: 'FeatureCollection', features: [] },
    { opacity, widthUnits: 'meters' },
  ).addTo(maps[1]);
  showPicks(
    panes[1],
    (point) =>
      ((rails.pick(point) ?? band.pick(point))?.feature as Feature | undefined)?.properties?.name ?? null,
  );

  const setLine = whenChanged((feature: Feature<LineString>) => {
    plainLine.setLatLngs(feature.geometry.coordinates.map(([lng, lat]) => ({ lat, lng })));
    band.setData(feature);
  });
  const setLook = whenChanged(([{ reach, width, overlap }, palette]: [Look, Palette]) => {
    plainRails.setStyle({ weight: width, color: css(palette, 'blue'), opacity });
    plainLine.setStyle({ weight: 2 * width, color: css(palette, 'orange'), opacity });
    rails.setStyle({ width, overlap, color: css(palette, 'blue') });
    band.setStyle({ width: 2 * reach, color: css(palette, 'orange') });
  });
  const setView = whenChanged(
    ({ center: [lng, lat], zoom }: { center: Vec2; zoom: number; size: number[] }) => {
      for (const map of maps)
        map.invalidateSize({ pan: false }).setView({ lat, lng }, zoom, { animate: false });
    },
  );

  return (
    view: { center: Vec2; zoom: number },
    feature: Feature<LineString>,
    { reach, width, overlap }: Look,
  ) => {
    setView({ ...view, size: [panes[0].clientWidth, panes[0].clientHeight] });
    setLine(feature);
    setLook([{ reach, width, overlap }, currentPalette()]);
  };
}
