import { clampedSlabs } from 'raystroke/explain';
import { figure, point, tex } from '../../kit.js';
import { drawRay, gripRay, pointAt, tIs } from '../../lessons/rays.js';
import { bothMethods, compare, stepOf } from '../../lessons/story.js';
import { shoot, testOf } from './shots.js';

const wall = [-3, -1, 1].map((y) => ({ min: [0.5, y], max: [2.5, y + 2] }));

export const parallelFigure = () =>
  figure({
    id: 'parallel',
    title: 'A wall of three boxes',
    hint: 'The ray is level. Slide it up and down, over the seams.',
    view: { bounds: [-5, -3.6, 5, 3.6] },
    panes: bothMethods,
    aspect: 1.4,
    inputs: {
      origin: point([-4, 1], {
        label: 'Ray origin',
        color: 'ink',
        min: [-4.5, -3.5],
        max: [0, 3.5],
        snap: 0.25,
      }),
    },
    cases: [
      {
        name: 'Through a seam',
        note: 'Tile maps and voxel worlds are full of such rays.',
        state: { origin: [-4, -1] },
      },
      {
        name: 'Beside the seam',
        note: 'A quarter of a unit higher, all is well.',
        state: { origin: [-4, -0.75] },
      },
    ],
    compute({ origin }) {
      const shots = wall.map((box) => shoot({ origin, direction: [1, 0] }, box));
      const nearest = shots.find(({ hit }) => hit) ?? shots[origin[1] < 0 ? 0 : 2];
      return { shots, nearest };
    },
    draw(
      scene,
      {
        result: {
          shots,
          nearest: { ray, hit, taught },
        },
        pane,
      },
    ) {
      const stopped = pane === 0 ? taught : Boolean(hit);
      for (const shot of shots)
        scene.box(shot.box, { color: (pane === 0 ? shot.taught : shot.hit) ? 'blue' : 'muted' });
      drawRay(scene, ray, stopped ? hit?.tEnter : undefined);
      gripRay(scene, ray, ['origin']);
      if (!hit) return;
      if (stopped) scene.dot(pointAt(ray, hit.tEnter), { color: 'blue', radius: 6 });
      else scene.line([pointAt(ray, hit.tEnter), pointAt(ray, 20)], { color: 'red', width: 3 });
    },
    formulas({
      result: {
        nearest: { ray, box, hit, taught },
      },
    }) {
      const test = (sign: string, holds: unknown) =>
        tex`${box.min[1]} ${sign} \green{${ray.origin[1]}} ${sign} ${box.max[1]} \text{ is ${String(Boolean(holds))}}`;
      return [`\\text{the recipe: } ${test('<', taught)}`, `\\text{raystroke: } ${test('\\le', hit)}`];
    },
    readout: ({
      result: {
        nearest: { hit, taught },
      },
    }) =>
      compare(
        taught ? 'hits the wall' : 'misses all three boxes',
        `stops at ${tIs(hit?.tEnter ?? 0)}`,
        taught === Boolean(hit),
      ),
    code: ({ result: { nearest } }) =>
      stepOf('recipe.box.parallel', () => clampedSlabs(nearest.ray, nearest.box)),
    test: ({ result }) => testOf(result.nearest),
  });
