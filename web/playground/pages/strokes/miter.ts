import { miterStrip } from 'raystroke/explain';
import { figure, format, js, path, slider, tex } from '../../kit.js';
import { type Captions, tell } from '../../lessons/story.js';
import { along } from '../../lessons/vectors.js';
import { corner, namedArrow, pairAt, paper } from './plane.js';

const captions: Captions = {
  'recipe.miter.normals': ([index]) =>
    index === 1
      ? 'At the corner, the segment before and the segment after each have their own {green|normal}.'
      : 'At an end there is one segment, so both {green|normals} are the same.',
  'recipe.miter.push': (values) =>
    Number.isFinite(values[6])
      ? `Push the point ${format(values[6])} each way along the {orange|bisector $m$} of the normals.`
      : 'There is no {orange|bisector}: the recipe divides 0 by 0, and both vertices are NaN.',
};

export const miterFigure = () =>
  figure({
    id: 'miter',
    title: 'The miter strip, as taught',
    hint: 'Drag the ends together to sharpen the corner.',
    view: paper,
    inputs: {
      line: path(
        [
          [-6, -2.5],
          [0, 1.2],
          [5.5, -3],
        ],
        { label: 'Line' },
      ),
      width: slider(3, { label: 'Width', min: 0.2, max: 4, step: 0.1 }),
    },
    cases: [
      {
        name: 'A corner of 5°',
        note: 'The tip is 23 half widths from the corner.',
        state: { line: corner(5, 0), width: 0.6 },
      },
      {
        name: 'Doubling back',
        note: 'The normals cancel, and the GPU drops every triangle that has a NaN.',
        state: {
          line: [
            [-6, 0],
            [3, 0],
            [-2, 0],
          ],
        },
      },
      {
        name: 'A repeated point',
        note: 'A GPS that stands still sends these all day.',
        state: {
          line: [
            [-5, -1],
            [3, 1],
            [3, 1],
          ],
        },
      },
      {
        name: 'A short arm',
        note: 'The inner vertex overshoots the arm, and the strip folds over itself.',
        state: {
          line: [
            [-6, 0],
            [2, 0],
            [1.2, -0.8],
          ],
        },
      },
    ],
    compute({ line, width }) {
      const { answer: triangles, story: steps } = tell(() => miterStrip(line, { width }), captions);
      return { triangles, steps, bisector: pairAt(steps[3].values, 3), reach: steps[3].values[6] };
    },
    steps: ({ steps }) => [
      ...steps,
      {
        caption: `The strip is done. Its shape was settled at the corner. ${steps[3].caption}`,
        code: steps[3].code,
      },
    ],
    draw(scene, { state: { line, width }, result: { triangles, steps, bisector, reach }, step }) {
      const pushes = steps.slice(0, step + 1).filter(({ name }) => name === 'recipe.miter.push');
      scene.grid(1);
      scene.triangles(triangles, { opacity: 0.22, wireframe: true, upTo: pushes.at(-1)?.values[7] ?? 0 });
      scene.line(line, { color: 'blue' });
      for (const { values } of pushes) {
        const ends = [1, -1].map((side) => along(pairAt(values, 1), pairAt(values, 3), side * values[6]));
        scene.line(ends, { color: 'orange', width: 1.5 });
        for (const end of ends) scene.dot(end, { color: 'orange' });
      }
      // The corner is what the figure is about, so its arrows stay once they have appeared.
      for (const at of new Set([step < steps.length ? step - (step % 2) : -1, step >= 2 ? 2 : -1])) {
        if (at < 0) continue;
        const { values } = steps[at];
        namedArrow(
          scene,
          pairAt(values, 1),
          pairAt(values, 3),
          width / 2,
          at === 2 ? '$r\\,n_1$' : '$r\\,n$',
          'green',
        );
        if (at === 2)
          namedArrow(scene, pairAt(values, 1), pairAt(values, 5), width / 2, '$r\\,n_2$', 'green');
      }
      if (step >= 3) namedArrow(scene, line[1], bisector, reach, '$\\ell\\,m$', 'orange');
    },
    formulas({ state, result: { steps }, step }) {
      // Each point takes two steps, and the closing step comes back to the corner's second.
      const at = step < steps.length ? step : 3;
      const normals = steps[at - (at % 2)].values;
      const pushed = at % 2 ? steps[at].values : undefined;
      const unknown = '\\muted{?}';
      const bisector = pushed ? pairAt(pushed, 3) : unknown;
      const length = pushed ? tex`\frac{${state.width / 2}}{${pushed[5]}} = \orange{${pushed[6]}}` : unknown;
      return [
        tex`\green{n_1} = \green{${pairAt(normals, 3)}}`,
        tex`\green{n_2} = \green{${pairAt(normals, 5)}}`,
        tex`\orange{m} = \frac{\green{n_1 + n_2}}{|\green{n_1 + n_2}|} = \orange{${bisector}}`,
        tex`\orange{\ell} = \frac{r}{\orange{m} \cdot \green{n_1}} = ${length}`,
      ];
    },
    readout({ state, result: { reach } }) {
      const ratio = reach / (state.width / 2);
      if (!Number.isFinite(ratio)) return '{red|The recipe gives NaN}, and part of the line vanishes.';
      return `${ratio > 4 ? '{red|A spike:} the' : 'The'} tip is **${format(ratio)}** half widths from the corner.`;
    },
    test: ({ state: { line, width }, result }) => js`
      const line = ${line};
      const taught = explain.miterStrip(line, ${{ width }});
      assert.deepEqual([...taught.positions], ${[...result.triangles.positions]});
      assert.ok(stroke(line, ${{ width }}).positions.every(Number.isFinite));`,
  });
