import { figure, point, tex } from '../../kit.js';
import { pointAt } from '../../lessons/rays.js';
import { bothMethods } from '../../lessons/story.js';
import { radians, range } from '../../lessons/vectors.js';
import { flatRoom, recipeLine, shoot, testOf } from './shots.js';

const box = { min: [-4, -2.5], max: [-1, -0.5] };
const directions = range(120).map((index) =>
  [Math.cos, Math.sin].map((part) => part(radians(3 * index + 1.5))),
);

export const behindFigure = () =>
  figure({
    id: 'behind',
    title: 'Rays in every direction',
    hint: 'Blue rays hit the box, and red ones only claim to. Move their origin round it.',
    view: { bounds: [-5, -3.6, 5, 3.6] },
    panes: bothMethods,
    aspect: 1.4,
    inputs: {
      origin: point([1.2, 0.6], {
        label: 'Origin of the rays',
        color: 'ink',
        ...flatRoom,
        min: [-5, -3.5],
        max: [5, 3.5],
      }),
    },
    cases: [
      {
        name: 'Level with the box',
        note: 'Half of all directions are false hits.',
        state: { origin: [1.2, -1.5] },
      },
      { name: 'Inside', note: 'Now every ray really is a hit.', state: { origin: [-2.5, -1.5] } },
    ],
    compute({ origin }) {
      const shots = directions.map((direction) => shoot({ origin, direction }, box));
      return { shots, phantoms: shots.filter(({ taught, hit }) => taught && !hit) };
    },
    draw(scene, { result: { shots }, pane }) {
      for (const { ray, hit, taught } of shots) {
        const phantom = pane === 0 && taught && !hit;
        const end = pointAt(ray, hit ? (hit.inside ? hit.tExit : hit.tEnter) : 20);
        scene.line([ray.origin, end], {
          color: hit ? 'blue' : phantom ? 'red' : 'grid',
          width: hit || phantom ? 1.3 : 1,
        });
      }
      scene.box(box, { color: 'blue', width: 2 });
    },
    formulas: ({
      result: {
        phantoms: [first],
      },
    }) => {
      if (!first) return [];
      const { origin, direction } = first.ray;
      const axis = [0, 1].find((each) => origin[each] < box.min[each] || origin[each] > box.max[each]) ?? 0;
      const [from, to] = [box.min, box.max]
        .map((corner) => (corner[axis] - origin[axis]) / direction[axis])
        .sort((a, b) => a - b);
      return [tex`\text{one red ray: } [${from},\,${to}] \text{ is clamped to } \red{[0, 0]}`];
    },
    readout({ result: { shots, phantoms } }) {
      const hits = `Of ${shots.length} rays, ${shots.filter(({ hit }) => hit).length} meet the box.`;
      return `${hits} ${phantoms.length ? `{red|The recipe claims ${phantoms.length} more.}` : 'The recipe agrees.'}`;
    },
    code: recipeLine('if (near < 0 && far < 0)'),
    test: ({ result: { shots, phantoms } }) => testOf(phantoms[0] ?? shots[0]),
  });
