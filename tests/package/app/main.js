// Uses every entry point once. The tests build it with each bundler, and read `window.outcome`.

import * as L from 'leaflet';
import * as maplibre from 'maplibre-gl';
import { init, stroke } from 'raystroke';
import { init as initExplain, record } from 'raystroke/explain';
import { buffer, Elevation } from 'raystroke/geo';
import { strokeLayer } from 'raystroke/leaflet';
import { StrokeLayer } from 'raystroke/maplibre';
import { createPool } from 'raystroke/worker';

const segment = [
  [0, 0],
  [10, 0],
];
// Long enough for the layers to hand it to their worker.
const equator = {
  type: 'LineString',
  coordinates: Array.from({ length: 60_001 }, (_, index) => [index / 3000 - 10, 0]),
};

function container() {
  const element = document.body.appendChild(document.createElement('div'));
  Object.assign(element.style, { position: 'relative', width: '100px', height: '100px' });
  return element;
}

async function pickAtCentre(layer) {
  await layer.ready();
  return Math.round(layer.pick({ x: 50, y: 50 }).distance / 1000);
}

function askOwnWorker() {
  const worker = new Worker(new URL('./own-worker.js', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) =>
    Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }),
  );
}

async function useEverything() {
  await init();
  await initExplain();
  const pool = await createPool({ size: 1 });
  const tiles = async () => (await fetch('/tile.png')).arrayBuffer();
  const elevation = await Elevation.fromTiles({
    tiles,
    encoding: 'terrarium',
    zoom: 0,
    bounds: [-10, -10, 10, 10],
  });
  const style = { version: 8, sources: {}, layers: [] };
  const map = new maplibre.Map({
    container: container(),
    style,
    center: [0, 0],
    zoom: 2,
    attributionControl: false,
  });
  return {
    indices: stroke(segment, { width: 2 }).indices.length,
    corners: buffer({ type: 'Point', coordinates: [0, 0] }, 1).geometry.coordinates[0].length,
    height: elevation.heightAt([0, 0]),
    traced: record(() => stroke(segment, { width: 2 })).result.indices.length,
    pooled: (await pool.stroke(segment, { width: 2 })).indices.length,
    ownWorker: await askOwnWorker(),
    maplibre: await pickAtCentre(new StrokeLayer({ id: 'line', data: equator, width: 8 }).addTo(map)),
    leaflet: await pickAtCentre(
      strokeLayer(equator, { width: 8 }).addTo(L.map(container()).setView([0, 0], 2)),
    ),
  };
}

window.outcome = useEverything();
