import { intersectBox } from 'raystroke';
import { record } from 'raystroke/explain';
import { figure, point, tex } from '../../kit.js';
import { NumberLine } from '../../lessons/number-line.js';
import { aimed, gripRay, tIs } from '../../lessons/rays.js';
import { drawSlab, drawStretch, drawWholeLine } from './drawing.js';
import { flatRoom, shoot, testOf } from './shots.js';

const slab = { min: [-1, -1000], max: [2.5, 1000] };
const line = new NumberLine(-4, 6, 1, 1);

export const oneSlabFigure = () =>
  figure({
    id: 'one-slab',
    title: 'One slab',
    hint: 'Drag either handle of the ray, and watch its interval on the number line.',
    view: { bounds: [-8, -3.5, 8, 3.5] },
    aspect: 2.1,
    inputs: {
      origin: point([-6, -2], { label: 'Ray origin', color: 'ink', ...flatRoom }),
      aim: point([-4, -1.2], { label: 'Tip of the direction', color: 'ink', ...flatRoom }),
    },
    cases: [
      {
        name: 'From the right',
        note: 'The far plane comes first, so the two ends swap.',
        state: { origin: [6, -2], aim: [4, -1.2] },
      },
      {
        name: 'Pointing away',
        note: 'The interval is still there, at negative $t$.',
        state: { origin: [4, 0], aim: [6, 0.8] },
      },
      {
        name: 'Parallel',
        note: 'The ray never crosses either plane.',
        state: { origin: [1, -2], aim: [1, 0] },
      },
    ],
    compute({ origin, aim }) {
      const ray = aimed(origin, aim);
      const [step] = record(() => intersectBox(ray, slab)).steps;
      const parallel = step.name === 'box.parallel';
      const always = step.values[1] ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
      const span = parallel ? ([-always, always] as const) : ([step.values[1], step.values[2]] as const);
      return { shot: shoot(ray, slab), step, parallel, span };
    },
    draw(scene, { result: { shot, span } }) {
      scene.grid(1);
      drawSlab(scene, slab, 0);
      drawWholeLine(scene, shot.ray);
      gripRay(scene, shot.ray);
      drawStretch(scene, shot.ray, span, 'orange', 5);
      scene.label([slab.min[0], -3.2], '$x = -1$', { color: 'orange', offset: [-6, 0] });
      scene.label([slab.max[0], -3.2], '$x = 2.5$', { color: 'orange', offset: [6, 0] });
    },
    chart: {
      height: line.height,
      bounds: () => line.bounds,
      draw: (scene, { result: { span } }) => line.draw(scene, [{ label: '$t$', color: 'orange', span }]),
    },
    formulas: ({
      result: {
        shot: { ray },
        parallel,
      },
    }) => [
      String.raw`t = \frac{\orange{x} - o_x}{d_x}`,
      ...[slab.min[0], slab.max[0]].map((plane) => {
        const ratio = tex`\frac{\orange{${plane}} - (${ray.origin[0]})}{${ray.direction[0]}}`;
        return parallel ? ratio : tex`${ratio} = \orange{${(plane - ray.origin[0]) / ray.direction[0]}}`;
      }),
    ],
    readout({
      result: {
        span: [from, to],
        parallel,
      },
    }) {
      if (parallel) return `The ray is ${from < to ? 'always' : 'never'} in the slab.`;
      return `The line is in the slab from {orange|${tIs(from)}} to {orange|${tIs(to)}}.`;
    },
    code: ({ result: { step } }) => step,
    test: ({ result }) => testOf(result.shot),
  });
