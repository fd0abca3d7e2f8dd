// The whole test, step by step, with its intervals on a number line.

import { intersectBox, type Vec2, type Vec3 } from 'raystroke';
import { clampedSlabs } from 'raystroke/explain';
import { boxOutline } from '../../draw/shapes.js';
import { choice, distinct, type Frame, figure, format, point, type Scene, tex } from '../../kit.js';
import { type Interval, NumberLine } from '../../lessons/number-line.js';
import { aimed, gripRay, pointAt, tIs } from '../../lessons/rays.js';
import { atEnd, type Captions, type Told, tell } from '../../lessons/story.js';
import { along } from '../../lessons/vectors.js';
import { drawSlab, drawStretch, drawWholeLine } from './drawing.js';
import { axes, flatRoom, outcome, shoot, spanning, testOf, verdict } from './shots.js';

type Span = readonly [number, number];
const always: Span = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
const never: Span = [always[1], always[0]];

const slabName = (axis: number) => `{${axes[axis].color}|$${axes[axis].name}$ slab}`;
const crossed = ([axis, from, to]: number[]) =>
  `The line is in the ${slabName(axis)} from ${tIs(from)} to ${format(to)}.`;
const parallel = ([axis, between]: number[]) =>
  `The ray is parallel to the ${slabName(axis)}, and its origin ${between ? 'is in it, so any $t$ will do' : 'counts as outside it: a miss'}.`;

const captions: Captions = {
  'recipe.box.slab': crossed,
  'recipe.box.parallel': parallel,
  'recipe.box.clamp': ([, , , enter, exit]) =>
    `Clamp both ends to 0, then narrow the {blue|overlap}. ${enter > exit ? 'Nothing is left: a miss.' : `It runs from ${format(enter)} to ${format(exit)}.`}`,
  'box.slab': crossed,
  'box.parallel': parallel,
  'box.verdict'([hit, inside, , exit]) {
    if (!hit)
      return exit < 0
        ? 'Only now compare with 0. The first exit is behind the ray: a miss.'
        : 'The intervals have nothing in common: a miss.';
    return `Only now compare with 0. The {blue|overlap} ${inside ? 'starts behind the ray and ends ahead, so the ray starts inside' : 'lies ahead: a hit'}.`;
  },
};

function trace(method: string, origin: number[], aim: number[], corner: number[], opposite: number[]) {
  const shot = shoot(aimed(origin, aim), spanning(corner, opposite));
  const shipped = method === 'shipped';
  const { story } = tell(() => (shipped ? intersectBox : clampedSlabs)(shot.ray, shot.box), captions);
  // The kernel treats a flat box as a solid one whose third slab holds the whole ray.
  const isPadding = ({ name, values }: Told) => name === 'box.parallel' && values[0] >= origin.length;
  return { shot, shipped, story: story.filter((told) => !isPadding(told)) };
}

type Shown = Frame<unknown, ReturnType<typeof trace>>;

/** Each slab's interval and their overlap, as far as the current step. */
function intervalsAt({ result: { shot, story }, step }: Shown) {
  const slabs = shot.box.min.map(
    (_, axis): Interval => ({ label: `$${axes[axis].name}$ slab`, color: axes[axis].color }),
  );
  let overlap: Span | undefined;
  for (const { name, values } of story.slice(0, step + 1)) {
    const [axis, from, to, enter, exit] = values;
    if (name.endsWith('parallel')) {
      slabs[axis].span = from ? always : never;
      if (!from) overlap = never;
    } else if (name !== 'box.verdict') {
      slabs[axis] = { ...slabs[axis], before: slabs[axis].span, span: [from, to] };
      if (enter !== undefined) overlap = [enter, exit];
    }
  }
  return { slabs, overlap };
}

