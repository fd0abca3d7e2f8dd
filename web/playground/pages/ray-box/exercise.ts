import { exercise } from '../../exercise/exercise.js';
import { drawRayAnswer } from '../../exercise/ray-answer.js';
import { rayBoxTask, shotOf } from '../../exercise/tasks/ray-box.js';
import { js, type PageContext, tex } from '../../kit.js';
import { between } from '../../lessons/vectors.js';

export const rayBoxExercise = (context: PageContext) =>
  exercise(
    context,
    rayBoxTask,
    `Here is the slab test as it is taught, in JavaScript. Mend it. It should return the first $t$ at which the ray is
    in the box, which is 0 for a start inside, or \`null\` for a miss. A box includes its faces.`,
    {
      view: { bounds: [-6.5, -4.5, 6.5, 4.5], pan: true },
      drawCase(scene, state) {
        scene.grid(1);
        scene.box(shotOf(state).box, { color: 'blue', width: 2 });
        scene.line([state.origin, between(state.origin, state.aim, -80)], {
          color: 'faint',
          width: 1.5,
          dashed: true,
        });
        scene.arrow(state.origin, state.aim);
        scene.label(state.origin, '$o$', { offset: [-10, -10] });
      },
      drawAnswer: (scene, state, t, wanted) => drawRayAnswer(scene, state, t, wanted !== undefined),
      formulas(state) {
        const { ray, box } = shotOf(state);
        return ['x', 'y'].map((name, axis) => {
          const [low, high] = [box.min, box.max].map((corner) => corner[axis] - ray.origin[axis]);
          const slab = tex`\text{in the } ${name} \text{ slab}`;
          if (ray.direction[axis] === 0)
            return tex`\text{${low <= 0 && high >= 0 ? 'always' : 'never'} } ${slab}`;
          const [from, to] = [low, high].map((offset) => offset / ray.direction[axis]).sort((a, b) => a - b);
          return tex`${slab} \text{ for } t \in [${from},\,${to}]`;
        });
      },
      test(state, t) {
        const { ray, box } = shotOf(state);
        return js`assert.equal(intersectBox(${ray}, ${box})?.tEnter ?? null, ${t});`;
      },
    },
  );
