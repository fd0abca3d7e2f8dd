// The whole test, step by step: once as taught and once as shipped.

import { intersectTriangle, type Vec3 } from 'raystroke';
import { mollerTrumbore } from 'raystroke/explain';
import { figure, format, type Point, point, type Scene, tex } from '../../kit.js';
import { aimed, drawRay, gripRay, pointAt, tIs } from '../../lessons/rays.js';
import { atEnd, type Captions, soFar, type Told, tell } from '../../lessons/story.js';
import { along, between, dot, lengthOf, minus } from '../../lessons/vectors.js';
import { type Corners, outcome, type Shot, shoot, testOf, verdict } from './shots.js';

/** What has been worked out by some step. */
interface Known {
  p?: number[];
  det?: number;
  u?: number;
  v?: number;
  t?: number;
}

const edges = () => 'Take the two edges that leave corner $a$: {orange|$e_1$} and {green|$e_2$}.';

const taughtCaptions: Captions = {
  'recipe.triangle.edges': edges,
  'recipe.triangle.determinant': ([, , , det, faces]) =>
    `The {purple|determinant} is ${format(det)}. ${faces ? 'That is below −0.00001, so go on.' : 'That is not below −0.00001, so the recipe gives up.'}`,
  'recipe.triangle.u': ([, , , u, fits]) =>
    `The ray crosses the plane ${format(u)} of the way along {orange|$e_1$}. ${fits ? 'It may yet be inside.' : 'That is outside: a miss.'}`,
  'recipe.triangle.v': ([, , , v, fits]) =>
    `It crosses ${format(v)} of the way along {green|$e_2$}. ${fits ? 'Together they pass as inside.' : 'Together they lead outside: a miss.'}`,
  'recipe.triangle.t': ([t, ahead]) =>
    `That point is at {blue|${tIs(t)}} on the ray. ${ahead ? 'It is ahead of the origin: a hit.' : 'It is behind the origin: a miss.'}`,
};

const shippedCaptions: Captions = {
  'triangle.edges': edges,
  'triangle.determinant': ([det]) =>
    `The {purple|determinant} is ${format(det)}. No size of it is too small.`,
  'triangle.u': () =>
    'Find {orange|$U$}, the top of the ratio for $u$. The division can wait, since only its sign matters.',
  'triangle.v': () =>
    'Find {green|$V$} in the same way, and $W$, which is what they leave of the determinant.',
  'triangle.signs': ([outside]) =>
    `Bound the rounding error of the three. ${outside ? 'Their signs differ beyond doubt: a miss.' : 'No two signs differ beyond doubt, so go on.'}`,
  'triangle.exact': ([inside]) =>
    `Too close to call, so work it out exactly. The ray is ${inside ? 'inside, or on the edge' : 'not inside'}.`,
  'triangle.facing': ([front]) =>
    `The determinant’s sign says that this is the ${front ? 'front' : 'back'} face. Either will do.`,
  'triangle.t': ([t]) => `Divide at last: {blue|${tIs(t)}}, ${t >= 0 ? 'a hit' : 'behind the origin'}.`,
};

function knownAt(story: Told[], step: number): Known {
  const taught = (name: string) => soFar(story, step, `recipe.triangle.${name}`).at(0);
  const shipped = (name: string) => soFar(story, step, `triangle.${name}`).at(0);
  const det = taught('determinant')?.[3] ?? shipped('determinant')?.[0];
  // The shipped test divides only at the end, so it goes on with a determinant of 0, where there are no ratios.
  if (det === 0) return { det };
  return {
    det,
    p: taught('determinant')?.slice(0, 3) ?? shipped('determinant')?.slice(1),
    u: taught('u')?.[3] ?? shipped('u')?.[0],
    v: taught('v')?.[3] ?? shipped('v')?.[0],
    t: (taught('t') ?? shipped('t'))?.[0],
  };
}

