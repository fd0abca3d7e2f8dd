import { intersectTriangle } from 'raystroke';
import { exercise } from '../../exercise/exercise.js';
import { drawRayAnswer } from '../../exercise/ray-answer.js';
import { rayTriangleTask, shotOf } from '../../exercise/tasks/ray-triangle.js';
import { js, type PageContext, tex } from '../../kit.js';
import { between, lengthOf, minus, scaled } from '../../lessons/vectors.js';

export const rayTriangleExercise = (context: PageContext) =>
  exercise(
    context,
    rayTriangleTask,
    `Here is the recipe in JavaScript. Mend it. Both faces count, and so do the edges and corners; a ray in the
    triangle’s plane misses. The cases use numbers so short that their products are never rounded, so you need no exact
    arithmetic. On other numbers your function could still leak at an edge, where raystroke’s cannot.`,
    {
      view: { target: [0, 0, 0.5], radius: 4.6, yaw: 20, pitch: 28, tallness: 0.8 },
      drawCase(scene, { a, b, c, origin, aim }) {
        scene.grid(1, Math.min(a[2], b[2], c[2], origin[2], aim[2]) - 0.01);
        scene.polygon([a, b, c], { color: 'blue', fill: 0.25, width: 2 });
        scene.arrow(origin, aim, { through: 0.7 });
        const middle = scene.lens.project(between(between(a, b), c, 1 / 3));
        for (const [name, corner] of Object.entries({ a, b, c, o: origin })) {
          const outward = minus(scene.lens.project(corner), middle);
          const [right, down] = scaled(outward, 14 / (lengthOf(outward) || 1));
          scene.label(corner, `$${name}$`, { offset: [right, down] });
        }
      },
      drawAnswer: (scene, state, t, wanted) => drawRayAnswer(scene, state, t, wanted !== undefined),
      formulas(state) {
        const { ray, corners } = shotOf(state);
        const hit = intersectTriangle(ray, ...corners);
        if (!hit) return [String.raw`\text{No point of the triangle is on the ray.}`];
        return [tex`\orange{u} = ${hit.u}`, tex`\green{v} = ${hit.v}`, tex`\blue{t} = ${hit.t}`];
      },
      test(state, t) {
        const { ray, corners } = shotOf(state);
        return js`
          const corners = ${corners};
          assert.equal(intersectTriangle(${ray}, ...corners)?.t ?? null, ${t});`;
      },
    },
  );
