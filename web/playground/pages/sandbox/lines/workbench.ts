import { currentPalette } from '../../../draw/palette.js';
import { figure, h } from '../../../kit.js';
import { Bearings, type KeyEntry, showKey } from '../bearings.js';
import { adoptDefaults } from '../fields.js';
import { type Source, Station, type StationHost } from '../station.js';
import { trace } from '../tracing.js';
import { geoJsonText } from '../writers.js';
import type { LineAnswer } from './answer.js';
import { nonEmpty, resultFeatures, resultObj } from './exports.js';
import { defaultLengths, type LineState, lengthOn, lineInputs, overlays, upgradeLengths } from './inputs.js';
import { perform } from './jobs.js';
import { hasPolygons, type Layer } from './layer.js';
import { Sheet, sheetReach } from './sheet.js';
import { fillOpacity, type Hairline, svgText } from './svg.js';

const margin = 1.08 * sheetReach;

const polygonCalls = (find: string) => ({ file: 'core/include/raystroke/polygons.hpp', find });
const overlayCall = { file: 'core/include/raystroke/overlay.hpp', find: '> overlay(' };
const declarations = {
  stroke: { file: 'core/include/raystroke/stroke.hpp', find: 'struct StrokeOptions' },
  buffer: polygonCalls('struct BufferOptions'),
  offset: { file: 'core/include/raystroke/offset.hpp', find: '> offset(' },
  triangulate: polygonCalls('> triangulate('),
  union: overlayCall,
  intersection: overlayCall,
  difference: overlayCall,
};

const isOverlay = ({ job }: LineState) => overlays.some((name) => name === job);
const pairColors = ['orange', 'green'] as const;

function hairlinesOf({ sheet, state, lines }: Pick<LineAnswer, 'sheet' | 'state' | 'lines'>): Hairline[] {
  const paired = sheet.outlines.length > 1;
  const inputs = sheet.outlines.map(
    (paths, at): Hairline =>
      paired ? { paths, color: pairColors[at], width: 1.5 } : { paths, color: 'muted', width: 1 },
  );
  return [
    ...(state.job === 'stroke' ? [] : inputs),
    ...(lines ? [{ paths: lines, color: 'blue', width: 1.5 } as const] : []),
  ];
}

/** The file on show, and the file of polygons that was open before it. */
export interface LineSources {
  newest: Source<Layer>;
  earlier?: Source<Layer>;
}

function load({ newest, earlier }: LineSources) {
  const pair = earlier && hasPolygons(newest.content) ? [earlier, newest] : undefined;
  const alone = new Sheet([newest.content]);
  return {
    alone,
    both: pair ? new Sheet(pair.map(({ content }) => content)) : alone,
    names: pair?.map(({ name }) => name),
  };
}

function keyOf(names: string[] | undefined, state: LineState): KeyEntry[] {
  if (!names) return [];
  if (!isOverlay(state))
    return [[undefined, `Choose union, intersection or difference to overlay it with ${names[0]}.`]];
  const files = names.map((name, at): KeyEntry => [`var(--${pairColors[at]})`, name]);
  if (state.job !== 'difference') return files;
  return files.concat([['var(--blue)', (state.swap ? names.toReversed() : names).join(' less ')]]);
}

export function lineWorkbench(first: LineSources, host: StationHost) {
  const { pool } = host;
  const station = new Station<LineAnswer>(host);
  const { runner } = station;
  const bearings = new Bearings();
  const key = h('p', { class: 'picture-key' });
  let data = load(first);
  const inputs = lineInputs(() => data.alone);
  const sheetFor = (state: LineState) => (isOverlay(state) ? data.both : data.alone);
  const example = (name: string, state: (length: (units: number) => number) => Partial<LineState>) => ({
    name,
    get state() {
      return state((units) => lengthOn(data.alone, units));
    },
  });
  station.present(first.newest);

  const bench = figure({
    id: 'lines',
    title: 'Lines and polygons',
    hint: 'Drag to pan, and pinch or press + to zoom. Type a length as 50, or 1.5 km.',
    view: { bounds: [-margin, -margin, margin, margin], pan: true },
    aspect: 1.3,
    inputs,
    upgrade: (given) => upgradeLengths(given, data.alone),
    extras: { head: station.head, foot: key },
    cases: [
      example('Dark corners', (length) => ({ overlap: 'allow', lineWidth: length(14), look: 'overdraw' })),
      example('One corridor', (length) => ({ job: 'buffer', radius: length(12) })),
      example('Tapered dashes', (length) => ({
        dashLength: length(20),
        lineWidth: length(9),
        cap: 'butt',
        taper: true,
        colors: true,
      })),
    ],
    compute(state) {
      const sheet = sheetFor(state);
      showKey(key, keyOf(data.names, state));
      return runner.ask({ ...state, look: '' }, (control) => perform({ pool, control, sheet, state }));
    },
    waiting: () => runner.waiting,
    draw(scene, { state, result }) {
      const shown = result ?? { sheet: sheetFor(state), state: { ...state, job: 'buffer' as const } };
      const { look } = state;
      if (result?.triangles?.indices.length)
        scene.triangles(result.triangles, {
          opacity: fillOpacity,
          wireframe: look === 'wireframe',
          overdraw: look === 'overdraw',
        });
      for (const { paths, ...style } of hairlinesOf(shown)) trace(scene, paths, style);
      const { geographic } = shown.sheet;
      bearings.show(
        scene.lens,
        shown.sheet.unitAt(scene.lens.center[1]),
        geographic,
        geographic ? [0, 1] : undefined,
      );
    },
    readout: ({ result }) => result?.words ?? station.excuse,
    code: ({ state }) => declarations[state.job],
    test: ({ result }) => result?.check?.(),
  });

  station.mount(
    bench,
    {
      async svg(answer) {
        const shown = nonEmpty(await answer());
        return svgText(shown, bench.snapshot.inputs.look as string, hairlinesOf(shown), currentPalette());
      },
      geojson: async (answer, control) =>
        geoJsonText(await resultFeatures(nonEmpty(await answer()), pool, control)),
      obj: async (answer) => resultObj(nonEmpty(await answer())),
    },
    bearings.element,
  );
  return {
    figure: bench,
    show(sources: LineSources) {
      data = load(sources);
      station.present(sources.newest);
      adoptDefaults(bench, inputs, defaultLengths(data.alone));
    },
  };
}
