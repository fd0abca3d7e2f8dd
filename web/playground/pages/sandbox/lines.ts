import { buffer, fromRings, type Polylines, type Triangles, toRings } from 'raystroke';
import { figure, format, js, plural, raw } from '../../kit.js';
import { duration } from '../../shell/timing.js';
import { callFor, type LineOutput, lineInputs, perform } from './line-jobs.js';
import { type Sheet, sheetReach, unproject } from './sheet.js';
import type { Workbench } from './workbench.js';
import { geoJsonText, objText, svgText } from './writers.js';

const margin = 1.08 * sheetReach;
const view = { bounds: [-margin, -margin, margin, margin], pan: true } as const;

/** The exact calls would hold the page for seconds on so many points, so these open in the fast mode. */
const isLarge = ({ lines }: Sheet) => lines.coords.length > 2 * 100_000;

const declarations = {
  stroke: { file: 'core/include/raystroke/stroke.hpp', find: 'struct StrokeOptions' },
  buffer: { file: 'core/include/raystroke/polygons.hpp', find: 'struct BufferOptions' },
  offset: { file: 'core/include/raystroke/offset.hpp', find: '> offset(' },
  triangulate: { file: 'core/include/raystroke/polygons.hpp', find: '> triangulate(' },
};

function pathsOf({ coords, offsets }: Pick<Polylines, 'coords' | 'offsets'>): number[][][] {
  return [...offsets.subarray(1)].map((end, line) =>
    Array.from({ length: end - offsets[line] }, (_, at) => [
      ...coords.subarray(2 * (offsets[line] + at), 2 * (offsets[line] + at) + 2),
    ]),
  );
}

function cornerOf({ positions, origin }: Triangles, vertex: number): number[] {
  return [origin[0] + positions[2 * vertex], origin[1] + positions[2 * vertex + 1]];
}

/** The region on show. A buffer by 0 unites triangles. */
function regionOf({ polygons, triangles }: LineOutput): number[][][][] {
  if (polygons) return toRings(polygons);
  if (!triangles) return [];
  const ring = (first: number) =>
    [0, 1, 2].map((corner) => cornerOf(triangles, triangles.indices[first + corner]));
  return toRings(
    buffer(fromRings(Array.from({ length: triangles.indices.length / 3 }, (_, at) => [ring(3 * at)])), 0),
  );
}

function summaryOf({ polygons, triangles, lines }: LineOutput): [field: string, size: number, words: string] {
  if (polygons)
    return ['coords', polygons.coords.length, plural(polygons.polygonOffsets.length - 1, 'polygon')];
  if (triangles)
    return ['indices', triangles.indices.length, plural(triangles.indices.length / 3, 'triangle')];
  return ['coords', lines?.coords.length ?? 0, plural((lines?.offsets.length ?? 1) - 1, 'line')];
}

export function lineWorkbench(first: Sheet): Workbench<Sheet> {
  let sheet = first;
  let shown: LineOutput = {};
  const bench = figure({
    id: 'lines',
    title: 'Lines and polygons',
    hint: 'Drag to pan, and pinch or press + to zoom. Lengths are in thousandths of the data’s extent.',
    view,
    aspect: 1.3,
    inputs: lineInputs,
    cases: [
      { name: 'Dark corners', state: { overlap: 'allow', width: 14, look: 'overdraw' } },
      { name: 'One corridor', state: { job: 'buffer', distance: 12 } },
      { name: 'Tapered dashes', state: { dash: 20, width: 9, cap: 'butt', taper: true, colors: true } },
    ],
    compute(state) {
      shown = {};
      const call = callFor(sheet, state);
      const result = perform(call);
      shown = result.value;
      return { call, ...result };
    },
    draw(scene, { state: { look, job }, result: { value } }) {
      if (value.triangles)
        scene.triangles(value.triangles, {
          opacity: 0.55,
          wireframe: look === 'wireframe',
          overdraw: look === 'overdraw',
        });
      if (job !== 'stroke' && !isLarge(sheet)) scene.lines(sheet.lines, { color: 'muted', width: 1 });
      if (value.lines) scene.lines(value.lines, { color: 'blue', width: 1.5 });
    },
    readout({ state, result }) {
      if (state.job === 'triangulate' && sheet.polygons.coords.length === 0)
        return 'This data has no polygons to triangulate.';
      const unit = `${format(Number(sheet.unit.toPrecision(3)))} ${sheet.geographic ? 'm' : 'of the file’s'}`;
      return `${plural(sheet.lines.coords.length / 2, 'point')} gave ${summaryOf(result.value)[2]} in ${duration(result)}. One unit is ${unit}.`;
    },
    code: ({ state }) => declarations[state.job],
    test({ result: { call, value } }) {
      const [field, size] = summaryOf(value);
      return js`
        const result = ${raw(call.name)}(...${call.parameters});
        assert.equal(result.${raw(field)}.length, ${size});`;
    },
  });

  const geojson = () => {
    const restore = (path: number[][]) => path.map((point) => unproject(sheet, point));
    return geoJsonText(
      shown.lines
        ? { type: 'MultiLineString', coordinates: pathsOf(shown.lines).map(restore) }
        : { type: 'MultiPolygon', coordinates: regionOf(shown).map((rings) => rings.map(restore)) },
    );
  };
  const obj = () => {
    const { triangles } = shown;
    if (!triangles) throw new Error('An offset has no triangles. Export it as SVG or GeoJSON.');
    const place = (point: number[]) =>
      sheet.geographic ? point.map((value) => value * sheet.unit) : unproject(sheet, point);
    const vertices = Array.from({ length: triangles.positions.length / 2 }, (_, vertex) => [
      ...place(cornerOf(triangles, vertex)),
      0,
    ]);
    return objText(vertices.flat(), triangles.indices);
  };
  return {
    figure: bench,
    show(content) {
      sheet = content;
      bench.refresh(view);
      if (isLarge(sheet)) bench.restore({ inputs: { overlap: 'allow', join: 'bevel' } });
    },
    exporters: {
      svg: () => svgText(shown.lines ? pathsOf(shown.lines) : regionOf(shown).flat(), !shown.lines, margin),
      geojson,
      obj,
    },
  };
}
