import { figure, plural, point, tex } from '../../kit.js';
import { aimed, drawRay, gripRay, pointAt } from '../../lessons/rays.js';
import { range } from '../../lessons/vectors.js';
import { agreementTest } from './agreement.js';
import { modelChoice, type Subjects } from './subjects.js';
import { drawProgress, progressAt, tellWalk } from './walk.js';

const room = { min: [-7, -7, -5], max: [7, 7, 5], snap: 0.05 };

export const visitsFigure = (subjects: Subjects) =>
  figure({
    id: 'visits',
    title: 'The boxes that a ray visits',
    hint: 'Aim the ray, orbit, and step through the descent.',
    view: { target: [0, 0, 0], radius: 5.6, yaw: 22, pitch: 15 },
    inputs: {
      origin: point([-4, -4.5, 2.5], { label: 'Ray origin', color: 'ink', ...room }),
      aim: point([-3, -3, 2], { label: 'Tip of the direction', color: 'ink', ...room }),
      model: modelChoice(),
    },
    cases: [
      {
        name: 'Through the hole',
        note: 'The ray is inside the root’s box, and still tests no triangle.',
        state: { origin: [0, -6, 0], aim: [0, -3.5, 0] },
      },
      {
        name: 'Skimming the surface',
        note: 'The ray runs close along the tube, through leaf after leaf that does not stop it.',
        state: { aim: [-3, -3, 1.25] },
      },
      {
        name: 'Among the straws',
        note: 'Their boxes overlap so much that the tree can rule out little.',
        state: { model: 'straws' },
      },
    ],
    compute(state) {
      const model = subjects.model(state.model);
      const ray = aimed(state.origin, state.aim);
      return {
        model,
        ray,
        ...tellWalk(model.tree, ['triangle', 'triangles'], () => model.mesh.raycast(ray)),
      };
    },
    steps: ({ story }) => story,
    draw(scene, { result: { model, ray, story }, step }) {
      const progress = progressAt(model.tree, story, step);
      const { nearest, tested } = progress;
      scene.mesh(model);
      for (const triangle of tested) {
        const corners = range(3).map((corner) =>
          model.positions.slice(9 * triangle + 3 * corner, 9 * triangle + 3 * corner + 3),
        );
        scene.polygon(corners, {
          color: triangle === nearest?.index ? 'green' : 'orange',
          fill: 0.8,
          width: 1,
        });
      }
      drawProgress(scene, progress);
      drawRay(scene, ray, nearest?.t);
      gripRay(scene, ray);
      if (nearest) scene.dot(pointAt(ray, nearest.t), { color: 'green', through: 1 });
    },
    formulas({ result: { model, story }, step }) {
      const { boxTests, tested, nearest } = progressAt(model.tree, story, step);
      return [
        tex`\text{boxes tested} = ${boxTests}`,
        tex`\orange{\text{triangles tested}} = \orange{${tested.length}}`,
        tex`\green{t_\text{nearest}} = \green{${nearest?.t ?? Number.POSITIVE_INFINITY}}`,
      ];
    },
    readout: ({ result: { model, story, answer } }) =>
      `The ray ${answer ? 'finds its hit' : 'misses'} after testing **${progressAt(model.tree, story).tested.length}** of ${plural(model.count, 'triangle')}.`,
    test: ({ state, result: { ray, answer } }) => agreementTest(state.model, ray, answer?.t),
  });
