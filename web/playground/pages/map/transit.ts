import { length } from 'raystroke/geo';
import { strokeLayer } from 'raystroke/leaflet';
import { currentPalette, type Palette } from '../../draw/palette.js';
import { explainMissingWebGl2 } from '../../draw/surface.js';
import { figure, format, js, slider, toggle } from '../../kit.js';
import type { Samples } from '../../samples/catalog.js';
import { layerCode } from './code.js';
import { showPicks } from './picks.js';
import { css, type MapView, Place, whenChanged } from './place.js';
import { stillLeaflet } from './still-maps.js';

type Route = Samples['routes']['features'][number];

interface Look {
  width: number;
  casing: number;
  apart: boolean;
}

const place = new Place([-0.135, 51.512]);

/** Near the lines' own colours, but lighter where a dark page would hide them. The Northern takes the page's ink. */
const colors: Record<string, string> = {
  Bakerloo: '#b26300',
  Central: '#dc241f',
  Circle: '#f5c400',
  District: '#0a8a3c',
  'Hammersmith & City': '#f589a6',
  Jubilee: '#8d959b',
  Metropolitan: '#b01a6b',
  Piccadilly: '#2a4fd6',
  Victoria: '#1aa3e0',
  'Waterloo & City': '#76d0bd',
};

function transitMap(pane: HTMLElement, signal: AbortSignal, routes: Samples['routes']) {
  if (explainMissingWebGl2([pane])) return () => {};
  const { maps, setView } = stillLeaflet([pane], signal);
  const layer = strokeLayer(routes).addTo(maps[0]);
  let highlightWidth = 0;
  const highlight = whenChanged(([index, width]: [number | null, number]) =>
    layer.setHighlight(index, { width }),
  );
  const refreshPick = showPicks(pane, (point) => {
    const hit = point && layer.pick(point);
    highlight([hit?.featureIndex ?? null, highlightWidth]);
    return hit && (hit.feature as Route).properties.name;
  });
  const setLook = whenChanged(([{ width, casing, apart }, palette]: [Look, Palette]) => {
    highlightWidth = width + 3;
    layer.setStyle({
      width,
      color: ({ properties }: Route) => colors[properties.name] ?? css(palette, 'ink'),
      offset: apart
        ? ({ properties }: Route) => properties.lanes?.map((lane) => lane * (width + casing)) ?? 0
        : 0,
      casing: casing ? { width: casing, color: css(palette, 'paper') } : undefined,
    });
  });
  return (view: MapView, look: Look) => {
    setView(view);
    setLook([look, currentPalette()]);
    void layer.ready().then(refreshPick);
  };
}

export function transitFigure(routes: Samples['routes']) {
  const [circle] = routes.features.filter(({ properties }) => properties.name === 'Circle');
  const kilometres = length(circle);
  return figure({
    id: 'transit',
    title: 'The tube as a transit map, on Leaflet',
    hint: 'Zoom in and out, and point at a line.',
    view: { bounds: [-7000, -3600, 7000, 3600], pan: true },
    wide: true,
    inputs: {
      apart: toggle(true, { label: 'Side by side' }),
      width: slider(4, { label: 'Width', min: 1, max: 14, step: 1, unit: 'px' }),
      casing: slider(1, { label: 'Casing', min: 0, max: 4, step: 0.5, unit: 'px' }),
    },
    cases: [
      {
        name: 'Three on one track',
        note: 'From Baker Street to Aldgate, three lines take every bend together.',
        state: { width: 8 },
        camera: { center: [1500, 1300, 0], zoom: 2.2 },
      },
      {
        name: 'A junction',
        note: 'At Aldgate they part, and each keeps its lane round its own curve.',
        state: { width: 10, casing: 2 },
        camera: { center: [4150, 200, 0], zoom: 14 },
      },
      {
        name: 'The whole network',
        note: 'Whole bends are now smaller than a lane, and still make no loops.',
        state: { width: 2, casing: 0.5 },
        camera: { center: [-3000, 5000, 0], zoom: 0.22 },
      },
      {
        name: 'As surveyed',
        note: 'The data has one track for them all, so the last line drawn hides the rest.',
        state: { apart: false },
      },
    ],
    compute: ({ width, casing }) => ({ spacing: width + casing }),
    backdrop([pane], signal) {
      const show = transitMap(pane, signal, routes);
      return ({ state }, [lens]) => show(place.viewOf(lens, 256), state);
    },
    readout: ({ state, result }) =>
      `The Circle line runs ${format(kilometres)} km, nearly all on shared track. ${
        state.apart
          ? `Lanes lie **${format(result.spacing)} px** apart at every zoom.`
          : 'There it hides the others.'
      }`,
    code: ({ state }) => (state.apart ? layerCode.offsetCorner : layerCode.pack),
    test: () => js`
      const circleLine = ${circle.geometry};
      near(geo.length(circleLine), ${kilometres});`,
  });
}
