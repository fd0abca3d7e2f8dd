import { stroke } from 'raystroke';
import { choice, distinct, figure, format, js, path, type Scene, slider, tex, toggle } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';
import { type Captions, type Told, tell } from '../../lessons/story.js';
import { along } from '../../lessons/vectors.js';
import { caps, corner, joins, namedArrow, pairAt, paper } from './plane.js';

/** The kernel measures every corner before it writes a triangle. */
const measures: Captions = {
  'stroke.corner': () =>
    'The two segments part on the outside of the turn. The {green|outer normals} mark the gap.',
  'stroke.miter': ([, , , , , tangent]) =>
    Number.isFinite(tangent)
      ? `The outer edges meet {orange|${format(tangent)} half widths} past the end of each segment.`
      : 'The line doubles straight back, so the outer edges never meet.',
  'stroke.limit': ([, , , , pointed]) =>
    pointed
      ? 'That is within the {purple|limit}, so the corner gets its point.'
      : 'No point here: it is past the {purple|limit}, or the join is not a miter.',
  'stroke.trim': ([, , , , trimmed]) =>
    trimmed
      ? 'The inner edges meet as far back. Both segments have room to end there, so they will not overlap.'
      : 'The inner edges meet too far back for these segments. They stay whole, and overlap.',
};

const pieces: Captions = {
  'stroke.segment': () => 'Two triangles cover the segment, between the vertices across its two ends.',
  'stroke.wedge': ([, , count]) =>
    [
      'This wedge needs no triangle: both segments run out to the tip and share it.',
      'One triangle closes the gap with a straight edge: a bevel.',
      'Two triangles fill the gap out to the tip.',
    ][count],
  'stroke.roundJoin': ([, , chords]) => `${chords} chords round it off, within the tolerance of a true arc.`,
  'stroke.cap': ([, , , , , , count]) =>
    count > 0
      ? 'A fan of triangles makes the round cap, which is half a disc.'
      : 'A square cap moves the end out by half the width.',
};

function trianglesAddedBy({ name, values }: Told): number {
  if (name in measures) return 0;
  if (name === 'stroke.segment') return 2;
  if (name === 'stroke.cap') return values[6];
  return name === 'stroke.roundJoin' ? values[2] - 1 : values[2];
}

/** The kernel measures two corners at once. This puts each corner's measures together. */
function byCorner(story: Told[]): Told[] {
  const kinds = Object.keys(measures).map((kind) => story.filter(({ name }) => name === kind));
  const measured = kinds[0].flatMap((_, corner) => kinds.map((steps) => steps[corner]));
  return [...measured, ...story.filter(({ name }) => name in pieces)];
}

function drawStep(scene: Scene, { name, values }: Told, radius: number): void {
  const at = pairAt(values, 0);
  if (name === 'stroke.segment') scene.line([at, pairAt(values, 2)], { color: 'orange', width: 3 });
  else scene.circle(at, radius, { color: 'orange', fill: 0, dashed: name in measures });
  if (name !== 'stroke.corner') return;
  for (const first of [2, 4])
    namedArrow(scene, at, pairAt(values, first), radius, `$n_${first / 2}$`, 'green');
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
      wireframe: toggle(true, { label: 'Wireframe', incidental: true }),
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
      const { answer: triangles, story } = tell(() => stroke(line, options), { ...measures, ...pieces });
      const steps = byCorner(story);
      const miters = steps.filter(({ name }) => name === 'stroke.miter').map(({ values }) => values);
      return { options, triangles, miters, steps };
    },
    steps: ({ steps, triangles }) => [
      ...steps,
      {
        caption: `Done: ${triangles.indices.length / 3} triangles.`,
        code: { file: 'core/src/stroke/stroker.cpp', find: 'void Stroker::flush()' },
      },
    ],
    draw(scene, { state, result: { triangles, miters, steps }, step }) {
      const radius = state.width / 2;
      const written = steps.slice(0, step + 1).reduce((sum, told) => sum + trianglesAddedBy(told), 0);
      scene.grid(1);
      scene.triangles(triangles, { opacity: 0.08 });
      scene.triangles(triangles, { opacity: 0.22, wireframe: state.wireframe, upTo: 3 * written });
      scene.line(state.line, { color: 'blue' });
      for (const values of state.join === 'miter' ? miters : []) {
        const [at, miter] = [pairAt(values, 0), pairAt(values, 2)];
        scene.circle(at, radius * state.miterLimit, { color: 'purple', fill: 0, dashed: true });
        if (!Number.isFinite(values[4])) continue;
        scene.line([at, along(at, miter, radius)], { color: 'orange', dashed: values[4] > state.miterLimit });
        scene.dot(along(at, miter, radius), { color: 'orange', hollow: values[4] > state.miterLimit });
      }
      if (steps[step]) drawStep(scene, steps[step], radius);
    },
    formulas({ state, result: { miters, steps }, step }) {
      if (miters.length === 0) return [];
      // The corner that the step is about, or else the sharpest.
      const here = steps[step]?.name === 'stroke.segment' ? undefined : steps[step]?.values;
      const [, , , , ratio, tangent] =
        miters.find(([x, y]) => x === here?.[0] && y === here?.[1]) ??
        miters.reduce((sharpest, values) => (values[4] > sharpest[4] ? values : sharpest));
      const [length, limit] = distinct(ratio, state.miterLimit);
      const verdict =
        state.join === 'miter' ? tex`${ratio > state.miterLimit ? '>' : '\\le'} \purple{${limit}}` : '';
      return [
        tex`\orange{t} = \tan(\theta / 2) = \orange{${tangent}}`,
        tex`\frac{\orange{\ell}}{r} = \sqrt{1 + \orange{t}^2} = \orange{${length}} ${verdict}`,
      ];
    },
    test: ({ state, result }) => js`
      const triangles = stroke(${state.line}, ${result.options});
      assert.equal(triangles.indices.length / 3, ${result.triangles.indices.length / 3});
      near(area(triangles), ${paintedArea(result.triangles)});`,
  });
