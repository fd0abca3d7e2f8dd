import { intersectTriangle, type Vec3 } from 'raystroke';
import { point, slider } from '../../figure/inputs.js';
import { along, dot, minus, scaled } from '../../lessons/vectors.js';
import { task, traitsWhere } from '../task.js';
import { timeOrMiss } from './shared.js';

type Case = Record<'origin' | 'aim' | 'a' | 'b' | 'c', Vec3> & { power: number };

const room = { min: [-4, -4, -4], max: [4, 4, 4], snap: 0.25 };

/** Scaling by a power of two changes no digit, and so no answer. */
export function shotOf({ origin, aim, a, b, c, power }: Case) {
  const sized = (vector: number[]) => scaled(vector, 2 ** power);
  return {
    ray: { origin: sized(origin), direction: sized(minus(aim, origin)) },
    corners: [sized(a), sized(b), sized(c)] as const,
  };
}

const cross = (p: number[], q: number[]) =>
  [0, 1, 2].map((axis) => p[(axis + 1) % 3] * q[(axis + 2) % 3] - p[(axis + 2) % 3] * q[(axis + 1) % 3]);

const helpers = `
function sub(p, q) {
  return [p[0] - q[0], p[1] - q[1], p[2] - q[2]];
}
function dot(p, q) {
  return p[0] * q[0] + p[1] * q[1] + p[2] * q[2];
}
function cross(p, q) {
  return [
    p[1] * q[2] - p[2] * q[1],
    p[2] * q[0] - p[0] * q[2],
    p[0] * q[1] - p[1] * q[0],
  ];
}
`;

const hard = (name: string, note: string, state: Partial<Case>) => ({ name, note, state });

export const rayTriangleTask = task({
  name: 'hitTriangle',
  starter: `// The t >= 0 at which origin + t * direction meets the triangle, or null.
// Each argument is an [x, y, z].
function hitTriangle(origin, direction, a, b, c) {
  const e1 = sub(b, a);
  const e2 = sub(c, a);
  const p = cross(direction, e2);
  const det = dot(e1, p);
  if (!(det < -0.00001)) return null;

  const s = sub(origin, a);
  const u = dot(s, p) / det;
  if (u < -0.001 || u > 1.001) return null;

  const q = cross(s, e1);
  const v = dot(direction, q) / det;
  if (v < -0.001 || u + v > 1.001) return null;

  const t = dot(e2, q) / det;
  return t >= 0 ? t : null;
}
${helpers}`,
  worked: `function hitTriangle(origin, direction, a, b, c) {
  const e1 = sub(b, a);
  const e2 = sub(c, a);
  const p = cross(direction, e2);
  const det = dot(e1, p);
  // Only zero means edge on, at every scale.
  if (det === 0) return null;

  // The division can wait: these are u and v times the size of det.
  const s = sub(origin, a);
  const q = cross(s, e1);
  const u = dot(s, p) * Math.sign(det);
  const v = dot(direction, q) * Math.sign(det);
  if (u < 0 || v < 0 || u + v > Math.abs(det)) return null;

  const t = dot(e2, q) / det;
  return t >= 0 ? t : null;
}
${helpers}`,
  hints: [
    'The sign of `det` says which face the ray sees, and both faces count. Which one value of `det` can you really not divide by?',
    'Make the scene half as large and `det` is an eighth of what it was. So any epsilon, however small, drops some triangle.',
    'The slack of 0.001 is a fringe round the triangle. Take it away, and keep the edges themselves: 0 and 1 are inside.',
  ],
  inputs: {
    aim: point([0, -0.5, 0], { label: 'Aim of the ray', color: 'ink', ...room }),
    origin: point([-1, -1, 3], { label: 'Origin of the ray', color: 'ink', ...room }),
    a: point([-3, -2, 0], { label: 'Corner a', ...room }),
    b: point([0, 3, 0], { label: 'Corner b', ...room }),
    c: point([3, -2, 0], { label: 'Corner c', ...room }),
    power: slider(0, { label: 'Scale, as a power of two', min: -40, max: 20, step: 1 }),
  },
  cases: [
    hard('A plain hit', 'The ray sees the back of the triangle.', { aim: [0.5, 0, 1] }),
    hard('A plain miss', 'It meets the plane outside the triangle.', { aim: [3, 2, 0] }),
    hard('Wound the other way', 'The same triangle, with two corners swapped.', {
      b: [3, -2, 0],
      c: [0, 3, 0],
    }),
    hard('Very small', 'Every length is about a millionth of what it was.', { power: -20 }),
    hard('Just outside', 'The ray passes 1/1024 beyond an edge.', { aim: [0, -2 - 2 ** -10, 0] }),
    hard('On an edge', 'Edges and corners belong to the triangle.', { aim: [1.5, 0.5, 0] }),
    hard('Behind', 'The ray’s line meets the triangle, but the ray does not.', {
      origin: [0, 0, -1],
      aim: [0, 0, -3],
    }),
    hard('In the plane', 'A ray that sees the triangle edge on misses it.', { origin: [-4, 0, 0] }),
  ],
  generate(dice) {
    const anywhere = (): Vec3 => [dice(-3, 3), dice(-3, 3), dice(-3, 3)];
    const [a, b, c] = [anywhere(), anywhere(), anywhere()];
    const inPlane = () => along(along(a, minus(b, a), dice(0, 4) / 4), minus(c, a), dice(0, 4) / 4) as Vec3;
    const origin = dice(0, 9) ? anywhere() : inPlane();
    const aim = dice(0, 3) ? inPlane() : anywhere();
    if (!dice(0, 3)) aim[dice(0, 2)] += (dice(0, 1) ? 1 : -1) * 2 ** -dice(8, 32);
    return { aim, origin, a, b, c, power: dice(0, 2) ? 0 : dice(-40, 20) };
  },
  traits({ origin, aim, a, b, c, power }) {
    const normal = cross(minus(b, a), minus(c, a));
    const direction = minus(aim, origin);
    const isFlat = dot(normal, normal) === 0;
    const hit = intersectTriangle({ origin, direction }, a, b, c);
    return traitsWhere({
      'the triangle has no area': isFlat,
      'the ray is parallel to the triangle': !isFlat && dot(normal, direction) === 0,
      'the ray starts in the triangle’s plane': !isFlat && dot(normal, minus(origin, a)) === 0,
      'the ray meets an edge': hit !== null && Math.min(hit.u, hit.v, 1 - hit.u - hit.v) < 1e-15,
      'every length is scaled down': power < 0,
      'every length is scaled up': power > 0,
    });
  },
  argumentsOf(state) {
    const { ray, corners } = shotOf(state);
    return [ray.origin, ray.direction, ...corners];
  },
  solve(state) {
    const { ray, corners } = shotOf(state);
    return intersectTriangle(ray, ...corners)?.t ?? null;
  },
  ...timeOrMiss(1e-9),
});
