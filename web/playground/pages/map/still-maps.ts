// Maps that fill a figure's panes and take no input: the figure moves them.

import { map as leafletMap } from 'leaflet';
import { Map as MapLibre, type StyleSpecification, setWorkerUrl } from 'maplibre-gl';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?url';
import { h } from '../../kit.js';
import { type MapView, whenChanged } from './place.js';

function holderIn(pane: HTMLElement): HTMLElement {
  const holder = h('div', { class: 'map-holder', inert: true });
  pane.prepend(holder);
  return holder;
}

export function stillLeaflet(panes: HTMLElement[], signal: AbortSignal) {
  const options = {
    zoomSnap: 0,
    zoomControl: false,
    attributionControl: false,
    keyboard: false,
    zoomAnimation: false,
    trackResize: false,
  };
  const maps = panes.map((pane) => leafletMap(holderIn(pane), options).setView([51.5, 0], 11));
  for (const map of maps) signal.addEventListener('abort', () => map.remove());
  const move = whenChanged(({ center: [lng, lat], zoom }: MapView & { size: number[] }) => {
    for (const map of maps)
      map.invalidateSize({ pan: false }).setView({ lat, lng }, zoom, { animate: false });
  });
  return {
    maps,
    setView: (view: MapView) => move({ ...view, size: [panes[0].clientWidth, panes[0].clientHeight] }),
  };
}

export function stillMapLibre(panes: HTMLElement[], signal: AbortSignal, style: StyleSpecification) {
  setWorkerUrl(workerUrl);
  const maps = panes.map(
    (pane) =>
      new MapLibre({ container: holderIn(pane), style, interactive: false, attributionControl: false }),
  );
  for (const map of maps) signal.addEventListener('abort', () => map.remove());
  const setView = ({ center, zoom }: MapView) => {
    for (const map of maps) map.jumpTo({ center, zoom });
  };
  return { maps, setView };
}