function draw(scene: Scene, frame: Shown): void {
  const { shot, story, shipped } = frame.result;
  const { ray, box, hit } = shot;
  const { slabs, overlap } = intervalsAt(frame);
  const done = atEnd(story, frame.step);
  const says = shipped ? Boolean(hit) : shot.taught;
  const color = !done ? 'muted' : says !== Boolean(hit) ? 'red' : says ? 'blue' : 'muted';
  scene.grid(1, -2.5);
  for (const [axis, { span }] of slabs.entries()) {
    // In 3D, three pairs of planes at once would hide the box.
    const current = story[frame.step].name !== 'box.verdict' && story[frame.step].values[0] === axis;
    if (slabs.length === 2 ? span : current) drawSlab(scene, box, axis);
  }
  scene.box(box, { color, fill: slabs.length === 2 ? 0.14 : 0.08, width: 2, through: 0.5 });
  if (slabs.length === 2) scene.grip(['corner', 'opposite'], boxOutline(box), { closed: true });
  drawWholeLine(scene, ray);
  gripRay(scene, ray);
  for (const slab of slabs) if (slab.span) drawStretch(scene, ray, slab.before ?? slab.span, slab.color, 9);
  if (done && says && overlap) drawStretch(scene, ray, [Math.max(0, overlap[0]), overlap[1]], color, 5);
  if (!done || !shipped || !hit) return;
  const face = pointAt(ray, hit.inside ? hit.tExit : hit.tEnter);
  scene.arrow(face, along(face, hit.normal, 1.2), { color: 'blue', width: 2.5, through: 0.8 });
  scene.label(along(face, hit.normal, 1.2), '$n$', { color: 'blue' });
}

/** The arithmetic of the current step alone. */
function working({ result: { shot, story, shipped }, step }: Shown): string[] {
  const { name, values } = story[step];
  if (name === 'box.verdict') {
    const [first, exit] = distinct(values[2], values[3]);
    return [tex`\max(\blue{t_\text{enter}}, 0) = ${first} ${values[0] ? '\\le' : '>'} ${exit}`];
  }
  const [axis] = values;
  const [low, high, origin, direction] = [
    shot.box.min,
    shot.box.max,
    shot.ray.origin,
    shot.ray.direction,
  ].map((vector) => vector[axis]);
  const color = `\\${axes[axis].color}`;
  if (name.endsWith('parallel')) {
    const [sign, verdict] = [shipped ? '\\le' : '<', String(Boolean(values[1]))];
    const [from, to] = [distinct(low, origin), distinct(origin, high)];
    const middle = from[1].length > to[0].length ? from[1] : to[0];
    return [tex`${from[0]} ${sign} ${color}{${middle}} ${sign} ${to[1]} \text{ is ${verdict}}`];
  }
  if (name.endsWith('clamp')) {
    const before = story[step - 1].values;
    return [1, 2].map((end) => tex`\max(${before[end]}, 0) = ${color}{${values[end]}}`);
  }
  return [low, high].map(
    (plane) => tex`\frac{${plane} - (${origin})}{${direction}} = ${color}{${(plane - origin) / direction}}`,
  );
}

function formulas(frame: Shown): string[] {
  const { slabs } = intervalsAt(frame);
  // From the numbers on show, since the code updates its own overlap a step later.
  const resultOf = (choose: typeof Math.max, end: number) =>
    slabs.every(({ span }) => span) ? choose(...slabs.map(({ span }) => (span as Span)[end])) : '?';
  const ends = (end: number) =>
    slabs.map(({ color, span }) => (span ? tex`${`\\${color}`}{${span[end]}}` : '\\muted{?}')).join(',\\,');
  return [
    tex`\blue{t_\text{enter}} = \max(${ends(0)}) = \blue{${resultOf(Math.max, 0)}}`,
    tex`\blue{t_\text{exit}} = \min(${ends(1)}) = \blue{${resultOf(Math.min, 1)}}`,
    ...working(frame),
  ];
}

function sharedParts(dimensions: number) {
  const line = new NumberLine(-4, 6, 1, dimensions + 1);
  const drawIntervals = (scene: Scene, frame: Shown) => {
    const { slabs, overlap } = intervalsAt(frame);
    line.draw(scene, [...slabs, { label: 'overlap', color: 'blue', span: overlap }]);
  };
  return {
    steps: ({ story }: Shown['result']) => story,
    draw,
    chart: { height: line.height, bounds: () => line.bounds, draw: drawIntervals },
    formulas,
    readout: ({ result: { shot, shipped } }: Shown) =>
      shipped ? `The ray ${outcome(shot)}.` : verdict(shot),
    test: ({ result }: Shown) => testOf(result.shot),
  };
}

