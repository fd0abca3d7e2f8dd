import { sweep } from 'raystroke';
import { cornerRays } from 'raystroke/explain';
import { figure, format, js, point, slider, tex } from '../../kit.js';
import { atEnd, type Captions, compare, soFar, tell } from '../../lessons/story.js';
import { along, minus } from '../../lessons/vectors.js';
import {
  after,
  bodyAt,
  drawContact,
  drawMove,
  filled,
  gripBox,
  outcome,
  room,
  solid,
  stage,
  upright,
} from './bodies.js';

const captions: Captions = {
  'recipe.corner.ray': ([, , , time]) =>
    `Cast {orange|a ray} from a leading corner, as long as the move. It ${time <= 1 ? `hits at time ${format(time)}` : 'hits nothing'}.`,
};

export const cornerRaysFigure = () =>
  figure({
    id: 'corner-rays',
    title: 'Rays from the leading corners',
    hint: 'Drag the post across the box’s path.',
    view: stage,
    aspect: 2,
    inputs: {
      from: point([-6, 0], { label: 'Where the frame starts', ...room }),
      to: point([6, 0], { label: 'Where the frame ends', ...room }),
      post: point([1, 1.5], { label: 'The post', color: 'muted', ...room }),
      height: slider(1.2, { label: 'Height of the post', min: 0.2, max: 8, step: 0.1 }),
    },
    cases: [
      {
        name: 'A thin wall',
        note: 'However fast the box goes, a ray cannot tunnel.',
        state: { height: 8, post: [1, 0] },
      },
      {
        name: 'Between the rays',
        note: 'The post goes straight through the front face.',
        state: { post: [1, 0] },
      },
      {
        name: 'Hit, but late',
        note: 'A corner of the post meets a face of the box before any ray arrives.',
        state: { from: [-6, -2.5], to: [5, 2.5], post: [1, -0.6], height: 0.8 },
      },
    ],
    compute({ from, to, post, height }) {
      const body = bodyAt(from, [1.2, 1.2]);
      const move = { translation: minus(to, from), spin: 0 };
      const obstacle = upright(post, [0.2, height / 2]);
      const told = tell(() => cornerRays(body, move.translation, obstacle), captions);
      const hit = sweep(body, move.translation, obstacle);
      const agree = told.answer && hit ? Math.abs(told.answer.time - hit.time) < 1e-9 : !told.answer && !hit;
      return { body, move, obstacle, hit, agree, ...told };
    },
    steps: ({ story }) => story,
    draw(scene, { result: { body, move, obstacle, story, answer, hit, agree }, step }) {
      scene.box(obstacle, { ...solid, fill: 0.6 });
      drawMove(scene, body, move);
      gripBox(scene, 'post', obstacle);
      if (atEnd(story, step) && !agree) scene.box(after(body, move, answer?.time ?? 1), filled('red'));
      if (atEnd(story, step) && hit) {
        scene.box(after(body, move, hit.time), filled('green'));
        drawContact(scene, hit, 1);
      }
      for (const [x, y, , time] of soFar(story, step, 'recipe.corner.ray')) {
        scene.arrow([x, y], along([x, y], move.translation, Math.min(time, 1)), { color: 'orange' });
        scene.dot([x, y], { color: 'orange' });
      }
    },
    formulas({ result: { story }, step }) {
      const times = soFar(story, step, 'recipe.corner.ray').map((values) => values[3]);
      return times.length ? [tex`\orange{\text{time}} = \min${times} = \orange{${Math.min(...times)}}`] : [];
    },
    readout: ({ result: { answer, hit, agree } }) =>
      compare(answer ? `hits at time ${format(answer.time)}` : 'hits nothing', outcome(hit), agree),
    test: ({ result: { body, move, obstacle, answer, hit } }) => js`
      const [box, move, post] = ${[body, move.translation, obstacle]};
      assert.deepEqual(explain.cornerRays(box, move, post), ${answer});
      assert.deepEqual(sweep(box, move, post), ${hit});`,
  });
