import { js, raw } from '../../kit.js';
import type { AimedRay } from '../../lessons/rays.js';
import { type ModelName, sources } from './subjects.js';

/** A test that the tree finds what a loop over every triangle finds. */
export const agreementTest = (model: ModelName, ray: AimedRay, t = Number.POSITIVE_INFINITY) => js`
  ${sources[model]}
  const ray = ${ray};
  const positions = ${raw(model)}();
  let nearest = Infinity;
  for (let at = 0; at < positions.length; at += 9) {
    const corners = [at, at + 3, at + 6].map((first) => positions.slice(first, first + 3));
    nearest = Math.min(nearest, intersectTriangle(ray, ...corners)?.t ?? Infinity);
  }
  const mesh = new Mesh(positions);
  assert.equal(mesh.raycast(ray)?.t ?? Infinity, nearest);
  near(nearest, ${t});
  mesh.dispose();`;
