import { countSteps } from 'raystroke/explain';
import { type Color, figure, format, plural, point, type Scene, slider, tex } from '../../kit.js';
import { type AimedRay, aimed } from '../../lessons/rays.js';
import { between, dot, lengthOf, radians, range } from '../../lessons/vectors.js';
import { agreementTest } from './agreement.js';
import { type Model, modelChoice, type Subjects } from './subjects.js';

const side = 112;
const reach = 5;
const eyeDistance = 20;
/** The cost at the top of the scale. */
const hottest = 24;
const heat: Color[] = ['paper', 'blue', 'purple', 'red', 'orange'];

/** From an eye that circles the model, through (x, y) of the picture. */
function eyeRay(turn: number, [x, y]: number[]): AimedRay {
  const [cosine, sine] = [Math.cos(radians(turn)), Math.sin(radians(turn))];
  return aimed([eyeDistance * sine, -eyeDistance * cosine, 0], [x * cosine, x * sine, y]);
}

function measure({ mesh }: Model, ray: AimedRay) {
  const { result: hit, counts } = countSteps(() => mesh.raycast(ray));
  const [nodes, leaves] = [counts['bvh.visit'] ?? 0, counts['bvh.leaf'] ?? 0];
  const light = hit && Math.abs(dot(hit.normal, ray.direction)) / lengthOf(ray.direction);
  return { t: hit?.t, light, nodes, leaves, cost: nodes + leaves };
}

function render(model: Model, turn: number) {
  const place = (pixel: number) => (2 * reach * (pixel + 0.5)) / side - reach;
  const pixels = range(side * side).map((at) =>
    measure(model, eyeRay(turn, [place(at % side), -place(Math.floor(at / side))])),
  );
  const costs = pixels.map(({ cost }) => cost);
  return {
    model,
    turn,
    pixels,
    mean: costs.reduce((sum, cost) => sum + cost) / costs.length,
    most: Math.max(...costs),
  };
}

function heatOf({ palette }: Scene, cost: number): number[] {
  const place = Math.min(cost / hottest, 1) * (heat.length - 1);
  const below = Math.min(Math.floor(place), heat.length - 2);
  return between(palette[heat[below]], palette[heat[below + 1]], place - below);
}

function imageOf(width: number, colors: ArrayLike<number>[]) {
  const data = new Uint8ClampedArray(4 * colors.length).map((_, at) => 255 * (colors[at >> 2][at & 3] ?? 1));
  return { width, height: colors.length / width, data };
}

export function costFigure(subjects: Subjects) {
  let picture: ReturnType<typeof render> | undefined;
  return figure({
    id: 'cost',
    title: 'What each pixel costs',
    hint: 'One ray for each pixel. Drag the probe about, and turn the model with the slider.',
    view: { bounds: [-reach - 0.8, -reach, reach + 0.8, reach] },
    panes: ['What the rays see', 'What they cost'],
    aspect: 1.25,
    inputs: {
      probe: point([2.9, -1.4], {
        label: 'Pixel to inspect',
        color: 'ink',
        min: [-reach, -reach],
        max: [reach, reach],
      }),
      turn: slider(20, { label: 'Turn', min: 0, max: 180, step: 5, unit: '°' }),
      model: modelChoice(),
    },
    cases: [
      {
        name: 'Edge on',
        note: 'Strands hide one another, and the hidden ones cost almost nothing.',
        state: { turn: 90 },
      },
      {
        name: 'Straws',
        note: 'A sixteenth as many triangles as the knot, at several times the cost.',
        state: { model: 'straws' },
      },
    ],
    compute({ probe, turn, model: name }) {
      const model = subjects.model(name);
      if (picture?.model !== model || picture.turn !== turn) picture = render(model, turn);
      const ray = eyeRay(turn, probe);
      return { picture, ray, probed: measure(model, ray) };
    },
    draw(scene, { result, pane }) {
      const { paper, faint, ink } = scene.palette;
      const scale = range(hottest + 1).map((cost) => heatOf(scene, cost));
      const [dark, bright] = [ink, paper].sort((a, b) => a[0] - b[0]);
      const colors = result.picture.pixels.map(({ light, cost }) => {
        if (pane === 1) return scale[Math.min(cost, hottest)];
        return light === null ? paper : between(between(dark, faint), between(faint, bright, 0.3), light);
      });
      scene.image(imageOf(side, colors), [-reach, -reach, reach, reach]);
      if (pane === 0) return;
      scene.image(imageOf(1, scale.toReversed()), [reach + 0.1, -3, reach + 0.4, 3]);
      scene.label([reach + 0.25, 3], `${hottest}+`, { offset: [0, -4], small: true });
      scene.label([reach + 0.25, -3], '0', { offset: [0, 4], small: true });
    },
    formulas: ({ result: { probed } }) => [
      tex`\text{nodes} + \text{leaves at the probe} = ${probed.nodes} + ${probed.leaves} = \purple{${probed.cost}}`,
    ],
    readout: ({
      result: {
        picture: { model, mean, most },
      },
    }) =>
      `Among ${plural(model.count, 'triangle')}, a ray opens **${format(mean, 2)}** nodes and leaves on average, and ${most} at worst.`,
    code: { file: 'core/src/ray/traverse.hpp', find: 'unsigned reached = query.reaches' },
    test: ({ state, result: { ray, probed } }) => agreementTest(state.model, ray, probed.t),
  });
}
