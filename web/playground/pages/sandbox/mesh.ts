import { Mesh, type Shape, type Vec3 } from 'raystroke';
import {
  choice,
  figure,
  format,
  js,
  type PageContext,
  plural,
  point,
  raw,
  slider,
  toggle,
} from '../../kit.js';
import { along, minus } from '../../lessons/vectors.js';
import { duration, timed } from '../../shell/timing.js';
import type { Surface } from './read/content.js';
import type { Workbench } from './workbench.js';
import { objText } from './writers.js';

const moves = (state: Record<string, unknown>) => state.query === 'sweep' || state.query === 'slide';
const casts = (state: Record<string, unknown>) => state.query === 'raycast' || state.query === 'raycastAll';
const reach = { min: [-4, -4, -4], max: [4, 4, 4] };

/** Centred and scaled to fit from -1 to 1, so that the handles suit every file. */
function fitted({ positions, indices }: Surface) {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (const [at, value] of positions.entries()) {
    low[at % 3] = Math.min(low[at % 3], value);
    high[at % 3] = Math.max(high[at % 3], value);
  }
  const half = Math.max(...minus(high, low)) / 2 || 1;
  return {
    positions: positions.map((value, at) => (value - (low[at % 3] + high[at % 3]) / 2) / half),
    indices,
  };
}

export function meshWorkbench(first: Surface, own: PageContext['own']): Workbench<Surface> {
  const load = (source: Surface) => {
    const drawn = fitted(source);
    return { source, drawn, built: timed(() => own(new Mesh(drawn.positions, drawn.indices))) };
  };
  let model = load(first);
  const view = { target: [0, 0, 0] as Vec3, radius: 1.5, up: 'y' as const };

  const bench = figure({
    id: 'mesh',
    title: 'Meshes',
    hint: 'Drag the handles, or the background to orbit. The mesh is scaled to fit from −1 to 1.',
    view,
    aspect: 1.3,
    inputs: {
      query: choice('raycastAll', {
        label: 'Call',
        options: {
          raycast: 'raycast',
          raycastAll: 'raycastAll',
          closestPoint: 'closestPoint',
          contains: 'contains',
          sweep: 'sweep',
          slide: 'slide',
        },
      }),
      from: point([-1.3, 0.7, 0.6], { label: 'Start', color: 'orange', ...reach }),
      to: point([1.2, -0.5, -0.3], { label: 'End', ...reach, when: (state) => moves(state) || casts(state) }),
      side: choice('both', {
        label: 'Side',
        options: { both: 'both', front: 'front', back: 'back' },
        when: casts,
      }),
      shape: choice('sphere', { label: 'Shape', options: { sphere: 'sphere', box: 'box' }, when: moves }),
      size: slider(0.12, { label: 'Half size', min: 0.01, max: 0.5, step: 0.01, when: moves }),
      wireframe: toggle(false, { label: 'Wireframe' }),
    },
    cases: [{ name: 'A sliding ball', state: { query: 'slide' } }],
    compute({ query, from, to, side, shape, size }) {
      const mesh = model.built.value;
      const step = minus(to, from);
      const ray = { origin: from, direction: step, far: 1 };
      const body: Shape =
        shape === 'sphere'
          ? { center: from, radius: size }
          : { center: from, halfExtents: [size, size, size] };
      const report = <Answer>(
        parameters: unknown[],
        ask: () => Answer,
        tell: (answer: Answer) => { words: string; marks?: number[][]; end?: number[] },
      ) => {
        const { value, milliseconds } = timed(ask);
        return { parameters, value: value as unknown, milliseconds, ...tell(value) };
      };
      const hits = (marks: number[][]) => ({
        words: plural(marks.length, 'hit'),
        marks,
      });
      switch (query) {
        case 'raycast':
          return report(
            [ray, { side }],
            () => mesh.raycast(ray, { side }),
            (hit) => hits(hit ? [hit.point] : []),
          );
        case 'raycastAll':
          return report(
            [ray, { side }],
            () => mesh.raycastAll(ray, { side }),
            (all) => hits(all.map((hit) => hit.point)),
          );
        case 'closestPoint':
          return report(
            [from],
            () => mesh.closestPoint(from),
            (near) => ({
              words: `A distance of ${format(near?.distance ?? Infinity)}`,
              marks: near ? [near.point] : [],
            }),
          );
        case 'contains':
          return report(
            [from],
            () => mesh.contains(from),
            (inside) => ({ words: inside ? 'Inside' : 'Outside' }),
          );
        case 'sweep':
          return report(
            [body, step],
            () => mesh.sweep(body, step),
            (hit) => ({
              words: hit ? `A ${hit.status} at time ${format(hit.time)}` : 'No contact',
              marks: hit?.contacts,
              end: along(from, step, hit?.time),
            }),
          );
        default:
          return report(
            [body, step],
            () => mesh.slide(body, step),
            (slid) => ({ ...hits(slid.hits.map((hit) => hit.point)), end: along(from, slid.displacement) }),
          );
      }
    },
    draw(scene, { state, result: { marks = [], end } }) {
      scene.mesh(model.drawn, { wireframe: state.wireframe });
      if (casts(state) || moves(state))
        scene.arrow(state.from, state.to, { color: 'orange', dashed: moves(state) });
      else for (const mark of marks) scene.line([state.from, mark], { color: 'orange' });
      if (end && state.shape === 'sphere') scene.sphere(end, state.size, { color: 'blue' });
      else if (end)
        scene.box(
          { center: end, halfExtents: [state.size, state.size, state.size] },
          { color: 'blue', fill: 0.6 },
        );
      for (const mark of marks) scene.dot(mark, { color: 'red', through: 0.6 });
    },
    readout: ({ result }) =>
      `${result.words}, in ${duration(result)}. The tree over ${plural(model.drawn.indices.length / 3, 'triangle')} took ${duration(model.built)} to build.`,
    code: { file: 'core/include/raystroke/mesh.hpp', find: 'class Mesh' },
    test: ({ state, result }) => js`
      const mesh = new Mesh(${model.drawn.positions}, ${model.drawn.indices});
      assert.deepEqual(mesh.${raw(state.query)}(...${result.parameters}), ${result.value});`,
  });

  return {
    figure: bench,
    show(content) {
      const next = load(content);
      model.built.value.dispose();
      model = next;
      bench.refresh(view);
    },
    exporters: { obj: () => objText(model.source.positions, model.source.indices) },
  };
}
