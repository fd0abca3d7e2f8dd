import { init as loadKernel } from 'raystroke';
import { h, type Page } from '../../kit.js';
import { chicagoFigure } from './chicago.js';
import { fleetFigure } from './fleet.js';
import { londonFigure } from './london.js';
import { transitFigure } from './transit.js';
import './map.css';

const snippet = (...lines: string[]) =>
  h('pre', { class: 'card snippet', tabindex: 0 }, h('code', {}, lines.join('\n')));

export default {
  loadKernel,
  title: 'On a real map',
  lede: 'The same lines twice: as each map library draws them, and through its raystroke plugin. Then a transit map and a fleet. No key, and no network.',
  calls: ['maplibre:StrokeLayer', 'leaflet:strokeLayer'],
  manual: ['maps', 'map-styles'],
  async content({ sample }) {
    const [roads, water, tube, routes, flights, states] = await Promise.all([
      sample('roads'),
      sample('water'),
      sample('tube'),
      sample('routes'),
      sample('flights'),
      sample('states'),
    ]);
    return [
      chicagoFigure(roads, water),
      `MapLibre’s \`line-opacity\` paints the {blue|route} twice where it crosses itself. MapLibre can flatten a whole
      layer to one tone, but then the crossing with the {orange|other route} vanishes too. The plugin
      [paints each feature once](#/strokes), and separate features still add up. Widths can be in metres, and width and colour can
      change at every vertex.`,
      snippet(
        "import { StrokeLayer } from 'raystroke/maplibre';",
        '',
        'new StrokeLayer({',
        "  id: 'routes', data: geojson, color: 'royalblue', opacity: 0.5,",
        "  width: 130, widthUnits: 'meters',",
        '}).addTo(map);',
      ),
      `## Leaflet

      Leaflet’s SVG already paints one polyline evenly. But a network comes as hundreds of short features, which darken
      wherever two meet, and a polyline’s width is always in pixels. With the plugin, the {blue|rails} are painted once in
      all, and the {orange|band} is the ground within a walk of your line.`,
      londonFigure(tube),
      snippet(
        "import { strokeLayer } from 'raystroke/leaflet';",
        '',
        "strokeLayer(geojson, { width: 7, opacity: 0.45, overlap: 'once' }).addTo(map);",
      ),
      `## Lines that share a track

      A transit map gives each line a lane: an \`offset\` to the right of the track. It is in pixels, so lanes neither merge
      from afar nor drift apart from close by. A \`casing\` shows which line passes over which.`,
      transitFigure(routes),
      snippet(
        'const tube = strokeLayer(routes, {',
        "  width: 4, casing: { width: 1, color: 'white' },",
        '  color: ({ properties }) => colors[properties.name],',
        '  offset: ({ properties }) => properties.lanes?.map((lane) => 5 * lane) ?? 0,',
        '}).addTo(map);',
        "tube.on('mouseover', ({ featureIndex }) => tube.setHighlight(featureIndex, { width: 7 }));",
        "tube.on('mouseout', () => tube.setHighlight(null));",
      ),
      `## A fleet in time

      With a time at each vertex, the layer draws only what lies within a \`window\`, and playing the day back rebuilds
      nothing. These are ${flights.features.length} real flights of early 2001, laid over one day by their local time of
      departure, and flown at 800 km/h. They are {blue|on time}, {orange|15 minutes late} or {red|an hour late}.`,
      fleetFigure({ flights, states }),
      snippet(
        'const fleet = new StrokeLayer({',
        "  id: 'flights', data: flights, edges: 'geodesic', fade: true,",
        '  times: ({ properties }) => properties.times,',
        '  values: ({ properties }) => properties.delay,',
        "  ramp: [[0, 'royalblue'], [15, 'orange'], [60, 'red']],",
        '}).addTo(map);',
        'fleet.setStyle({ window: [now - trail, now] });',
      ),
    ];
  },
} satisfies Page;
