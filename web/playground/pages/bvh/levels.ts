import { type Color, figure, format, js, plural, point, raw, type Scene, slider, tex } from '../../kit.js';
import { between, minus, range, scaled } from '../../lessons/vectors.js';
import { type Model, type ModelName, modelChoice, type Subjects, sources } from './subjects.js';
import type { Branch } from './tree.js';

const colors: Color[] = ['blue', 'orange', 'green', 'purple', 'gold'];

function areaOf({ box }: Branch): number {
  const [x, y, z] = minus(box.max, box.min);
  return 2 * (x * y + y * z + z * x);
}

const painted = new WeakMap<
  Branch[],
  { paper: Scene['palette']['paper']; positions: number[]; colors: Uint8Array }
>();

/** The model with each triangle in the colour of its box. It is kept, so that orbiting uploads nothing. */
function paint({ palette }: Scene, { positions, count, tree }: Model, cut: Branch[]) {
  const known = painted.get(cut);
  if (known?.paper === palette.paper) return known;
  const mesh = { paper: palette.paper, positions, colors: new Uint8Array(12 * count) };
  for (const [index, branch] of cut.entries()) {
    const tint = scaled(between(palette[colors[index % colors.length]], palette.paper, 0.4), 255);
    const corners = range(3).flatMap(() => [...tint, 255]);
    for (const triangle of tree.primitivesOf(branch)) mesh.colors.set(corners, 12 * triangle);
  }
  painted.set(cut, mesh);
  return mesh;
}

export const levelsFigure = (subjects: Subjects) =>
  figure({
    id: 'levels',
    title: 'The tree, level by level',
    hint: 'Go down through the levels. Each triangle has the colour of its box. Drag the handle to follow one.',
    view: { target: [0, 0, 0], radius: 5.6, yaw: 20, pitch: 15 },
    inputs: {
      followed: point([2.6, -1.2, -1.6], {
        label: 'Followed triangle',
        color: 'ink',
        min: [-6, -6, -6],
        max: [6, 6, 6],
        pick: (ray, state) => subjects.model(state.model as ModelName).mesh.raycast(ray)?.point ?? null,
      }),
      level: slider(2, { label: 'Level', min: 0, max: 7, step: 1, play: 9 }),
      model: modelChoice(),
    },
    cases: [
      { name: 'The leaves', note: 'The boxes hug the surface.', state: { level: 7 } },
      {
        name: 'Long, slanting triangles',
        note: 'Even a leaf’s box is huge, and nearly all air.',
        state: { model: 'straws', level: 7 },
      },
    ],
    compute(state) {
      const model = subjects.model(state.model);
      const cut = model.tree.cut(Math.round(state.level));
      const nearest = model.mesh.closestPoint(state.followed);
      const holder = cut.find((branch) => model.tree.primitivesOf(branch).includes(nearest?.triangle ?? -1));
      return { model, cut, nearest, holder };
    },
    draw(scene, { state, result: { model, cut, nearest, holder } }) {
      const crowded = cut.length > 80;
      scene.mesh(paint(scene, model, cut));
      for (const [index, { box }] of cut.entries()) {
        scene.box(box, {
          color: colors[index % colors.length],
          fill: 0,
          width: crowded ? 0.8 : 1.5,
          through: crowded ? 0 : 0.2,
        });
      }
      if (!nearest || !holder) return;
      scene.line([state.followed, nearest.point], { width: 1, dashed: true });
      scene.box(holder.box, { fill: 0.08, width: 2.5, through: 0.6 });
      scene.label(state.followed, `one of ${format(holder.count)}`, { offset: [16, 0], small: true });
    },
    formulas({ result: { model, cut } }) {
      const met = cut.reduce((sum, branch) => sum + areaOf(branch), 0) / areaOf(model.tree.root);
      return [
        String.raw`\text{A random line through the root meets}`,
        tex`\frac{\text{all their area}}{\text{the root’s area}} = ${met} \text{ of them}`,
      ];
    },
    readout: ({ result: { model, cut } }) =>
      `${plural(model.count, 'triangle')} in **${plural(cut.length, 'box', 'boxes')}**. The fullest holds ${format(Math.max(...cut.map(({ count }) => count)))}.`,
    code: { file: 'core/src/ray/bvh.cpp', find: 'Bvh::Child Bvh::addNode' },
    test: ({ state, result: { model } }) => js`
      ${sources[state.model]}
      const { result: mesh, counts } = explain.countSteps(() => new Mesh(${raw(state.model)}()));
      assert.equal(counts['bvh.primitives'], ${model.tree.cut(model.tree.depth).length}, 'leaves');
      mesh.dispose();`,
  });
