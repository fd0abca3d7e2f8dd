import { figure, js, point, tex, toggle } from '../../kit.js';
import { aimed, pointAt } from '../../lessons/rays.js';
import { bothMethods } from '../../lessons/story.js';
import { between, range } from '../../lessons/vectors.js';
import { type Corners, recipeLine, shoot } from './shots.js';

const rayCount = 120;
const [left, right] = [
  [-3.7, -0.9, 0.3],
  [3.9, 0.7, 0.1],
];
const halves: Corners[] = [
  [left, [-0.3, 3.1, -0.1], right],
  [right, [0.7, -2.9, -0.2], left],
];

export const cracksFigure = () =>
  figure({
    id: 'cracks',
    title: 'Light through a closed roof',
    hint: 'Every ray is aimed at the shared edge. Move the lamp.',
    view: { target: [0, 0, 0.6], radius: 5, yaw: 8, pitch: 20, tallness: 0.85 },
    panes: bothMethods,
    aspect: 1.4,
    inputs: {
      lamp: point([0.6, 0.4, 3.7], {
        label: 'Lamp',
        color: 'gold',
        min: [-3, -2, 2],
        max: [3, 2, 4.5],
        snap: 0.01,
      }),
      slack: toggle(false, { label: 'Give the recipe its slack' }),
    },
    cases: [
      {
        name: 'With slack',
        note: 'The cracks close. The next figure shows the price.',
        state: { slack: true },
      },
    ],
    compute({ lamp, slack }) {
      const rays = range(rayCount).map((index) =>
        aimed(lamp, between(left, right, (index + 0.5) / rayCount)),
      );
      const shots = rays.map((ray) =>
        halves.map((corners) => shoot(ray, corners, { slack: slack ? 0.001 : 0 })),
      );
      const leaks = (['taught', 'hit'] as const).map((method) =>
        rays.filter((_, index) => shots[index].every((shot) => !shot[method])),
      );
      return { rays, leaks };
    },
    draw(scene, { result: { rays, leaks }, pane }) {
      for (const [index, corners] of halves.entries())
        scene.polygon(corners, { color: index ? 'blue' : 'purple', fill: 0.3 });
      for (const ray of rays)
        scene.line([ray.origin, pointAt(ray, 1)], { color: 'gold', width: 1, opacity: 0.35 });
      for (const ray of leaks[pane])
        scene.line([pointAt(ray, 1), pointAt(ray, 2.2)], { color: 'red', width: 1.5, through: 0.8 });
    },
    formulas: ({ state: { slack } }) => [
      tex`\text{each triangle asks: is my } \orange{u} \ge ${slack ? -0.001 : 0}\,?`,
    ],
    readout({
      result: {
        leaks: [taught, shipped],
      },
    }) {
      const recipe = `The recipe lets ${taught.length || 'none'} of ${rayCount} rays through.`;
      return `${taught.length ? `{red|${recipe}}` : recipe} raystroke lets ${shipped.length || 'none'} through.`;
    },
    code: recipeLine('const bool uFits'),
    test: ({ state: { lamp, slack }, result: { leaks } }) => js`
      const [origin, left, right] = ${[lamp, left, right]};
      const halves = ${halves};
      const rays = Array.from({ length: ${rayCount} }, (_, index) => {
        const aim = left.map((from, axis) => from + (right[axis] - from) * ((index + 0.5) / ${rayCount}));
        return { origin, direction: aim.map((to, axis) => to - origin[axis]) };
      });
      const leaks = (hits) => rays.filter((ray) => !halves.some((corners) => hits(ray, corners))).length;
      assert.equal(leaks((ray, corners) => explain.mollerTrumbore(ray, ...corners, ${{ slack: slack ? 0.001 : 0 }})), ${leaks[0].length});
      assert.equal(leaks((ray, corners) => intersectTriangle(ray, ...corners)), 0);`,
  });
