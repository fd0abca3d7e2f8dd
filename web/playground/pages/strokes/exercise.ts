import { stroke, triangulate } from 'raystroke';
import { record } from 'raystroke/explain';
import { exercise } from '../../exercise/exercise.js';
import { miterLimit, miterRatios, miterTask, strokeOptions, surplus } from '../../exercise/tasks/miter.js';
import { distinct, js, type PageContext, tex } from '../../kit.js';

export const miterExercise = (context: PageContext) =>
  exercise(
    context,
    miterTask,
    `Here is the miter strip in JavaScript. Mend it, so that it covers the same ground as \`stroke\` does: flat ends,
    and a miter at each corner whose tip is within ${miterLimit} half widths, or else a bevel. Cut that ground into
    triangles as you like, and let them overlap.`,
    {
      view: { bounds: [-6.5, -4.5, 6.5, 4.5], pan: true },
      drawCase(scene, { line }) {
        scene.grid(1);
        scene.line(line, { color: 'blue' });
      },
      drawAnswer(scene, _, triangles, wanted) {
        for (const triangle of triangles) scene.polygon(triangle, { color: 'blue', fill: 0.18, width: 0.75 });
        if (!wanted) return;
        scene.triangles(triangulate(surplus(triangles, wanted)), { color: 'red', opacity: 0.6 });
        scene.triangles(triangulate(surplus(wanted, triangles)), { color: 'gold', opacity: 0.6 });
      },
      formulas({ line }) {
        const sharpest = Math.max(...miterRatios(line));
        if (sharpest < 0) return [String.raw`\text{The line has no corner.}`];
        const [ratio, limit] = distinct(sharpest, miterLimit);
        return [
          tex`\text{sharpest corner: } \orange{\ell} / r = ${ratio} ${sharpest > miterLimit ? '>' : '\\le'} ${limit}`,
        ];
      },
      code({ line, width }) {
        const { steps } = record(() => stroke(line, { ...strokeOptions(width), attributes: ['distances'] }));
        return steps.find(({ name }) => name === 'stroke.limit');
      },
      test: ({ line, width }, triangles) => js`
        const { indices } = stroke(${line}, ${strokeOptions(width)});
        assert.equal(indices.length / 3, ${triangles.length});`,
      key: '{red|Red} is painted and should not be. {gold|Gold} is left out.',
    },
  );
