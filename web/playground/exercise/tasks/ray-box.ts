import { intersectBox, type Vec2 } from 'raystroke';
import { point } from '../../figure/inputs.js';
import { along, minus } from '../../lessons/vectors.js';
import { task, traitsWhere } from '../task.js';
import { pointIn, room, timeOrMiss } from './shared.js';

type Case = Record<'origin' | 'aim' | 'corner' | 'opposite', Vec2>;

export const shotOf = ({ origin, aim, corner, opposite }: Case) => ({
  ray: { origin, direction: minus(aim, origin) },
  box: {
    min: corner.map((value, axis) => Math.min(value, opposite[axis])),
    max: corner.map((value, axis) => Math.max(value, opposite[axis])),
  },
});

const hard = (name: string, note: string, origin: Vec2, aim: Vec2) => ({
  name,
  note,
  state: { origin, aim },
});

export const rayBoxTask = task({
  name: 'hitBox',
  starter: `// The first t >= 0 at which origin + t * direction is in the box, or null.
// Each argument is an [x, y].
function hitBox(origin, direction, min, max) {
  let enter = 0;
  let exit = Infinity;
  for (const axis of [0, 1]) {
    const low = min[axis] - origin[axis];
    const high = max[axis] - origin[axis];
    if (direction[axis] === 0) {
      if (!(low < 0 && high > 0)) return null;
      continue;
    }
    let near = low / direction[axis];
    let far = high / direction[axis];
    if (near > far) [near, far] = [far, near];
    near = Math.max(near, 0);
    far = Math.max(far, 0);
    if (near < 0 && far < 0) return null;
    enter = Math.max(enter, near);
    exit = Math.min(exit, far);
    if (enter > exit) return null;
  }
  return enter;
}
`,
  worked: `function hitBox(origin, direction, min, max) {
  // Starting at 0 is all that it takes to leave out what lies behind.
  let enter = 0;
  let exit = Infinity;
  for (const axis of [0, 1]) {
    const low = min[axis] - origin[axis];
    const high = max[axis] - origin[axis];
    if (direction[axis] === 0) {
      // Always in this slab or never. Its faces belong to it.
      if (low > 0 || high < 0) return null;
      continue;
    }
    const toLow = low / direction[axis];
    const toHigh = high / direction[axis];
    enter = Math.max(enter, Math.min(toLow, toHigh));
    exit = Math.min(exit, Math.max(toLow, toHigh));
  }
  return enter <= exit ? enter : null;
}
`,
  hints: [
    'Put `console.log(near, far)` before the clamp and after it, and read the lines under the figure. What has become of an interval that lay behind the ray?',
    'A negative `far` is the only sign that a slab is behind. Leave it negative: `enter` starts at 0, so the last comparison will then catch it.',
    'For a parallel ray, `low` or `high` is exactly 0 when the ray lies in a face. The faces belong to the box, so that must not count as outside.',
  ],
  inputs: {
    origin: point([-5, -2], { label: 'Origin of the ray', color: 'ink', ...room }),
    aim: point([-3, -1], { label: 'Aim of the ray', color: 'ink', ...room }),
    corner: point([-1, -1], { label: 'Corner of the box', ...room }),
    opposite: point([3, 2], { label: 'Opposite corner of the box', ...room }),
  },
  cases: [
    hard('A plain hit', 'Any version gets this one.', [-5, 3], [-3, 2]),
    hard('A plain miss', 'It leaves one slab before it enters the other.', [-5, 0], [-3, 1.5]),
    hard(
      'The box behind',
      'The ray’s line meets the box, but the ray does not.',
      [-2.75, -1.5],
      [-4.5, -2.25],
    ),
    hard('Along a face', 'A box includes its faces.', [-5, 2], [-3, 2]),
    hard('Parallel, and outside', 'The ray never enters the $y$ slab.', [-5, 3], [-3, 3]),
    hard('A start inside', 'The first point in the box is the origin itself.', [0, 0], [2, 1]),
    hard('Through a corner', 'The two intervals share one value.', [-4, -1], [-2.5, 0.5]),
    hard('Leaving a face', 'The origin is on the box, and that counts.', [3, 0], [5, 1]),
  ],
  generate(dice) {
    const step = dice(0, 2) ? 1 : 0.25;
    const [origin, aim, corner, opposite] = [0, 1, 2, 3].map(() => pointIn(dice, [4, 3], step));
    return { origin, aim, corner, opposite };
  },
  traits(state) {
    const { ray, box } = shotOf(state);
    const either = (holds: (axis: number) => boolean) => [0, 1].some(holds);
    const wholeLine = intersectBox({ ...ray, origin: along(ray.origin, ray.direction, -64) }, box);
    return traitsWhere({
      'the ray’s line passes the box by': wholeLine === null,
      'the ray’s line meets the box at one point': wholeLine !== null && wholeLine.tEnter === wholeLine.tExit,
      'the ray is parallel to an axis': ray.direction.includes(0),
      'the origin is in line with a face': either((axis) =>
        [box.min[axis], box.max[axis]].includes(ray.origin[axis]),
      ),
      'the origin is in the box': !either(
        (axis) => ray.origin[axis] < box.min[axis] || ray.origin[axis] > box.max[axis],
      ),
      'the box is flat': either((axis) => box.min[axis] === box.max[axis]),
    });
  },
  argumentsOf(state) {
    const { ray, box } = shotOf(state);
    return [ray.origin, ray.direction, box.min, box.max];
  },
  solve(state) {
    const { ray, box } = shotOf(state);
    return intersectBox(ray, box)?.tEnter ?? null;
  },
  ...timeOrMiss(1e-9),
});
