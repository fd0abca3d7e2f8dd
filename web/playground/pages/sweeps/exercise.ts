import { exercise } from '../../exercise/exercise.js';
import { movingBoxesTask, sceneOf } from '../../exercise/tasks/moving-boxes.js';
import { js, type PageContext, tex } from '../../kit.js';
import { tIs } from '../../lessons/rays.js';
import { between } from '../../lessons/vectors.js';
import { filled, ghost, solid, upright } from './bodies.js';

export const movingBoxesExercise = (context: PageContext) =>
  exercise(
    context,
    movingBoxesTask,
    `Here is “move, then look” for upright boxes, with the slips in its half steps mended. Replace it with a sweep.
    Boxes that overlap from the start give 0, and one that arrives just as the move ends gives 1. A box that only
    touches the wall, to glide along it, brush its corner or part from it, gives \`null\`.`,
    {
      view: { bounds: [-6.5, -4.5, 6.5, 4.5], pan: true },
      drawCase(scene, state) {
        const [box, , wall] = sceneOf(state);
        scene.grid(1);
        scene.box(wall, solid);
        scene.box(box, { color: 'blue' });
        scene.box(upright(state.end, [state.size / 2, state.size / 2]), ghost);
        scene.arrow(state.start, state.end, { color: 'blue', width: 1.2 });
      },
      drawAnswer(scene, { start, end, size }, time, wanted) {
        const color = wanted === undefined ? 'green' : 'red';
        const [x, y] = between(start, end, time ?? 1);
        scene.box(upright([x, y], [size / 2, size / 2]), filled(color));
        scene.label([x, y + size / 2], time === null ? 'no hit' : `hit, ${tIs(time)}`, {
          color,
          offset: [0, -6],
        });
      },
      formulas(state) {
        const [box, move, wall] = sceneOf(state);
        return ['x', 'y'].map((name, axis) => {
          const [low, high] = [wall.min[axis] - box.max[axis], wall.max[axis] - box.min[axis]];
          const shadows = tex`\text{the } ${name} \text{ shadows }`;
          if (move[axis] === 0)
            return tex`${shadows} \text{${low < 0 && high > 0 ? 'always' : 'never'} overlap}`;
          const [from, to] = [low, high].map((shift) => shift / move[axis]).sort((a, b) => a - b);
          return tex`${shadows} \text{overlap for } t \in (${from},\,${to})`;
        });
      },
      test: (state, time) => js`
        const [box, move, wall] = ${sceneOf(state)};
        assert.equal(sweep(box, move, wall)?.time ?? null, ${time});`,
    },
  );
