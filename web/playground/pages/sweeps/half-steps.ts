import { penetration, sweep } from 'raystroke';
import { halfSteps } from 'raystroke/explain';
import { choice, distinct, figure, format, js, plural, point, slider, tex } from '../../kit.js';
import { NumberLine } from '../../lessons/number-line.js';
import { atEnd, type Captions, soFar, type Told, tell } from '../../lessons/story.js';
import { along, between, minus, radians, range } from '../../lessons/vectors.js';
import { after, bodyAt, drawMove, filled, outcome, room, solid, stage } from './bodies.js';

const line = new NumberLine(0, 1, 0.25, 3);

const captions: Captions = {
  'recipe.overlap.move': () => 'Move the box to where the frame ends, and look for an overlap.',
  'recipe.halve.start': () => 'There is one. Follow its {red|deepest vertex} from here on.',
  'recipe.halve.step': ([, , , distance, reached, step]) =>
    `Take a step of ${step > 1e-3 ? `1/${1 / step}` : format(step)} of the frame, to time ${format(reached, 4)}. The recipe measures ${format(Math.abs(distance))} still to go.`,
  'recipe.halve.back': ([, , , , , stopped]) =>
    stopped
      ? 'Near enough. Move the body back to here, and report the time.'
      : '{red|It is still going.} We cut it off; as taught, it never stops.',
};

function searchAt(story: Told[], step: number) {
  const tries = [
    ...soFar(story, step, 'recipe.halve.start').map((start) => [...start, 1, 1]),
    ...soFar(story, step, 'recipe.halve.step'),
  ];
  return tries.map(([x, y, , distance, reached, size]) => ({ vertex: [x, y], distance, reached, size }));
}

/** Half an ellipse, to the left of the way from one point to another. */
function hop(from: number[], to: number[]): number[][] {
  const [dx, dy] = minus(to, from);
  return range(25).map((index) => {
    const angle = (Math.PI * index) / 24;
    return along(between(from, to, (1 - Math.cos(angle)) / 2), [-dy, dx], 0.28 * Math.sin(angle));
  });
}

export const halfStepsFigure = () =>
  figure({
    id: 'half-steps',
    title: 'Back and forth by halves',
    hint: 'Press play. Then use the sliders to move the wall, or to give the box a turn.',
    view: stage,
    aspect: 2,
    inputs: {
      from: point([-6.4, 1.8], { label: 'Where the frame starts', ...room }),
      to: point([2, -1.2], { label: 'Where the frame ends', ...room }),
      face: slider(0, { label: 'Position of the wall', min: -3, max: 3, step: 0.1 }),
      spin: slider(0, { label: 'Turn during the frame', min: -270, max: 270, step: 5, unit: '°' }),
      threshold: slider(0.01, { label: 'Threshold', min: 0.001, max: 1, log: true }),
      measureFrom: choice('origin', {
        label: 'Measure from',
        options: { origin: 'The origin', face: 'The face' },
      }),
    },
    cases: [
      {
        name: 'A wall off the origin',
        note: 'The vertex closes in on the face, but its distance from $x = 0$ never shrinks.',
        state: { face: 1.5 },
      },
      {
        name: 'Turning',
        note: 'The vertex that ends deepest is not the one that touches first.',
        state: { spin: 200, measureFrom: 'face' },
      },
      {
        name: 'A loose threshold',
        note: 'Near enough can be on the wrong side of the face.',
        state: { threshold: 0.5, measureFrom: 'face' },
      },
    ],
    compute({ from, to, face, spin, threshold, measureFrom }) {
      const body = bodyAt(from, [1.3, 0.6], 0.4);
      const move = { translation: minus(to, from), spin: radians(spin) };
      const wall = { min: [face, -60], max: [60, 60] };
      const options = { threshold, measureFrom };
      const told = tell(() => halfSteps(body, move, wall, options), captions);
      const left = told.answer && penetration(after(body, move, told.answer.reached), wall);
      return { body, move, wall, options, hit: sweep(body, move, wall), left, ...told };
    },
    steps: ({ story }) => story,
    draw(scene, { result: { body, move, wall, story, answer, hit }, step }) {
      const tries = searchAt(story, step);
      const latest = tries.at(-1);
      scene.box(wall, { ...solid, fill: 0.18 });
      scene.line(
        [
          [0, -9],
          [0, 9],
        ],
        { color: 'muted', width: 1, dashed: true },
      );
      scene.label([0, 3.8], '$x = 0$', { color: 'muted', offset: [6, 0] });
      drawMove(scene, body, move);
      scene.box(after(body, move, latest?.reached ?? 1), filled(answer ? 'orange' : 'blue'));
      if (hit && atEnd(story, step))
        scene.box(after(body, move, hit.time), { color: 'green', fill: 0, dashed: true, width: 2 });
      for (const [index, { vertex }] of tries.slice(1, 8).entries()) {
        const previous = tries[index].vertex;
        scene.line(hop(previous, vertex), { color: 'red', width: 1.2 });
        scene.dot(previous, { color: 'red', radius: 2.5 });
      }
      if (latest) scene.dot(latest.vertex, { color: 'red' });
    },
    chart: {
      height: line.height,
      bounds: () => line.bounds,
      draw(scene, { result: { story, answer, hit }, step }) {
        const latest = searchAt(story, step).at(-1);
        const instant = (time?: number) => (time === undefined ? undefined : ([time, time] as const));
        const window =
          latest && ([latest.reached - latest.size, Math.min(1, latest.reached + latest.size)] as const);
        line.draw(scene, [
          { label: 'search', color: 'orange', span: instant(latest?.reached), before: window },
          { label: 'reported', color: 'red', span: instant(atEnd(story, step) ? answer?.time : undefined) },
          { label: 'true', color: 'green', span: instant(hit?.time) },
        ]);
      },
    },
    formulas({ state: { threshold }, result: { story }, step }) {
      const latest = searchAt(story, step).at(-1);
      const distance = Math.abs(latest?.distance ?? 0);
      const [shown, limit] = distinct(distance, threshold);
      return latest
        ? [tex`|\red{\text{distance}}| = \red{${shown}} ${distance > threshold ? '>' : '\\le'} ${limit}`]
        : [];
    },
    readout({ result: { answer, hit, left } }) {
      const truth = `raystroke ${outcome(hit)}.`;
      if (!answer) return `The frame ends clear of the wall, so the recipe has nothing to do. ${truth}`;
      if (answer.status === 'gave-up') return `{red|The recipe never stops.} ${truth}`;
      const stuck = left ? `, {red|still ${format(left.depth, 2)} deep in the wall}` : '';
      return `After ${plural(answer.halvings, 'step')} the box is at time ${format(answer.reached)}${stuck}. The recipe {red|reports ${format(answer.time)}}. ${truth}`;
    },
    test: ({ result: { body, move, wall, options, answer, hit } }) => js`
      const [box, move, wall] = ${[body, move, wall]};
      assert.deepEqual(explain.halfSteps(box, move, wall, ${options}), ${answer});
      assert.deepEqual(sweep(box, move, wall), ${hit});`,
  });
