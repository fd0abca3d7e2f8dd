import { init as loadKernel } from 'raystroke';
import { h, type Page } from '../../kit.js';
import { chicagoFigure } from './chicago.js';
import { londonFigure } from './london.js';
import './map.css';

const snippet = (...lines: string[]) =>
  h('pre', { class: 'card snippet', tabindex: 0 }, h('code', {}, lines.join('\n')));

export default {
  loadKernel,
  title: 'On a real map',
  lede: 'The same lines twice: as each map library draws them, and through its raystroke plugin. No key, and no network.',
  async content({ sample }) {
    const [roads, water, tube] = await Promise.all([sample('roads'), sample('water'), sample('tube')]);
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
    ];
  },
} satisfies Page;
