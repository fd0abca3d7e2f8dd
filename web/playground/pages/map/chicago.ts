import { stroke, type Vec2 } from 'raystroke';
import { choice, figure, format, js, path, slider, tex, toggle } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';
import type { Samples } from '../../samples/catalog.js';
import { layerCode } from './code.js';
import { type Look, mapLibrePair, widthsAlong } from './maplibre-pair.js';
import { Place } from './place.js';

const place = new Place([-87.632, 41.8795]);
const limits = { min: [-20_000, -20_000], max: [20_000, 20_000] };
const bus: Vec2[] = [
  [-1500, -1100],
  [-600, -1050],
  [-560, 1150],
];

/** The ground that the route covers as it is drawn. A width in pixels covers more from farther away. */
function cover(state: Look & { route: Vec2[] }, metresPerPixel: number) {
  const metresPerUnit = state.units === 'pixels' ? metresPerPixel : 1;
  const widths = widthsAlong(state, state.route.length).map((width) => width * metresPerUnit);
  const options = { width: widths, join: 'round', cap: 'round', overlap: 'once' } as const;
  return { options, covered: paintedArea(stroke(state.route, options)) };
}

export function chicagoFigure(roads: Samples['roads'], water: Samples['water']) {
  // About that of the opening view, until the map has been seen.
  let metresPerPixel = 6;
  return figure({
    id: 'maplibre',
    title: 'Two routes in Chicago, on MapLibre',
    hint: 'Drag the route in either map, zoom in and out, and point at a line in the second.',
    view: { bounds: [-1700, -1400, 1700, 1400], pan: true },
    aspect: 1.2,
    panes: ['MapLibre’s line layer', 'raystroke/maplibre'],
    inputs: {
      route: path(
        [
          [-1350, 350],
          [780, 400],
          [800, -750],
          [60, -780],
          [40, 950],
          [1100, 1000],
        ],
        { label: 'Route', count: [2, 12], ...limits },
      ),
      width: slider(22, { label: 'Width', min: 2, max: 60, step: 1, unit: 'px' }),
      units: choice('pixels', {
        label: 'Width units',
        options: { pixels: 'Pixels', meters: '6 m for each px' },
      }),
      overlap: choice('once-per-line', {
        label: 'Overlap',
        options: { allow: 'Allow', 'once-per-line': 'Per line', once: 'Once' },
      }),
      taper: toggle(false, { label: 'Width and colour by vertex' }),
      arrows: toggle(false, { label: 'Arrows' }),
    },
    cases: [
      {
        name: 'There and back',
        note: 'The route keeps one tone along itself, and still shows where it crosses the other.',
        state: {
          route: [
            [-1350, 350],
            [900, 400],
            [-900, 300],
          ],
          width: 30,
        },
      },
      {
        name: 'Metres',
        note: 'Zoomed in, the plugin’s route is still as wide as a city block.',
        state: { units: 'meters' },
        camera: { center: [40, 380, 0], zoom: 4 },
      },
      {
        name: 'Data along the line',
        note: 'Each vertex has its own width and colour, such as a speed from a GPS.',
        state: { taper: true, width: 40 },
      },
    ],
    compute: ({ route }) => [place.feature(bus, 'The other route'), place.feature(route, 'Your route')],
    backdrop(panes, signal) {
      const show = mapLibrePair(panes, signal, { roads, water });
      return ({ state, result }, [lens]) => {
        const view = place.viewOf(lens, 512);
        metresPerPixel = place.metresPerPixel(view, 512);
        show(view, result, state);
      };
    },
    formulas: () => [
      tex`\text{painted once: } \blue{50\%}`,
      tex`\text{twice: } 1 - (1 - 0.5)^2 = \blue{75\%}`,
    ],
    readout({ state }) {
      const { options, covered } = cover(state, metresPerPixel);
      const ends = new Set([options.width[0], options.width[state.route.length - 1]]);
      const wide = `${[...ends].map((width) => format(width)).join(' to ')} m wide`;
      return `${state.units === 'pixels' ? 'At this zoom' : 'At any zoom'}, the plugin draws {blue|your route} ${wide}, over **${format(covered / 1e4)} hectares**.`;
    },
    code: layerCode.packPoint,
    test({ state }) {
      const { options, covered } = cover(state, metresPerPixel);
      return js`
        const metres = ${state.route};
        near(area(stroke(metres, ${options})), ${covered});`;
    },
  });
}
