import { mollerTrumbore } from 'raystroke/explain';
import { figure, point, slider, tex } from '../../kit.js';
import { type AimedRay, aimed, drawRay } from '../../lessons/rays.js';
import { stepOf } from '../../lessons/story.js';
import { along, between, minus, radians, range } from '../../lessons/vectors.js';
import { type Corners, shoot, testOf, verdict } from './shots.js';

const aim = [0, 0, 2.5];

/** A triangle on a spit along the x axis. */
function turned(degrees: number): Corners {
  // Rounded, so that a quarter turn is exactly edge on.
  const [cosine, sine] = [Math.cos, Math.sin].map((part) => Math.round(1e6 * part(radians(degrees))) / 1e6);
  return [
    [-2.5, -1.5],
    [-0.5, 2],
    [2.5, -1.5],
  ].map(([x, y]) => [x, y * cosine, y * sine]) as Corners;
}

const determinantStep = (ray: AimedRay, degrees: number) =>
  stepOf('recipe.triangle.determinant', () => mollerTrumbore(ray, ...turned(degrees)));

export const facingFigure = () =>
  figure({
    id: 'facing',
    title: 'Turning the triangle over',
    hint: 'Turn it with the slider, and watch the box flatten and come out on the other side.',
    view: { target: [0.6, 0.4, 0.5], radius: 5.6, yaw: 50, pitch: 18, tallness: 0.8 },
    aspect: 1.7,
    inputs: {
      origin: point([0, 0, 4], {
        label: 'Ray origin',
        color: 'ink',
        min: [-0.8, -0.8, 4],
        max: [0.8, 0.8, 4],
        snap: 0.05,
      }),
      turn: slider(25, { label: 'Turn', min: 0, max: 360, step: 1, unit: '°', play: 9 }),
    },
    cases: [
      {
        name: 'Edge on',
        note: 'The ray lies in the triangle’s plane, and the box has no volume.',
        state: { turn: 90 },
      },
      { name: 'Face up', note: 'The ray meets the front squarely.', state: { turn: 180 } },
    ],
    compute({ origin, turn }) {
      const ray = aimed(origin, aim);
      const curve = range(73).map((index) => [5 * index, determinantStep(ray, 5 * index).values[3]]);
      const step = determinantStep(ray, turn);
      return { shot: shoot(ray, turned(turn)), step, det: step.values[3], curve };
    },
    draw(scene, { result: { shot } }) {
      const { ray, corners, hit, taught } = shot;
      const [a, b, c] = corners;
      const base = [a, b, along(b, minus(c, a)), c];
      const lid = base.map((corner) => along(corner, ray.direction));
      const box = { color: 'purple', fill: 0.05, width: 1, through: 0.6 } as const;
      scene.polygon(corners, { color: hit && !taught ? 'red' : 'blue', fill: 0.35 });
      scene.polygon(lid, box);
      for (const index of range(4))
        scene.polygon([base[index], base[(index + 1) % 4], lid[(index + 1) % 4], lid[index]], box);
      for (const [to, name, color] of [
        [b, '$e_1$', 'orange'],
        [c, '$e_2$', 'green'],
        [lid[0], '$d$', 'ink'],
      ] as const) {
        scene.arrow(a, to, { color, width: 3, through: 0.8 });
        scene.label(between(a, to), name, { color, offset: [-8, -6] });
      }
      drawRay(scene, ray, taught?.t);
      if (hit)
        scene.dot(hit.point, { color: taught ? 'blue' : 'red', radius: 6, hollow: !taught, through: 1 });
    },
    chart: {
      height: 120,
      bounds: () => [-20, -42, 380, 42],
      draw(scene, { state: { turn }, result: { curve, det } }) {
        scene.box({ min: [0, 0], max: [360, 38] }, { color: 'red', fill: 0.08, width: 0 });
        scene.line(
          [
            [0, 0],
            [360, 0],
          ],
          { color: 'faint', width: 1 },
        );
        scene.line(curve, { color: 'purple' });
        scene.dot([turn, det], { color: 'purple' });
        scene.label([0, 38], 'front: dropped', { color: 'red', offset: [4, 4], small: true });
        scene.label([180, -38], 'back: kept', { color: 'muted', offset: [0, -4], small: true });
      },
    },
    formulas: ({ result: { det } }) => [
      tex`\purple{\det} = \orange{e_1} \cdot (d \times \green{e_2}) = \purple{${det}}`,
    ],
    readout: ({ result: { shot, det } }) =>
      `${det === 0 ? 'The triangle is edge on.' : `The ray sees the **${det > 0 ? 'front' : 'back'}**.`} ${verdict(shot)}`,
    code: ({ result }) => result.step,
    test: ({ result }) => testOf(result.shot),
  });
