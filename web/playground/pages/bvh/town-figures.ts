import { intersectBox, type Vec2 } from 'raystroke';
import { choice, figure, js, plural, point, type Scene, tex } from '../../kit.js';
import { type AimedRay, aimed, drawRay, gripRay, pointAt, tIs } from '../../lessons/rays.js';
import { type Subjects, sources, type Town } from './subjects.js';
import { drawOutline, drawProgress, progressAt, tellWalk } from './walk.js';

const room = { min: [-8, -4.5], max: [8, 4.5], snap: 0.05 };
const view = { bounds: [-8, -4.5, 8, 4.7] } as const;
const rayInputs = (origin: Vec2, aim: Vec2) => ({
  origin: point(origin, { label: 'Ray origin', color: 'ink', ...room }),
  aim: point(aim, { label: 'Tip of the direction', color: 'ink', ...room }),
});

const cast = (town: Town, ray: AimedRay) => ({
  town,
  ray,
  ...tellWalk(town.tree, ['item', 'items'], () => town.set.raycast(ray)),
});

function drawItems(scene: Scene, { boxes }: Town, tested: (index: number) => boolean, hit?: number): void {
  for (const [index, box] of boxes.entries()) {
    const color = index === hit ? 'green' : tested(index) ? 'orange' : 'faint';
    scene.box(box, { color, fill: 0.8, width: boxes.length > 1000 ? 0 : 0.6 });
  }
}

const testOf = ({ town, ray, answer }: ReturnType<typeof cast>) => js`
  ${sources.town}
  const ray = ${ray};
  const flat = town(${town.boxes.length});
  let nearest = Infinity;
  for (let at = 0; at < flat.length; at += 4) {
    const hit = intersectBox(ray, { min: flat.slice(at, at + 2), max: flat.slice(at + 2, at + 4) });
    nearest = Math.min(nearest, hit?.tEnter ?? Infinity);
  }
  const set = new BoxSet(flat, { dimensions: 2 });
  assert.equal(set.raycast(ray)?.tEnter ?? Infinity, nearest);
  near(nearest, ${answer?.tEnter ?? Number.POSITIVE_INFINITY});
  set.dispose();`;

export const everyFigure = (subjects: Subjects) =>
  figure({
    id: 'every',
    title: 'Two ways to find the nearest hit',
    hint: 'Orange items were tested. Aim the ray, then add items.',
    view,
    panes: ['Test every item', 'Walk a tree'],
    inputs: {
      ...rayInputs([-7.4, -0.6], [-5.2, -0.35]),
      count: choice('256', {
        label: 'Items',
        options: { '16': '16', '64': '64', '256': '256', '1024': '1,024', '4096': '4,096' },
      }),
    },
    cases: [
      {
        name: 'Sixteen items',
        note: 'With so few, the tree saves only a handful of tests.',
        state: { count: '16' },
      },
      {
        name: 'Four thousand',
        note: 'The loop does 256 times the work that it did for sixteen. The tree does not.',
        state: { count: '4096' },
      },
    ],
    compute({ origin, aim, count }) {
      const walk = cast(subjects.town(Number(count)), aimed(origin, aim));
      const nearest = Math.min(
        ...walk.town.boxes.map((box) => intersectBox(walk.ray, box)?.tEnter ?? Number.POSITIVE_INFINITY),
      );
      return { ...walk, nearest, progress: progressAt(walk.town.tree, walk.story) };
    },
    draw(scene, { result: { town, ray, answer, nearest, progress }, pane }) {
      const t = pane === 0 ? nearest : (answer?.tEnter ?? Number.POSITIVE_INFINITY);
      if (pane === 1)
        for (const { box } of progress.opened) scene.box(box, { color: 'orange', fill: 0.03, width: 1 });
      drawItems(scene, town, (index) => pane === 0 || progress.tested.includes(index), answer?.index);
      drawRay(scene, ray, t);
      gripRay(scene, ray);
      scene.dot(pointAt(ray, t), { color: 'green' });
    },
    formulas: ({
      result: {
        town,
        progress: { boxTests, tested },
      },
    }) => [
      tex`\text{loop: } \orange{${town.boxes.length}} \text{ items}`,
      tex`\text{tree: } ${boxTests} \text{ boxes} + \orange{${tested.length}} \text{ items} = ${boxTests + tested.length}`,
    ],
    readout: ({ result: { town, answer, progress } }) =>
      `Both ${answer ? `stop at ${tIs(answer.tEnter)}` : 'miss'}. The loop makes **${plural(town.boxes.length, 'test')}** and the tree **${progress.boxTests + progress.tested.length}**.`,
    code: { file: 'core/src/ray/box_search.cpp', find: 'ray::traverse(' },
    test: ({ result }) => testOf(result),
  });

export const walkFigure = (subjects: Subjects) =>
  figure({
    id: 'walk',
    title: 'One ray, one step at a time',
    hint: 'Press play. The strip below is the same tree, drawn from the root down.',
    view,
    aspect: 1.9,
    inputs: rayInputs([-7.4, 0.5], [-5.4, 0.9]),
    cases: [
      {
        name: 'Down an empty street',
        note: 'The ray is turned away near the root.',
        state: { origin: [-7.4, -4.2], aim: [-5, -4.2] },
      },
      {
        name: 'From the middle',
        note: 'Boxes behind the origin are never opened.',
        state: { origin: [3.2, 0.3], aim: [4.2, -0.7] },
      },
    ],
    compute: ({ origin, aim }) => cast(subjects.town(64), aimed(origin, aim)),
    steps: ({ story }) => story,
    draw(scene, { result: { town, ray, story }, step }) {
      const progress = progressAt(town.tree, story, step);
      const { nearest, tested } = progress;
      drawProgress(scene, progress);
      drawItems(scene, town, (index) => tested.includes(index), nearest?.index);
      drawRay(scene, ray, nearest?.t);
      gripRay(scene, ray);
      if (nearest) scene.dot(pointAt(ray, nearest.t), { color: 'green' });
    },
    chart: {
      height: 96,
      bounds: ({ result: { town } }) => [-11, -town.tree.depth - 1.4, 66, 0.4],
      draw: (scene, { result: { town, story }, step }) =>
        drawOutline(scene, town.tree, progressAt(town.tree, story, step)),
    },
    formulas({ result: { town, story }, step }) {
      const { opened, waiting, nearest } = progressAt(town.tree, story, step);
      return [
        tex`\orange{\text{opened}} = \orange{${opened.size}} \text{ of } ${town.tree.branches.size}`,
        tex`\blue{\text{met, not opened}} = \blue{${waiting.size}}`,
        tex`\green{t_\text{nearest}} = \green{${nearest?.t ?? Number.POSITIVE_INFINITY}}`,
      ];
    },
    readout: ({ result: { town, story, answer } }) =>
      `The ray ${answer ? 'finds its hit' : 'misses'} after testing ${progressAt(town.tree, story).tested.length} of 64 items.`,
    test: ({ result }) => testOf(result),
  });
