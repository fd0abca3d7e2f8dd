import { sweep } from 'raystroke';
import { type Color, figure, format, js, point, slider, tex } from '../../kit.js';
import { type Interval, NumberLine } from '../../lessons/number-line.js';
import { type Captions, type Told, tell } from '../../lessons/story.js';
import { dot, minus, radians } from '../../lessons/vectors.js';
import {
  after,
  bodyAt,
  drawContact,
  drawMove,
  drawShadows,
  filled,
  ghost,
  gripBox,
  outcome,
  room,
  solid,
  stage,
} from './bodies.js';

const line = new NumberLine(0, 1, 0.25, 5);
const colors: Color[] = ['orange', 'purple', 'gold', 'blue'];

const captions: Captions = {
  'sweep.axis'([, , , enter, exit, latest, earliest]) {
    const when =
      enter > exit
        ? 'never'
        : Number.isFinite(enter)
          ? `from time ${format(enter)} to ${format(exit)}`
          : 'all the time';
    return `On this axis the shadows overlap ${when}. ${latest > earliest ? 'That leaves no moment of the frame on which the axes agree.' : ''}`;
  },
};

/** The kernel goes over the axes again after a hit, to settle the last digits. */
function firstPass(story: Told[]): Told[] {
  const axisOf = ({ values }: Told) => values.slice(0, 3);
  const again = story.findIndex(
    (told, index) => index > 0 && dot(axisOf(told), axisOf(story[0])) > 1 - 1e-12,
  );
  return again < 0 ? story : story.slice(0, again);
}

export const exactFigure = () =>
  figure({
    id: 'exact',
    title: 'When the shadows overlap',
    hint: 'Step through the four axes. Each gives an interval of time.',
    view: stage,
    aspect: 2,
    inputs: {
      from: point([-5.5, 2.2], { label: 'Where the frame starts', ...room }),
      to: point([5.5, -1.4], { label: 'Where the frame ends', ...room }),
      post: point([1.2, -0.2], { label: 'The obstacle', color: 'muted', ...room }),
      angle: slider(25, { label: 'Angle of the box', min: 1, max: 89, step: 1, unit: '°' }),
      rise: slider(0, { label: 'Obstacle’s own move, upward', min: -6, max: 6, step: 0.1 }),
    },
    cases: [
      {
        name: 'Both moving',
        note: 'Only the difference of the two moves matters.',
        state: { post: [2.4, -3], rise: 3 },
      },
      {
        name: 'A near miss',
        note: 'The shadows overlap on both of the first two axes, but never at once. The others need no test.',
        state: { post: [0, -2.5] },
      },
    ],
    compute({ from, to, post, angle, rise }) {
      const bodies = [bodyAt(from, [1.3, 0.8], radians(angle)), bodyAt(post, [0.4, 0.9])];
      const moves = [minus(to, from), [0, rise]].map((translation) => ({ translation, spin: 0 }));
      const { answer, story } = tell(
        () => sweep(bodies[0], moves[0].translation, bodies[1], moves[1].translation),
        captions,
      );
      return { bodies, moves, answer, axes: firstPass(story) };
    },
    steps: ({ axes, answer }) => [
      ...axes,
      {
        caption: answer
          ? 'The boxes touch when the {green|latest} of the intervals begins, and that axis is the normal.'
          : 'The boxes do not meet in this frame.',
        code: {
          file: 'core/src/sweep/axes.cpp',
          find: answer ? 'return latest;' : 'if (latest.time > earliestExit',
        },
      },
    ],
    draw(scene, { result: { bodies, moves, axes, answer }, step }) {
      const axis = axes.at(step)?.values;
      const time = axis ? Math.min(Math.max(axis[3], 0), 1) : (answer?.time ?? 1);
      const placed = bodies.map((body, index) => after(body, moves[index], time));
      drawMove(scene, bodies[0], moves[0]);
      scene.box(bodies[1], { ...ghost, color: 'muted' });
      gripBox(scene, 'post', bodies[1]);
      if (axis) drawShadows(scene, axis.slice(0, 2), colors[step], placed);
      scene.box(placed[1], solid);
      scene.box(placed[0], filled(!axis && answer ? 'green' : 'blue'));
      if (!axis && answer) drawContact(scene, answer);
    },
    chart: {
      height: line.height,
      bounds: () => line.bounds,
      draw(scene, { result: { axes }, step }) {
        const seen = axes.slice(0, step + 1).map(({ values }) => values);
        const rows = colors.map(
          (color, row): Interval => ({
            label: `axis ${row + 1}`,
            color,
            span: seen[row] && [seen[row][3], seen[row][4]],
          }),
        );
        const last = seen.at(-1);
        line.draw(scene, [
          ...rows,
          { label: 'all', color: 'green', span: last && [last[5], Math.min(last[6], 1)] },
        ]);
      },
    },
    formulas({ result: { axes }, step }) {
      const seen = axes.slice(0, step + 1).map(({ values }) => values);
      const entries = ['0', ...seen.map((values, row) => tex`${`\\${colors[row]}`}{${values[3]}}`)].join(
        ',\\,',
      );
      return seen.length
        ? [tex`\green{\text{latest start}} = \green{${seen[seen.length - 1][5]}}`, tex`= \max(${entries})`]
        : [];
    },
    readout: ({ result: { answer } }) => `raystroke ${outcome(answer)}.`,
    test: ({ result: { bodies, moves, answer } }) => js`
      const [box, obstacle] = ${bodies};
      assert.deepEqual(sweep(box, ${moves[0].translation}, obstacle, ${moves[1].translation}), ${answer});`,
  });
