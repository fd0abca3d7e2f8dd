import { stroke, type Vec2 } from 'raystroke';
import { choice, figure, format, js, point, slider, tex, toggle } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';
import type { Samples } from '../../samples/catalog.js';
import { timed } from '../../shell/timing.js';
import { joins } from './plane.js';

/** The width, in degrees, that the triangles are made at. The vertex shader changes it. */
const madeAt = 0.02;

/** Cuts a line where it jumps across the map at 180°. */
function cutAtDateLine(line: Vec2[]): Vec2[][] {
  const starts = line.flatMap(([x], at) => (at === 0 || Math.abs(x - line[at - 1][0]) > 180 ? at : []));
  return starts.map((start, at) => line.slice(start, starts[at + 1])).filter((part) => part.length > 1);
}

function nearestLine(lines: Vec2[][], [x, y]: Vec2): Vec2[] {
  const gaps = lines.map((line) =>
    line.reduce(
      (least, at) => Math.min(least, (at[0] - x) ** 2 + (at[1] - y) ** 2),
      Number.POSITIVE_INFINITY,
    ),
  );
  return lines[gaps.indexOf(Math.min(...gaps))];
}

export function bordersFigure(borders: Samples['borders']) {
  const lines = (borders.features[0].geometry.coordinates as Vec2[][]).flatMap(cutAtDateLine);
  const points = lines.reduce((sum, line) => sum + line.length, 0);
  const optionsFor = (join: keyof typeof joins) => ({
    width: madeAt,
    join,
    tolerance: madeAt / 40,
    attributes: ['normals' as const],
  });
  const strokeWorld = (join: keyof typeof joins) => {
    const { value: triangles, milliseconds } = timed(() => stroke(lines, optionsFor(join)));
    return { join, triangles, milliseconds };
  };
  let world: ReturnType<typeof strokeWorld> | undefined;

  return figure({
    id: 'borders',
    title: 'Every border and coast',
    hint: 'Drag to pan. Pinch, scroll or press + to zoom. The handle picks a line.',
    view: { bounds: [-180, -58, 180, 86], pan: true },
    wide: true,
    aspect: 2.5,
    inputs: {
      probe: point([-19, 63], { label: 'Picked line', color: 'orange', min: [-180, -90], max: [180, 90] }),
      width: slider(1, { label: 'Width', min: 0.5, max: 24, step: 0.5, unit: 'px' }),
      join: choice('miter', { label: 'Join', options: joins }),
      wireframe: toggle(false, { label: 'Wireframe', incidental: true }),
      overdraw: toggle(false, { label: 'Overdraw', incidental: true }),
    },
    cases: [
      {
        name: 'Fjords',
        note: 'Most segments here are shorter than the line is wide.',
        state: { width: 10, join: 'round', overdraw: true, probe: [6, 61] },
        camera: { center: [6.5, 61, 0], zoom: 26 },
      },
      {
        name: 'Crete',
        note: 'Close up, each segment and each join shows its triangles.',
        state: { width: 20, wireframe: true, probe: [24.9, 35.2] },
        camera: { center: [24.9, 35.3, 0], zoom: 110 },
      },
    ],
    compute({ join, probe }) {
      if (world?.join !== join) world = strokeWorld(join);
      const picked = nearestLine(lines, probe);
      return { ...world, picked, pickedTriangles: stroke(picked, optionsFor(join)) };
    },
    draw(scene, { state: { width, wireframe, overdraw }, result }) {
      const widen = (width * scene.pixel - madeAt) / 2;
      scene.triangles(result.triangles, { widen, wireframe, overdraw, opacity: wireframe ? 0.3 : 1 });
      if (!overdraw)
        scene.triangles(result.pickedTriangles, { widen, color: 'orange', opacity: wireframe ? 0.3 : 1 });
    },
    formulas: ({ state }) => [
      tex`\text{vertex} = \text{point} + \frac{\blue{${state.width}}\,\text{px}}{2}\, \green{n}`,
    ],
    readout: ({ result }) =>
      `${format(points)} points became **${format(result.triangles.indices.length / 3)} triangles** in ${format(result.milliseconds, 2)} ms. The {orange|picked line} has ${format(result.picked.length)} points.`,
    code: { file: 'core/src/stroke/stroke.cpp', find: '> stroke(' },
    test: ({ state, result }) => js`
      const triangles = stroke(${result.picked}, ${optionsFor(state.join)});
      near(area(triangles), ${paintedArea(result.pickedTriangles)});`,
  });
}
