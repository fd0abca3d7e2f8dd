import { penetration } from 'raystroke';
import { overlapAtEnd } from 'raystroke/explain';
import { choice, figure, format, js, point, slider, tex } from '../../kit.js';
import { type Captions, soFar, tell } from '../../lessons/story.js';
import { along, dot, radians } from '../../lessons/vectors.js';
import { bodyAt, drawShadows, filled, ghost, gripBox, room, solid, stage } from './bodies.js';

const obstacles = {
  block: bodyAt([2, 0], [1.5, 2.2]),
  wall: bodyAt([2, 0], [0.1, 3]),
  post: bodyAt([2, 0], [0.25, 0.25]),
};

const captions: Captions = {
  'recipe.overlap.axis': ([, , , depth]) =>
    depth > 0
      ? `Along {purple|this axis} the shadows overlap by ${format(depth)}. A push that long would part them.`
      : 'Along {purple|this axis} there is a gap between the shadows, so the boxes do not overlap.',
  'recipe.overlap.deepest': () =>
    'The {orange|shortest push} wins. The corner that lies farthest against it is the {red|deepest vertex}.',
};

export const pushOutFigure = () =>
  figure({
    id: 'push-out',
    title: 'The shortest way out',
    hint: 'Drag the box into the block, and step through the axes.',
    view: stage,
    aspect: 1.9,
    inputs: {
      center: point([-0.4, 0.6], { label: 'The box', ...room }),
      angle: slider(25, { label: 'Angle', min: -90, max: 90, step: 1, unit: '°' }),
      obstacle: choice('block', {
        label: 'Obstacle',
        options: { block: 'Block', wall: 'Thin wall', post: 'Post' },
      }),
    },
    cases: [
      {
        name: 'Past the middle',
        note: 'The box came from the left, but the shortest way out is onward.',
        state: { center: [2.6, 0.4], obstacle: 'wall' },
      },
      {
        name: 'A post in the face',
        note: 'The deepest vertex is nowhere near the post.',
        state: { center: [0.7, -0.4], obstacle: 'post' },
      },
    ],
    compute({ center, angle, obstacle }) {
      const pair = [bodyAt(center, [1.5, 1], radians(angle)), obstacles[obstacle]] as const;
      return {
        pair,
        shipped: penetration(...pair),
        ...tell(() => overlapAtEnd(pair[0], [0, 0], pair[1]), captions),
      };
    },
    steps: ({ story }) => story,
    draw(scene, { result: { pair, answer, story }, step }) {
      const [body, obstacle] = pair;
      const { name, values } = story[step];
      const [normal, depth] = [values.slice(0, 2), values[3]];
      const last = name === 'recipe.overlap.deepest' && answer;
      drawShadows(scene, normal, 'purple', [...pair]);
      scene.box(obstacle, solid);
      scene.box(body, filled('blue'));
      gripBox(scene, 'center', body);
      if (depth <= 0) return;
      const color = last ? 'orange' : 'purple';
      const from = last ? answer.vertex : body.center;
      scene.box({ ...body, center: along(body.center, normal, depth) }, { ...ghost, color });
      scene.arrow(from, along(from, normal, depth), { color, width: 3 });
      if (last) scene.dot(answer.vertex, { color: 'red', radius: 6 });
    },
    formulas({ result: { story, answer }, step }) {
      const depths = soFar(story, step, 'recipe.overlap.axis').map((values) => values[3]);
      const list = depths.map((depth) => tex`\purple{${depth}}`).join(',\\,');
      return [
        tex`\orange{\text{depth}} = \orange{${Math.min(...depths)}}`,
        tex`= \min(${list})`,
        answer && step === story.length - 1 && tex`\orange{n} = \orange{${answer.normal}}`,
      ];
    },
    readout({ result: { answer, pair } }) {
      if (!answer) return 'The boxes do not overlap.';
      const [x, y] = answer.normal;
      const way = Math.abs(x) > Math.abs(y) ? (x < 0 ? 'left' : 'right') : y < 0 ? 'down' : 'up';
      const offset = along(answer.vertex, pair[1].center, -1);
      const inside = [
        [1, 0],
        [0, 1],
      ].every((axis, at) => Math.abs(dot(offset, axis)) <= pair[1].halfExtents[at]);
      return `The shortest way out is {orange|${format(answer.depth)} ${way}}. The deepest vertex is ${inside ? 'in' : '{red|outside}'} the obstacle.`;
    },
    test: ({ result: { pair, answer, shipped } }) => js`
      const [box, obstacle] = ${pair};
      assert.deepEqual(explain.overlapAtEnd(box, [0, 0], obstacle), ${answer});
      near(penetration(box, obstacle)?.depth ?? 0, ${shipped?.depth ?? 0});`,
  });
