import { mollerTrumbore } from 'raystroke/explain';
import { distinct, figure, plural, point, slider, tex } from '../../kit.js';
import { stepOf } from '../../lessons/story.js';
import { along, lengthOf, minus, range, scaled } from '../../lessons/vectors.js';
import { type Corners, downAt, shoot, testOf } from './shots.js';

const spokes = 16;

function vertex(ring: number, spoke: number): number[] {
  const angle = (2 * Math.PI * (spoke + ring / 2)) / spokes;
  return scaled([Math.cos(angle), Math.sin(angle), 0], 0.5 * 0.76 ** ring);
}

/** A disc one unit across, whose triangles shrink toward its middle. */
const disc = range(12).flatMap((ring) =>
  range(spokes).flatMap((spoke): Corners[] => [
    [vertex(ring, spoke), vertex(ring + 1, spoke), vertex(ring, spoke + 1)],
    [vertex(ring, spoke + 1), vertex(ring + 1, spoke), vertex(ring + 1, spoke + 1)],
  ]),
);

const middleOf = ([a, b, c]: Corners) => scaled(along(along(a, b), c), 1 / 3);

export const smallFigure = () =>
  figure({
    id: 'small',
    title: 'The same mesh at another size',
    hint: 'One ray goes straight down through the middle of each triangle. Shrink the mesh.',
    view: { bounds: [-0.55, -0.55, 0.55, 0.55] },
    inputs: {
      probe: point([0.3, 0.1], {
        label: 'Triangle to inspect',
        color: 'ink',
        min: [-0.5, -0.5],
        max: [0.5, 0.5],
      }),
      size: slider(0.04, { label: 'Width of the mesh', min: 0.01, max: 1, log: true, unit: 'm' }),
      epsilon: slider(1e-5, { label: 'Epsilon', min: 1e-7, max: 1e-3, log: true }),
    },
    cases: [
      { name: 'A metre wide', note: 'At this size the recipe passes its tests.', state: { size: 1 } },
      { name: 'A centimetre wide', note: 'Nothing about the shape has changed.', state: { size: 0.01 } },
    ],
    compute({ probe, size, epsilon }) {
      const shots = disc.map((unit) => {
        const corners = unit.map((corner) => scaled(corner, size)) as Corners;
        return shoot(downAt(middleOf(corners)), corners, { epsilon });
      });
      const distances = disc.map((corners) => lengthOf(minus(probe, middleOf(corners))));
      const chosen = distances.indexOf(Math.min(...distances));
      const { ray, corners } = shots[chosen];
      const step = stepOf('recipe.triangle.determinant', () => mollerTrumbore(ray, ...corners, { epsilon }));
      return { shots, chosen, step, det: step.values[3] };
    },
    draw(scene, { result: { shots, chosen } }) {
      for (const [index, corners] of disc.entries()) {
        scene.polygon(corners, {
          color: shots[index].taught ? 'blue' : 'red',
          fill: shots[index].taught ? 0.14 : 0.45,
          width: 0,
        });
      }
      for (const corners of disc) scene.line(corners, { color: 'paper', width: 1, closed: true });
      scene.line(disc[chosen], { color: 'purple', width: 2.5, closed: true });
    },
    formulas({ state: { epsilon }, result: { det } }) {
      const [value, limit] = distinct(det, -epsilon);
      return [
        tex`\purple{\det} = -2 \times \text{area} = \purple{${det}}`,
        det < -epsilon
          ? tex`\blue{\text{kept: }} \purple{${value}} < ${limit}`
          : tex`\red{\text{dropped: }} \purple{${value}} \ge ${limit}`,
      ];
    },
    readout({ result: { shots } }) {
      const lost = shots.filter(({ taught }) => !taught).length;
      const kernel = `raystroke loses ${shots.filter(({ hit }) => !hit).length || 'none'}.`;
      return lost
        ? `{red|The recipe loses ${lost} of ${plural(shots.length, 'triangle')}.} ${kernel}`
        : `The recipe loses no triangle. ${kernel}`;
    },
    code: ({ result }) => result.step,
    test: ({ result: { shots, chosen } }) => testOf(shots[chosen]),
  });
