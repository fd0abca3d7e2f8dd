// Two Leaflet maps that show the same features: one with its own polylines, one with our layer.

import type { Feature, LineString } from 'geojson';
import { geoJSON, polyline } from 'leaflet';
import { type StrokeStyle, strokeLayer } from 'raystroke/leaflet';
import { currentPalette, type Palette } from '../../draw/palette.js';
import { explainMissingWebGl2 } from '../../draw/surface.js';
import type { Samples } from '../../samples/catalog.js';
import { showPicks } from './picks.js';
import { css, type MapView, whenChanged } from './place.js';
import { stillLeaflet } from './still-maps.js';

interface Look {
  reach: number;
  width: number;
  overlap: StrokeStyle['overlap'];
}

const opacity = 0.45;

export function leafletPair(panes: HTMLElement[], signal: AbortSignal, tube: Samples['tube']) {
  if (explainMissingWebGl2(panes)) return () => {};
  const { maps, setView } = stillLeaflet(panes, signal);
  const plainRails = geoJSON(tube, { interactive: false }).addTo(maps[0]);
  const plainLine = polyline([], { interactive: false }).addTo(maps[0]);
  const rails = strokeLayer(tube, { opacity }).addTo(maps[1]);
  const band = strokeLayer(
    { type: 'FeatureCollection', features: [] },
    { opacity, widthUnits: 'meters' },
  ).addTo(maps[1]);
  const refreshPick = showPicks(panes[1], (point) => {
    const hit = point && (rails.pick(point) ?? band.pick(point));
    return (hit?.feature as Feature | undefined)?.properties?.name ?? null;
  });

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

  return (view: MapView, feature: Feature<LineString>, { reach, width, overlap }: Look) => {
    setView(view);
    setLine(feature);
    setLook([{ reach, width, overlap }, currentPalette()]);
    void band.ready().then(refreshPick);
  };
}