const methodChoice = (initial: 'taught' | 'shipped') =>
  choice(initial, {
    label: 'Code',
    incidental: true,
    options: { taught: 'The recipe', shipped: 'raystroke' },
  });

function flatFigure(
  id: string,
  title: string,
  hint: string,
  method: 'taught' | 'shipped',
  [origin, aim]: Vec2[],
) {
  return figure({
    id,
    title,
    hint,
    view: { bounds: [-8, -4, 8, 4] },
    aspect: 2,
    inputs: {
      origin: point(origin, { label: 'Ray origin', color: 'ink', ...flatRoom }),
      aim: point(aim, { label: 'Tip of the direction', color: 'ink', ...flatRoom }),
      corner: point([-2, -1], { label: 'One corner of the box', color: 'muted', ...flatRoom }),
      opposite: point([3, 1.5], { label: 'The opposite corner', color: 'muted', ...flatRoom }),
      method: methodChoice(method),
    },
    cases: [
      {
        name: 'A near miss',
        note: 'The ray is out of one slab before it is in the other.',
        state: { origin: [-6.5, -2], aim: [-5.2, -0.6] },
      },
      {
        name: 'The box behind',
        note: 'Both intervals are negative.',
        state: { origin: [4.5, 2.2], aim: [6.5, 3] },
      },
      {
        name: 'Along a face',
        note: 'The ray lies in the plane of the top face.',
        state: { origin: [-6, 1.5], aim: [-4, 1.5] },
      },
      {
        name: 'From inside',
        note: 'Every interval holds 0.',
        state: { origin: [-1, -0.3], aim: [0.8, 0.1] },
      },
    ],
    compute: (state) => trace(state.method, state.origin, state.aim, state.corner, state.opposite),
    ...sharedParts(2),
  });
}

export const taughtFigure = () =>
  flatFigure(
    'taught',
    'Two slabs, as taught',
    'Swing the ray off the box by its second handle, and watch the intervals part.',
    'taught',
    [
      [-6, -3.2],
      [-4, -2.3],
    ],
  );

export const insideFigure = () =>
  flatFigure('inside', 'The test that ships', 'Drag the origin in and out of the box.', 'shipped', [
    [-1, -0.3],
    [0.8, 0.1],
  ]);

const room = { min: [-6, -6, -2.5], max: [6, 6, 4], snap: 0.1 };
const from = (origin: Vec3, aim: Vec3) => ({ origin, aim });

export const solidFigure = () =>
  figure({
    id: 'solid',
    title: 'Three slabs',
    hint: 'Step through the three pairs of planes. Drag the background to orbit.',
    view: { target: [-0.6, 0, -0.3], radius: 6.6, yaw: 24, pitch: 20, tallness: 0.6 },
    aspect: 1.8,
    inputs: {
      origin: point([-5.5, -2.4, -1.5], { label: 'Ray origin', color: 'ink', ...room }),
      aim: point([-3.9, -1.8, -1.1], { label: 'Tip of the direction', color: 'ink', ...room }),
      corner: point([-2, -1.5, -1], { label: 'One corner of the box', color: 'muted', ...room }),
      opposite: point([2, 1.5, 1.5], { label: 'The opposite corner', color: 'muted', ...room }),
      method: methodChoice('shipped'),
    },
    cases: [
      {
        name: 'The box behind',
        note: 'The recipe hits this one; switch to it and see.',
        state: from([3.5, 0, 0], [5, 0, 0]),
      },
      {
        name: 'Along a face',
        note: 'Parallel to two slabs, and on the very rim of one.',
        state: from([-5, 0, 1.5], [-3.5, 0, 1.5]),
      },
      {
        name: 'From inside',
        note: 'The normal is that of the face by which the ray leaves.',
        state: from([-0.5, 0, 0], [0.75, 0, 0.25]),
      },
      {
        name: 'A box with no height',
        note: 'One interval is a single value, and that is enough.',
        state: { corner: [-2, -1.5, 0], opposite: [2, 1.5, 0] },
      },
    ],
    compute: (state) => trace(state.method, state.origin, state.aim, state.corner, state.opposite),
    ...sharedParts(3),
  });
