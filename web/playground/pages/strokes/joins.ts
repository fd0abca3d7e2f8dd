import { stroke, type Vec2 } from 'raystroke';
import { choice, figure, format, js, path, type Scene, slider, tex, toggle } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';
import { type Captions, type Told, tell } from '../../lessons/story.js';
import { along } from '../../lessons/vectors.js';
import { caps, corner, joins, namedArrow, pairAt, paper } from './plane.js';

const captions: Captions = {
  'stroke.segment': () => 'Cover the segment with its own rectangle.',
  'stroke.corner': () =>
    'The two rectangles part on the outside of the turn. The {green|outer normals} mark the gap.',
  'stroke.miter': (values) =>
    `The outer edges would meet {orange|${format(values[4])} half widths} from the corner.`,
  'stroke.limit': ([, , , , pointed]) =>
    pointed
      ? 'That is within the {purple|limit}, so the corner gets its point.'
      : 'No point here: it is past the {purple|limit}, or the join is not a miter.',
  'stroke.miterJoin': () => 'Two triangles fill the gap out to the tip.',
  'stroke.roundJoin': ([, , steps]) => `A fan of ${steps} fills the gap, within the tolerance of a true arc.`,
  'stroke.bevelJoin': () => 'One triangle closes the gap: a bevel.',
  'stroke.cap': (values) =>
    ['A butt cap adds nothing.', 'A square cap adds half a width.', 'A round cap adds half a disc.'][
      values[5]
    ],
};

function drawStep(scene: Scene, { name, values }: Told, radius: number): void {
  const at = pairAt(values, 0);
  if (name === 'stroke.segment') {
    const side = (end: Vec2, sign: number) => along(end, pairAt(values, 4), sign * radius);
    const to = pairAt(values, 2);
    scene.polygon([side(at, 1), side(at, -1), side(to, -1), side(to, 1)], { color: 'orange', width: 2 });
  } else if (name === 'stroke.corner') {
    for (const first of [2, 4])
      namedArrow(scene, at, pairAt(values, first), radius, `$n_${first / 2}$`, 'green');
  } else if (name === 'stroke.miter' || name === 'stroke.limit') {
    scene.circle(at, radius, { color: 'orange', fill: 0, dashed: true });
  } else scene.circle(at, radius, { color: 'orange', fill: 0.12 });
}

export const joinsFigure = () =>
  figure({
    id: 'joins',
    title: 'Joins, limits and caps',
    hint: 'Sharpen a corner until its tip leaves the dashed circle.',
    view: paper,
    inputs: {
      line: path(
        [
          [-6, -2.5],
          [-2.5, 1.8],
          [1.5, -1.8],
          [6, 1.5],
        ],
        { label: 'Line', count: [1, 8] },
      ),
      width: slider(1.8, { label: 'Width', min: 0.2, max: 6, step: 0.1 }),
      join: choice('miter', { label: 'Join', options: joins }),
      miterLimit: slider(2.2, {
        label: 'Miter limit',
        min: 1,
        max: 10,
        step: 0.1,
        when: ({ join }) => join === 'miter',
      }),
      cap: choice('butt', { label: 'Cap', options: caps }),
      wireframe: toggle(true, { label: 'Wireframe' }),
    },
    cases: [
      {
        name: 'A corner of 5°',
        note: 'Past the limit, the spike becomes a bevel.',
        state: { line: corner(5), width: 0.6, miterLimit: 4 },
      },
      {
        name: 'Doubling back',
        note: 'The round join becomes half a disc.',
        state: {
          line: [
            [-6, 0],
            [3, 0],
            [-2, 0],
          ],
          join: 'round',
        },
      },
      {
        name: 'Wider than long',
        note: 'Nothing strays farther from the line than half the width.',
        state: {
          line: [
            [-0.5, -0.5],
            [0.5, -0.5],
            [0.5, 0.5],
          ],
          width: 6,
          join: 'round',
          cap: 'round',
        },
      },
      {
        name: 'One point',
        note: 'Its two caps make a disc, or a square.',
        state: { line: [[0, 0]], width: 4, cap: 'round' },
      },
    ],
    compute({ line, width, join, miterLimit, cap }) {
      const options = { width, join, miterLimit, cap };
      const { answer: triangles, story: steps } = tell(
        () => stroke(line, { ...options, attributes: ['distances'] }),
        captions,
      );
      const miters = steps.filter(({ name }) => name === 'stroke.miter').map(({ values }) => values);
      return { options, triangles, miters, steps };
    },
    steps: ({ steps, triangles }) => [
      ...steps,
      {
        caption: `Done: ${triangles.indices.length / 3} triangles.`,
        code: steps.findLast(({ name }) => name === 'stroke.limit')?.code,
      },
    ],
    draw(scene, { state, result: { triangles, miters, steps }, step }) {
      const radius = state.width / 2;
      scene.grid(1);
      scene.triangles(triangles, { opacity: step < steps.length ? 0.12 : 0.28, wireframe: state.wireframe });
      scene.line(state.line, { color: 'blue' });
      for (const values of state.join === 'miter' ? miters : []) {
        const [at, miter] = [pairAt(values, 0), pairAt(values, 2)];
        scene.circle(at, radius * state.miterLimit, { color: 'purple', fill: 0, dashed: true });
        scene.line([at, along(at, miter, radius)], { color: 'orange', dashed: values[4] > state.miterLimit });
        scene.dot(along(at, miter, radius), { color: 'orange', hollow: values[4] > state.miterLimit });
      }
      if (steps[step]) drawStep(scene, steps[step], radius);
    },
    formulas({ state, result: { miters } }) {
      const ratio = Math.max(...miters.map((values) => values[4]));
      const verdict =
        state.join === 'miter'
          ? tex`${ratio > state.miterLimit ? '>' : '\\le'} \purple{${state.miterLimit}}`
          : '';
      return [
        miters.length > 0 &&
          tex`\frac{\orange{\ell}}{r} = \frac{2}{|\green{n_1 + n_2}|} = \orange{${ratio}} ${verdict}`,
      ];
    },
    test: ({ state, result }) => js`
      const triangles = stroke(${state.line}, ${{ ...result.options, attributes: ['distances'] }});
      assert.equal(triangles.indices.length / 3, ${result.triangles.indices.length / 3});
      near(area(triangles), ${paintedArea(result.triangles)});`,
  });
