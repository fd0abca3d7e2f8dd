import { length } from 'raystroke/geo';
import { StrokeLayer } from 'raystroke/maplibre';
import { currentPalette, type Palette } from '../../draw/palette.js';
import { explainMissingWebGl2 } from '../../draw/surface.js';
import { choice, figure, format, js, plural, slider, toggle } from '../../kit.js';
import type { Samples } from '../../samples/catalog.js';
import { layerCode } from './code.js';
import { showPicks } from './picks.js';
import { css, type MapView, Place, whenChanged } from './place.js';
import { stillMapLibre } from './still-maps.js';

type Flight = Samples['flights']['features'][number];
type Country = Pick<Samples, 'flights' | 'states'>;

interface Look {
  time: number;
  trail: number;
  fade: boolean;
  edges: 'geodesic' | 'straight';
}

const place = new Place([-96, 38]);
/** A flight counts as late from this many minutes, as in the statistics that these come from. */
const late = 15;

function clock(hours: number): string {
  const minutes = Math.round(60 * hours);
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

function fleetMap(pane: HTMLElement, signal: AbortSignal, { flights, states }: Country) {
  if (explainMissingWebGl2([pane])) return () => {};
  const { maps, setView } = stillMapLibre([pane], signal, { version: 8, sources: {}, layers: [] });
  const borders = new StrokeLayer({ id: 'states', data: states, width: 1 }).addTo(maps[0]);
  const layer = new StrokeLayer({
    id: 'flights',
    data: flights,
    width: {
      stops: [
        [3, 2],
        [8, 6],
      ],
    },
    times: ({ properties }: Flight) => properties.times,
    values: ({ properties }: Flight) => properties.delay,
    ramp: [[0, 'gray']],
  }).addTo(maps[0]);
  const refreshPick = showPicks(pane, (point) => {
    const flight = (point && layer.pick(point))?.feature as Flight | undefined;
    if (!flight) return null;
    const { name, delay } = flight.properties;
    return `${name}, ${delay > 0 ? `${delay} min late` : 'on time'}`;
  });
  const setColors = whenChanged((palette: Palette) => {
    borders.setStyle({ color: css(palette, 'faint') });
    layer.setStyle({
      ramp: [
        [0, css(palette, 'blue')],
        [late, css(palette, 'orange')],
        [60, css(palette, 'red')],
      ],
    });
  });
  return (view: MapView, { time, trail, fade, edges }: Look) => {
    setView(view);
    setColors(currentPalette());
    layer.setStyle({ window: [time - trail / 60, time], fade, edges });
    void layer.ready().then(refreshPick);
  };
}

export function fleetFigure(country: Country) {
  const longestFirst = country.flights.features
    .map((flight) => ({ ...flight.properties, geometry: flight.geometry, kilometres: length(flight) }))
    .sort((a, b) => b.kilometres - a.kilometres);
  return figure({
    id: 'fleet',
    title: 'A day of flights, on MapLibre',
    hint: 'Play the day, or drag the time. Point at a flight.',
    view: { bounds: [-2_650_000, -1_450_000, 2_650_000, 1_450_000], pan: true },
    wide: true,
    inputs: {
      time: slider(14, { label: 'Time', min: 0, max: 24, step: 0.05, unit: 'h', play: 60 }),
      trail: slider(40, { label: 'Trail', min: 5, max: 600, step: 5, unit: 'min' }),
      fade: toggle(true, { label: 'Fade' }),
      edges: choice('geodesic', { label: 'Edges', options: { geodesic: 'Geodesic', straight: 'Straight' } }),
    },
    cases: [
      {
        name: 'Over Chicago',
        note: 'A trail ends part of the way along a segment, wherever the window does.',
        state: { time: 18, trail: 20 },
        camera: { center: [710_000, 450_000, 0], zoom: 5 },
      },
      {
        name: 'Great circles',
        note: 'Each flight is two points. Geodesic edges bend the line between them, as a plane flies it.',
        state: { time: 11, trail: 300, fade: false },
      },
      {
        name: 'Before dawn',
        note: 'The whole day is still on the GPU. Only the window has moved.',
        state: { time: 5.5 },
      },
    ],
    compute: ({ time }) => longestFirst.filter(({ times: [from, to] }) => from <= time && time < to),
    backdrop([pane], signal) {
      const show = fleetMap(pane, signal, country);
      return ({ state }, [lens]) => show(place.viewOf(lens, 512), state);
    },
    readout({ state, result: flying }) {
      if (flying.length === 0) return `At ${clock(state.time)} no flight is in the air.`;
      const [{ name, kilometres }] = flying;
      const lateCount = flying.filter(({ delay }) => delay >= late).length;
      return `In the air at ${clock(state.time)}: **${plural(flying.length, 'flight')}**, with {orange|${lateCount} late}. The longest is ${name}, ${format(kilometres)} km.`;
    },
    code: ({ state }) => (state.edges === 'geodesic' ? layerCode.greatCircle : layerCode.project),
    test: ({ result: [{ geometry, kilometres } = longestFirst[0]] }) => js`
      const flight = ${geometry};
      near(geo.length(flight), ${kilometres});`,
  });
}
