import { sweep, type Vec2 } from 'raystroke';
import { point, slider } from '../../figure/inputs.js';
import { along, minus } from '../../lessons/vectors.js';
import { task, traitsWhere } from '../task.js';
import { pointIn, room, same, timeOrMiss } from './shared.js';

type Case = Record<'start' | 'end' | 'wall', Vec2> & Record<'size' | 'width' | 'height', number>;

const boxAround = (center: Vec2, sides: Vec2) => ({
  min: along(center, sides, -0.5),
  max: along(center, sides, 0.5),
});

export const sceneOf = ({ start, end, wall, size, width, height }: Case) =>
  [boxAround(start, [size, size]), minus(end, start), boxAround(wall, [width, height])] as const;

const side = { min: 0.25, max: 6, step: 0.25 };

const hard = (name: string, note: string, start: Vec2, end: Vec2, more: Partial<Case> = {}) => ({
  name,
  note,
  state: { start, end, ...more },
});

export const movingBoxesTask = task({
  name: 'firstContact',
  starter: `// The time from 0 to 1 at which the box, moving by \`move\`, runs into the wall,
// or null. A box is { min: [x, y], max: [x, y] }.
function firstContact(box, move, wall) {
  const overlapsAt = (time) =>
    [0, 1].every((axis) => {
      const shift = move[axis] * time;
      return (
        box.min[axis] + shift < wall.max[axis] &&
        box.max[axis] + shift > wall.min[axis]
      );
    });

  // Move, then look.
  if (!overlapsAt(1)) return null;

  // Go back in half steps to find the touch.
  let time = 0.5;
  for (let step = 0.25; step > 1e-9; step /= 2) {
    time += overlapsAt(time) ? -step : step;
  }
  return time;
}
`,
  worked: `function firstContact(box, move, wall) {
  // The boxes overlap while their shadows do on both axes.
  let enter = -Infinity;
  let exit = Infinity;
  for (const axis of [0, 1]) {
    // The shadows overlap while the box's shift is between these two.
    const low = wall.min[axis] - box.max[axis];
    const high = wall.max[axis] - box.min[axis];
    if (move[axis] === 0) {
      // Always or never. Shadows that only touch let the box glide by.
      if (low >= 0 || high <= 0) return null;
      continue;
    }
    const toLow = low / move[axis];
    const toHigh = high / move[axis];
    enter = Math.max(enter, Math.min(toLow, toHigh));
    exit = Math.min(exit, Math.max(toLow, toHigh));
  }
  if (enter >= exit || exit <= 0 || enter > 1) return null;
  return Math.max(enter, 0);
}
`,
  hints: [
    'Looking more often only raises the speed that it takes. Take one axis alone: between which two *times* do the shadows overlap?',
    'They overlap while the shift is between `wall.min - box.max` and `wall.max - box.min`. Divide both by the move, unless it is 0. The boxes overlap from the later entry to the earlier exit.',
    'Touching is not overlapping. So an interval with no length is a miss, and so is one that ends at time 0. One that began before time 0 gives 0.',
  ],
  inputs: {
    start: point([-4, -1], { label: 'Start of the move', ...room }),
    end: point([0.25, 0.5], { label: 'End of the move', ...room }),
    wall: point([1, 0], { label: 'Wall', color: 'muted', ...room }),
    size: slider(1, { label: 'Size of the box', ...side, max: 4 }),
    width: slider(1, { label: 'Width of the wall', ...side }),
    height: slider(3, { label: 'Height of the wall', ...side }),
  },
  cases: [
    hard('A slow hit', 'The move ends in the wall.', [-3, 1], [0.5, 0]),
    hard('Falling short', 'It would hit in the next frame.', [-5, -1], [-1, 0]),
    hard('Fast', 'Both ends of the move are clear.', [-4.25, -1.5], [5.5, 1.25], { width: 0.25 }),
    hard('Across a corner', 'The overlap lasts for a moment.', [-2, -0.25], [2, 3.75]),
    hard('Gliding along', 'The box touches the wall’s top, and nothing stops it.', [-3, 2], [4, 2]),
    hard('Touching, and pressing', 'It cannot move at all.', [0, 0], [4, 1]),
    hard('Touching, and parting', 'It is free to go.', [0, 0], [-4, 1]),
    hard('Overlapping already', 'The time is 0, even on the way out.', [0.5, 0], [-4, 1]),
  ],
  generate(dice) {
    const step = dice(0, 2) ? 1 : 0.25;
    const start = pointIn(dice, [4, 3], step);
    const end = pointIn(dice, [4, 3], step);
    for (const axis of [0, 1]) if (!dice(0, 5)) end[axis] = start[axis];
    const [size, width, height] = [2, 4, 4].map((most) => dice(1, most / step) * step);
    return { start, end, wall: pointIn(dice, [1, 1], step), size, width, height };
  },
  traits(state) {
    const [box, move, wall] = sceneOf(state);
    const gapAt = (time: number) =>
      Math.max(
        ...move.flatMap((by, axis) => [
          wall.min[axis] - box.max[axis] - by * time,
          box.min[axis] + by * time - wall.max[axis],
        ]),
      );
    return traitsWhere({
      'the box stands still': same(state.start, state.end),
      'the boxes start in touch': gapAt(0) === 0,
      'the boxes start in overlap': gapAt(0) < 0,
      'the boxes end in touch': gapAt(1) === 0,
    });
  },
  argumentsOf: (state) => [...sceneOf(state)],
  solve: (state) => sweep(...sceneOf(state))?.time ?? null,
  ...timeOrMiss(1e-6),
});
