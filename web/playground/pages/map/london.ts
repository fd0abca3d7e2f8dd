import { stroke, type Vec2 } from 'raystroke';
import { choice, figure, format, js, path, slider, tex } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';
import type { Samples } from '../../samples/catalog.js';
import { layerCode } from './code.js';
import { leafletPair } from './leaflet-pair.js';
import { Place } from './place.js';

const place = new Place([-0.115, 51.511]);
const limits = { min: [-50_000, -50_000], max: [50_000, 50_000] };

const lengthOf = (line: Vec2[]) =>
  line.slice(1).reduce((sum, [x, y], at) => sum + Math.hypot(x - line[at][0], y - line[at][1]), 0);

export const londonFigure = (tube: Samples['tube']) =>
  figure({
    id: 'leaflet',
    title: 'London’s Underground, on Leaflet',
    hint: 'Drag a new line across the city, then zoom.',
    view: { bounds: [-6000, -5000, 6000, 5000], pan: true },
    aspect: 1.2,
    panes: ['Leaflet’s polylines', 'raystroke/leaflet'],
    inputs: {
      line: path(
        [
          [-4600, -3400],
          [-1500, -2200],
          [1800, 2400],
          [4800, 3300],
        ],
        { label: 'New line', color: 'orange', count: [2, 12], ...limits },
      ),
      reach: slider(400, { label: 'Walking distance', min: 50, max: 1500, step: 10, unit: 'm' }),
      width: slider(7, { label: 'Width of the rails', min: 1, max: 20, step: 1, unit: 'px' }),
      overlap: choice('once', {
        label: 'Overlap of the rails',
        options: { allow: 'Allow', 'once-per-line': 'Per line', once: 'Once' },
      }),
    },
    cases: [
      {
        name: 'Shared tracks',
        note: 'Each stretch between stations is a feature of its own. As polylines, every joint is a dark spot.',
        state: { width: 16 },
        camera: { center: [-1500, 900, 0], zoom: 3 },
      },
      {
        name: 'The whole network',
        note: 'The band keeps its width on the ground as the map shrinks.',
        state: { width: 3 },
        camera: { zoom: 0.25 },
      },
    ],
    compute({ line, reach }) {
      const options = { width: 2 * reach, join: 'round', cap: 'round', overlap: 'once' } as const;
      return {
        options,
        covered: paintedArea(stroke(line, options)),
        feature: place.feature(line, 'Your new line'),
      };
    },
    backdrop(panes, signal) {
      const show = leafletPair(panes, signal, tube);
      return ({ state, result }, [lens]) => show(place.viewOf(lens, 256), result.feature, state);
    },
    formulas: ({ state: { line, reach }, result }) => [
      tex`\orange{${result.covered / 1e6}\,\text{km}^2} \le 2 r L + \pi r^2 = ${(2 * reach * lengthOf(line) + Math.PI * reach ** 2) / 1e6}\,\text{km}^2`,
    ],
    readout: ({ state, result }) =>
      `**${format(result.covered / 1e6)} km²** lie within ${format(state.reach)} m of {orange|your line}.`,
    code: layerCode.pack,
    test: ({ state, result }) => js`
      const metres = ${state.line};
      near(area(stroke(metres, ${result.options})), ${result.covered});`,
  });
