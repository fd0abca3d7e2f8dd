import { mollerTrumbore } from 'raystroke/explain';
import { figure, format, point, slider, tex } from '../../kit.js';
import { stepOf } from '../../lessons/story.js';
import { range } from '../../lessons/vectors.js';
import { type Corners, downAt, shoot, testOf, verdict } from './shots.js';

const spacing = 0.4;
const samples = range(45).flatMap((column) =>
  range(29).map((row) => [(column - 17.5) * spacing, (row - 13.5) * spacing]),
);

export const slackFigure = () =>
  figure({
    id: 'slack',
    title: 'One corner of a large triangle',
    hint: 'Each dot is a ray, straight down; the red ones hit only in the recipe. Change the triangle’s size.',
    view: { bounds: [-5, -4, 8, 4] },
    inputs: {
      probe: point([3, -1], {
        label: 'Ray to inspect',
        color: 'ink',
        min: [-5, -4],
        max: [8, 4],
        snap: 0.05,
      }),
      size: slider(2000, { label: 'Size of the triangle', min: 4, max: 4000, log: true, unit: 'm' }),
    },
    cases: [
      {
        name: 'Four metres across',
        note: 'The fringe is four millimetres wide, and nobody notices.',
        state: { size: 4 },
      },
      {
        name: 'A metre off the cliff',
        note: 'On a triangle two kilometres across, you can stand on the air.',
        state: { size: 2000, probe: [3, -1] },
      },
    ],
    compute({ probe, size }) {
      const corners: Corners = [
        [0, 0, 0],
        [size / 2, size, 0],
        [size, 0, 0],
      ];
      return { shot: shoot(downAt(probe), corners), field: samples.map((at) => shoot(downAt(at), corners)) };
    },
    draw(scene, { state: { size }, result: { shot, field } }) {
      const shown = Math.min(1, 60 / size);
      scene.polygon(
        shot.corners.map(([x, y]) => [x * shown, y * shown]),
        { color: 'blue', fill: 0.12, width: 2 },
      );
      for (const { ray, hit, taught } of field) {
        scene.dot(ray.origin, {
          color: hit ? 'blue' : taught ? 'red' : 'faint',
          radius: hit || taught ? 2.5 : 1.2,
        });
      }
      scene.line(
        [
          [-4, 3],
          [-3, 3],
        ],
        { width: 3 },
      );
      scene.label([-3.5, 3], '1 m', { offset: [0, -5], small: true });
    },
    formulas: ({ state: { size } }) => [
      tex`\red{\text{fringe}} = 0.001 \times ${size}\text{ m} = \red{${size / 1000}\text{ m}}`,
    ],
    readout: ({ state: { probe }, result: { shot } }) =>
      `${probe[1] < 0 ? `This ray passes ${format(-probe[1])} m below the bottom edge. ` : ''}${verdict(shot)}`,
    code: ({ result: { shot } }) =>
      stepOf('recipe.triangle.u', () => mollerTrumbore(shot.ray, ...shot.corners)),
    test: ({ result }) => testOf(result.shot),
  });