function drawWorking(scene: Scene, { ray, corners: [a, b, c] }: Shot, { p, u, v, t }: Known): void {
  const named = (
    from: number[],
    to: Point,
    name: string,
    color: 'orange' | 'green' | 'purple',
    width = 2,
  ) => {
    scene.arrow(from, to, { color, width, through: 0.8 });
    if (lengthOf(minus(to, from)) < 25 * scene.pixel) return;
    scene.label(between(from, to, width > 2 ? 0.5 : 0.9), name, { color, offset: [0, width > 2 ? -6 : 8] });
  };
  named(a, b, '$e_1$', 'orange');
  named(a, c, '$e_2$', 'green');
  if (p && u === undefined) named(a, along(a, p, (100 * scene.pixel) / lengthOf(p)), '$p$', 'purple', 2.5);
  if (u === undefined) return;
  const turn = along(a, minus(b, a), u);
  named(a, turn, '$u$', 'orange', 4);
  if (v !== undefined) named(turn, along(turn, minus(c, a), v), '$v$', 'green', 4);
  if (t === undefined) return;
  scene.line([ray.origin, pointAt(ray, t)], { color: 'blue', width: 4, dashed: t < 0 });
  scene.label(pointAt(ray, t / 4), '$t\\,d$', { color: 'blue', offset: [-10, 4] });
}

const unknown = '\\muted{?}';
const vectors = tex`s = o - a,\quad \purple{p} = d \times \green{e_2},\quad q = s \times \orange{e_1}`;

function ratios({ det, u, v, t }: Known): string[] {
  return [
    vectors,
    tex`\purple{\det} = \orange{e_1} \cdot \purple{p} = \purple{${det ?? unknown}}`,
    tex`\orange{u} = s \cdot \purple{p} \,/ \purple{\det} = \orange{${u ?? unknown}}`,
    tex`\green{v} = d \cdot q \,/ \purple{\det} = \green{${v ?? unknown}}`,
    tex`\blue{t} = \green{e_2} \cdot q \,/ \purple{\det} = \blue{${t ?? unknown}}`,
  ];
}

/** What the shipped test holds before it divides. */
function numerators({ ray }: Shot, story: Told[], step: number): string[] {
  const [edge, first, second, signs] = ['determinant', 'u', 'v', 'signs'].map((name) =>
    soFar(story, step, `triangle.${name}`).at(0),
  );
  const det = edge?.[0];
  const u = edge && first && dot(first.slice(1), edge.slice(1));
  const v = second && dot(ray.direction, second.slice(1));
  const w = det === undefined || u === undefined || v === undefined ? unknown : det - u - v;
  return [
    vectors,
    tex`\purple{\det} = \orange{e_1} \cdot \purple{p} = \purple{${det ?? unknown}}`,
    tex`\orange{U} = s \cdot \purple{p} = \orange{${u ?? unknown}}`,
    tex`\green{V} = d \cdot q = \green{${v ?? unknown}}`,
    tex`W = \purple{\det} - \orange{U} - \green{V} = ${w}`,
    tex`\text{their error} \le ${signs?.[2] ?? unknown}`,
  ];
}

const room = { min: [-6, -6, -1], max: [6, 6, 6], snap: 0.05 };
const [first, second, third]: Vec3[] = [
  [-3.5, -2, 0.5],
  [0, 3.5, 1.5],
  [4, -2, 0.5],
];
const overhead = { origin: [0, 0, 5] as Vec3, aim: [0, 0, 3] as Vec3 };

