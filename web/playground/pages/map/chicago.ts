import { stroke, type Vec2 } from 'raystroke';
import { choice, figure, format, js, path, slider, tex, toggle } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';
import type { Samples } from '../../samples/catalog.js';
import { mapLibrePair } from './maplibre-pair.js';
import { Place } from './place.js';

const place = new Place([-87.632, 41.8795]);
const limits = { min: [-20_000, -20_000], max: [20_000, 20_000] };
const bus: Vec2[] = [
  [-1500, -1100],
  [-600, -1050],
  [-560, 1150],
];

export const chicagoFigure = (roads: Samples['roads'], water: Samples['water']) =>
  figure({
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
    compute({ route, width }) {
      const options = { width: 6 * width, join: 'round', cap: 'round' } as const;
      const covered = paintedArea(stroke(route, { ...options, overlap: 'once' }));
      return {
        options,
        covered,
        features: [place.feature(bus, 'The other route'), place.feature(route, 'Your route')],
      };
    },
    backdrop(panes, signal) {
      const show = mapLibrePair(panes, signal, { roads, water });
      return ({ state, result }, [lens]) => show(place.viewOf(lens, 512), result.features, state);
    },
    formulas: () => [
      tex`\text{painted once: } \blue{50\%}`,
      tex`\text{twice: } 1 - (1 - 0.5)^2 = \blue{75\%}`,
    ],
    readout: ({ result }) =>
      `At a width of ${result.options.width} m, {blue|your route} covers **${format(result.covered / 1e4)} hectares**.`,
    code: { file: 'core/src/stroke/stroke.cpp', find: '> stroke(' },
    test: ({ state, result: { options, covered } }) => js`
      const metres = ${state.route};
      near(area(stroke(metres, ${{ ...options, overlap: 'once' }})), ${covered});`,
  });
