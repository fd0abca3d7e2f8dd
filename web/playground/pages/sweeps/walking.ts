import { BoxSet, Scene, type WalkOptions } from 'raystroke';
import { figure, format, js, type PageContext, point, slider, tex } from '../../kit.js';
import { along } from '../../lessons/vectors.js';
import { filled, room, solid, stage } from './bodies.js';
import { liftAt, matrixOf, outlineOf, piecesWith, start, unitBox, walkerAt } from './level.js';

const pace = 0.1;
const gravity = -0.2;
const liftTravel = 2.5;
const liftMiddle = 0.7;

/** Walks from the start toward `goal`. The lift goes up once the walker stands in its middle. */
function journey(box: BoxSet, goal: number, doorOpening: number, options: WalkOptions) {
  const level = new Scene();
  try {
    const pieces = [...piecesWith(doorOpening), liftAt(0)];
    const lift = pieces.map((piece) => level.add(box, { matrix: matrixOf(piece) })).length - 1;
    const trail = [start];
    for (let height = 0; ; ) {
      const from = trail[trail.length - 1];
      const step = [Math.min(Math.max(goal - from[0], 0), pace), gravity, 0];
      const { displacement, ground } = level.walk(walkerAt(from), step, options);
      const to = along(from, displacement).slice(0, 2);
      trail.push(to);
      if (ground?.object === lift && to[0] >= liftMiddle && height < liftTravel) {
        height = liftTravel;
        pieces[lift] = liftAt(height);
        level.setMatrix(lift, matrixOf(pieces[lift]));
        trail.push(along(to, [0, height]));
      } else if (displacement[0] < 1e-6) {
        return { pieces, trail, to, ground, last: { from, step, displacement } };
      }
    }
  } finally {
    level.dispose();
  }
}

const optionsOf = ({ stepHeight, maxSlope }: { stepHeight: number; maxSlope: number }) => ({
  up: [0, 1, 0],
  stepHeight,
  maxSlope: (maxSlope * Math.PI) / 180,
  snap: 0.3,
});

export function walkingFigure({ own }: PageContext) {
  const box = own(new BoxSet(unitBox));
  return figure({
    id: 'walking',
    title: 'A small level',
    hint: 'Drag the handle, or hold the arrow keys on it, and the walker follows. The door has a slider.',
    view: stage,
    aspect: 1.9,
    inputs: {
      goal: point([-2.5, 0.8], { label: 'Where to walk to', ...room, snap: 0.1 }),
      door: slider(0, { label: 'Door opening', min: 0, max: 2, step: 0.05 }),
      stepHeight: slider(0.3, { label: 'Step height', min: 0, max: 0.6, step: 0.05 }),
      maxSlope: slider(45, { label: 'Steepest ground', min: 10, max: 60, step: 1, unit: '°' }),
    },
    cases: [
      {
        name: 'Short legs',
        note: 'A stair that is higher than the step height is a wall.',
        state: { stepHeight: 0.2 },
      },
      { name: 'Too steep', note: 'The slope is 31°, so now it is a wall too.', state: { maxSlope: 25 } },
      {
        name: 'Door ajar',
        note: 'The lift carries the walker up, but the gap is too low.',
        state: { goal: [7, 3.4], door: 0.9 },
      },
      { name: 'All the way', note: 'Stairs, slope, lift and door.', state: { goal: [7, 3.4], door: 1.6 } },
    ],
    compute: (state) => journey(box, state.goal[0], state.door, optionsOf(state)),
    draw(scene, { state: { goal }, result: { pieces, trail, to, ground } }) {
      for (const piece of pieces) {
        const moves = piece.name === 'lift' || piece.name === 'door';
        scene.polygon(outlineOf(piece), moves ? filled('orange') : { ...solid, fill: 0.18, width: 1 });
      }
      scene.line([goal, [goal[0], to[1]]], { color: 'blue', width: 1, dashed: true });
      scene.line(trail, { color: 'blue', width: 3 });
      const half = Array.from({ length: 13 }, (_, at) => [
        Math.cos((at * Math.PI) / 12),
        Math.sin((at * Math.PI) / 12),
      ]);
      const cap = (height: number, radius: number) =>
        half.map((way) => along(along(to, [0, height]), way, radius));
      scene.polygon([...cap(1.1, 0.3), ...cap(0.3, -0.3)], filled('blue'));
      if (ground) scene.arrow(to, along(to, ground.normal, 0.9), { color: 'green', width: 2.5 });
    },
    formulas: ({ state: { maxSlope }, result: { ground } }) => [
      tex`\text{ground if } \green{n} \cdot \text{up} \ge ${Math.cos((maxSlope * Math.PI) / 180)}`,
      ground && tex`\green{n} = \green{${ground.normal.slice(0, 2)}}`,
    ],
    readout({ state: { goal }, result: { pieces, to, ground } }) {
      const verb = to[0] < goal[0] - 1e-5 ? 'is stopped' : 'stands';
      const where =
        ground?.object === undefined ? 'with no ground under it' : `on the ${pieces[ground.object].name}`;
      return `It ${verb} at (${to.map((part) => format(part)).join(', ')}), ${where}.`;
    },
    code: { file: 'core/src/sweep/walk.cpp', find: 'void step(' },
    test: ({ state, result: { pieces, last } }) => js`
      const box = new BoxSet(${unitBox});
      const level = new Scene();
      for (const matrix of ${pieces.map(matrixOf)}) level.add(box, { matrix });
      const { displacement } = level.walk(${walkerAt(last.from)}, ${last.step}, ${optionsOf(state)});
      for (const [axis, expected] of ${last.displacement}.entries()) near(displacement[axis], expected);
      level.dispose();
      box.dispose();`,
  });
}