const cases = [
  {
    name: 'Wound the other way',
    note: 'The same three points, with $b$ and $c$ swapped.',
    state: { b: third, c: second },
  },
  {
    name: 'Two millimetres wide',
    note: 'Seen from very close. The ray goes straight through the middle.',
    state: {
      ...overhead,
      aim: [0, 0, 4] as Vec3,
      a: [-0.001, -0.001, 1] as Vec3,
      b: [0, 0.001, 1] as Vec3,
      c: [0.001, -0.001, 1] as Vec3,
    },
    camera: { center: [0, 0, 1] as Vec3, zoom: 2500 },
  },
  {
    name: 'Just outside',
    note: 'Seen from very close. The ray passes three millimetres beyond the near edge.',
    state: { origin: [0, -2.003, 5] as Vec3, aim: [0, -2.003, 3] as Vec3 },
    camera: { center: [0, -2, 0.5] as Vec3, zoom: 400, pitch: 45 },
  },
  {
    name: 'On an edge',
    note: 'Here $u$ is exactly 0. An edge belongs to its triangle.',
    state: { origin: [0, -2, 5] as Vec3, aim: [0, -2, 3] as Vec3 },
  },
  {
    name: 'Pointing away',
    note: 'The line meets the triangle, but at a negative $t$.',
    state: { origin: [0, 0, 3] as Vec3, aim: [0, 0, 5] as Vec3, b: third, c: second },
  },
];

function solveFigure(id: string, title: string, hint: string, shipped: boolean) {
  return figure({
    id,
    title,
    hint,
    view: { target: [0, 0, 2], radius: 5.2, yaw: 15, pitch: 28, tallness: 0.75 },
    inputs: {
      origin: point([-2.5, 0.5, 5], { label: 'Ray origin', color: 'ink', ...room }),
      aim: point(shipped ? [-1.25, -0.75, 2.75] : [-1, 0.25, 3], {
        label: 'Tip of the direction',
        color: 'ink',
        ...room,
      }),
      a: point(first, { label: 'Corner a', color: 'muted', ...room }),
      b: point(second, { label: 'Corner b', color: 'orange', ...room }),
      c: point(third, { label: 'Corner c', color: 'green', ...room }),
    },
    cases,
    compute({ origin, aim, a, b, c }) {
      const corners: Corners = [a, b, c];
      const ray = aimed(origin, aim);
      const told = shipped
        ? tell(() => intersectTriangle(ray, ...corners), shippedCaptions)
        : tell(() => mollerTrumbore(ray, ...corners), taughtCaptions);
      return { ...told, shot: shoot(ray, corners) };
    },
    steps: ({ story }) => story,
    draw(scene, { state, result: { answer, story, shot }, step }) {
      const { ray, corners } = shot;
      const landed = atEnd(story, step) && answer;
      scene.grid(1);
      scene.polygon(
        corners.map(([x, y]) => [x, y, 0]),
        { color: 'faint', width: 0 },
      );
      scene.polygon(corners, { color: landed ? 'blue' : 'muted', fill: 0.16, width: 1 });
      drawRay(scene, ray, landed ? answer.t : undefined);
      gripRay(scene, ray);
      drawWorking(scene, shot, knownAt(story, step));
      if (landed)
        scene.dot(pointAt(ray, answer.t), { color: shot.hit ? 'blue' : 'red', radius: 6, through: 1 });
      else if (shot.hit && atEnd(story, step))
        scene.dot(shot.hit.point, { color: 'red', radius: 6, hollow: true, through: 1 });
      scene.label(state.origin, '$o$', { offset: [-14, 0] });
      scene.label(state.aim, '$o + d$', { offset: [14, -4] });
      scene.label(state.a, '$a$', { offset: [-14, 0] });
      scene.label(state.b, '$b$', { offset: [0, -14] });
      scene.label(state.c, '$c$', { offset: [14, 0] });
    },
    formulas: ({ result: { shot, story }, step }) =>
      shipped && story[step].name !== 'triangle.t'
        ? numerators(shot, story, step)
        : ratios(knownAt(story, step)),
    readout: ({ result: { shot } }) =>
      shipped && !shot.hit === !shot.taught ? `raystroke ${outcome(shot.hit)}.` : verdict(shot),
    test: ({ result }) => testOf(result.shot),
  });
}

export const taughtFigure = () =>
  solveFigure(
    'taught',
    'The test, as taught',
    'Drag the ray or a corner, drag the background to orbit, and press play.',
    false,
  );

export const shippedFigure = () =>
  solveFigure(
    'shipped',
    'The test that ships',
    'This ray lands on an edge. Step through it, then try the cases that broke the recipe.',
    true,
  );
