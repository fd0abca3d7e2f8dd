import { sweep } from 'raystroke';
import { halfSteps } from 'raystroke/explain';
import { figure, format, js, point, slider, tex } from '../../kit.js';
import { type Captions, tell } from '../../lessons/story.js';
import { along, minus, radians, range } from '../../lessons/vectors.js';
import {
  after,
  bodyAt,
  cornersOf,
  drawContact,
  filled,
  ghost,
  gripBox,
  outcome,
  room,
  solid,
  stage,
  upright,
} from './bodies.js';

const captions: Captions = {
  'sweep.advance': ([time, gap, , , , step]) =>
    `At time ${format(time, 4)} there is {orange|a gap} of ${format(Math.max(gap, 0))}. No corner can close it in less than ${format(step)} of the frame, so go on by that much.`,
};

export const turningFigure = () =>
  figure({
    id: 'turning',
    title: 'Advancing by what is safe',
    hint: 'Press play. Each outline is one step of the search. Move the post.',
    view: stage,
    aspect: 1.9,
    inputs: {
      from: point([-1.5, 0], { label: 'Where the frame starts', ...room }),
      to: point([-0.5, 0], { label: 'Where the frame ends', ...room }),
      post: point([-2.2, 2.6], { label: 'The post', color: 'muted', ...room }),
      spin: slider(180, { label: 'Turn during the frame', min: 5, max: 720, step: 5, unit: '°' }),
    },
    cases: [
      {
        name: 'Just out of reach',
        note: 'The steps shorten as the tip goes by, then lengthen again.',
        state: { post: [-1, 3.95] },
      },
      {
        name: 'A thrown stick',
        note: 'It moves and turns at once.',
        state: { from: [-4, -1], to: [4, -0.5], post: [3.5, 2.2], spin: 540 },
      },
    ],
    compute({ from, to, post, spin }) {
      const body = bodyAt(from, [3.6, 0.08]);
      const move = { translation: minus(to, from), spin: radians(spin) };
      const obstacle = upright(post, [0.25, 0.25]);
      const { answer, story } = tell(() => sweep(body, move, obstacle), captions);
      return {
        body,
        move,
        obstacle,
        answer,
        advances: story,
        taught: halfSteps(body, move, obstacle, { measureFrom: 'face' }),
      };
    },
    steps: ({ advances, answer }) => [
      ...advances,
      {
        caption: answer
          ? 'The gap has closed: {green|contact}.'
          : 'The last step reaches the end of the frame, so there is no contact.',
        code: {
          file: 'core/src/sweep/advance.cpp',
          find: answer ? 'if (pose.plane.gap + cast.depth <=' : 'if (step >= maxStep)',
        },
      },
    ],
    draw(scene, { result: { body, move, obstacle, advances, answer }, step }) {
      const current = advances.at(step)?.values;
      const time = current?.[0] ?? answer?.time ?? 1;
      for (const tip of [0, 3]) {
        scene.line(
          range(121).map((index) => cornersOf(after(body, move, index / 120))[tip]),
          { color: 'faint', width: 1 },
        );
      }
      scene.box(after(body, move, 1), ghost);
      scene.box(obstacle, { ...solid, fill: 0.6 });
      gripBox(scene, 'from', body);
      gripBox(scene, 'post', obstacle);
      for (const { values } of advances.slice(0, step))
        scene.box(after(body, move, values[0]), { color: 'blue', fill: 0.08, width: 1, opacity: 0.6 });
      scene.box(after(body, move, time), { ...filled(!current && answer ? 'green' : 'blue'), fill: 0.5 });
      if (!current && answer) drawContact(scene, answer);
      if (!current) return;
      const [, gap, nx, ny, , , , , , x, y] = current;
      const edges = [0, gap].map((offset) =>
        [-30, 30].map((far) => along(along([x, y], [nx, ny], offset), [-ny, nx], far)),
      );
      scene.polygon([...edges[0], ...edges[1].reverse()], { color: 'orange', fill: 0.12, width: 1 });
    },
    formulas({ result: { advances, answer }, step }) {
      const current = advances.at(step)?.values;
      if (!current) return answer ? [tex`\green{\text{time}} = \green{${answer.time}}`] : [];
      return [
        tex`\orange{\text{gap}} = \orange{${current[1]}}`,
        tex`\text{time} \leftarrow ${current[0]} + ${current[5]}`,
      ];
    },
    readout({ result: { answer, advances, taught } }) {
      const blind = answer && !taught ? ' {red|The frame ends clear, so the recipe sees nothing.}' : '';
      return `In ${advances.length} steps, raystroke ${outcome(answer)}.${blind}`;
    },
    test: ({ result: { body, move, obstacle, answer, taught } }) => js`
      const [bar, move, post] = ${[body, move, obstacle]};
      assert.deepEqual(explain.halfSteps(bar, move, post, { measureFrom: 'face' }), ${taught});
      assert.deepEqual(sweep(bar, move, post), ${answer});`,
  });
