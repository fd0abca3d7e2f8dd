import { choice, figure, h, plural, point, toggle } from '../../../kit.js';
import { along } from '../../../lessons/vectors.js';
import { fill } from '../../../shell/dom.js';
import { adoptDefaults, coordinateFields, during, quantity } from '../fields.js';
import type { Surface } from '../read/content.js';
import { type Source, Station, type StationHost } from '../station.js';
import { objText } from '../writers.js';
import { handleReach, Model } from './model.js';
import { answer, type Hit, type MeshAnswer } from './queries.js';

const moves = during('query', 'sweep', 'slide');
const casts = during('query', 'raycast', 'raycastAll');
const mostListed = 20;

function listHits(list: HTMLElement, model: Model, hits: Hit[]): void {
  const vector = (name: string, numbers: number[]) =>
    h('span', {}, `${name} `, h('code', {}, numbers.join(', ')));
  fill(list, JSON.stringify(hits.slice(0, mostListed + 1)), () => [
    ...hits.slice(0, mostListed).map(({ point, normal, triangle, remark }) =>
      h(
        'li',
        {},
        h('span', {}, h('strong', {}, `Triangle ${triangle}`), `, ${remark}`),
        vector(
          'point',
          point.map((each) => model.tidy(each)),
        ),
        vector(
          'normal',
          normal.map((each) => +each.toFixed(6)),
        ),
      ),
    ),
    ...(hits.length > mostListed ? [h('li', {}, `and ${plural(hits.length - mostListed, 'more hit')}`)] : []),
  ]);
  list.hidden = hits.length === 0;
}

export function meshWorkbench(first: Source<Surface>, host: StationHost) {
  const station = new Station<MeshAnswer>(host);
  const { runner } = station;
  const list = h('ol', { class: 'hits', tabindex: 0, 'aria-label': 'Hits', hidden: true });
  let model = new Model(first.content, host.pool);
  const handle = (label: string) => ({
    label,
    min: Array(3).fill(-handleReach),
    max: Array(3).fill(handleReach),
    control: coordinateFields(label, () => model.coordinates),
  });
  const inputs = {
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
    from: point([-1.3, 0.7, 0.6], { ...handle('Start'), color: 'orange' }),
    to: point([1.2, -0.5, -0.3], { ...handle('End'), when: (state) => moves(state) || casts(state) }),
    side: choice('both', {
      label: 'Side',
      options: { both: 'both', front: 'front', back: 'back' },
      when: casts,
    }),
    shape: choice('sphere', { label: 'Shape', options: { sphere: 'sphere', box: 'box' }, when: moves }),
    size: quantity(0.12, {
      label: 'Half size',
      min: 1e-9,
      max: 100,
      unit: () => '',
      factor: () => model.half,
      span: () => [0.01 * model.half, 0.5 * model.half],
      when: moves,
    }),
    wireframe: toggle(false, { label: 'Wireframe' }),
  };
  station.present(first);

  const bench = figure({
    id: 'mesh',
    title: 'Meshes',
    hint: 'Drag the handles or type their coordinates, in the file’s own units. Drag the background to orbit.',
    view: { target: [0, 0, 0], radius: 1.5, up: 'y' },
    aspect: 1.3,
    inputs,
    extras: { head: station.head, side: list },
    cases: [{ name: 'A sliding ball', state: { query: 'slide' } }],
    compute({ wireframe, ...question }) {
      const asked = model;
      let found: MeshAnswer | undefined;
      try {
        found = runner.ask(question, (control) => answer(asked, question, control));
      } finally {
        listHits(list, model, found?.hits ?? []);
      }
      return found;
    },
    waiting: () => runner.waiting,
    draw(scene, { state, result }) {
      scene.mesh(model.drawn, { wireframe: state.wireframe });
      if (casts(state) || moves(state))
        scene.arrow(state.from, state.to, { color: 'orange', dashed: moves(state) });
      if (!result) return;
      const { question, hits = [], end } = result;
      const marks = (result.marks ?? hits.map((hit) => hit.point)).map((mark) => model.toFitted(mark));
      if (question.query === 'closestPoint') scene.line([question.from, ...marks], { color: 'orange' });
      const { size } = question;
      if (end && question.shape === 'sphere') scene.sphere(model.toFitted(end), size, { color: 'blue' });
      else if (end)
        scene.box(
          { center: model.toFitted(end), halfExtents: [size, size, size] },
          { color: 'blue', fill: 0.6 },
        );
      for (const hit of hits.slice(0, mostListed)) {
        const at = model.toFitted(hit.point);
        const corners = model.cornersOf(hit.triangle).map((corner) => model.toFitted(corner));
        scene.line(corners, { color: 'red', width: 1.5, closed: true });
        scene.arrow(at, along(at, hit.normal, 40 * scene.pixel), { color: 'green', width: 1.5 });
      }
      for (const mark of marks) scene.dot(mark, { color: 'red', through: 0.6 });
    },
    readout: ({ result }) => result?.words ?? station.excuse,
    code: { file: 'core/include/raystroke/mesh.hpp', find: 'class Mesh' },
    test: ({ result }) => result?.check(),
  });

  station.mount(bench, { obj: async () => objText(model.surface.positions, model.surface.indices) });
  return {
    figure: bench,
    show(source: Source<Surface>) {
      station.present(source);
      model.mesh.dispose();
      model = new Model(source.content, host.pool);
      adoptDefaults(bench, inputs, {});
    },
  };
}
