import { intersectTriangle } from 'raystroke';
import { distinct, figure, format, point, tex } from '../../kit.js';
import { soFar, tell } from '../../lessons/story.js';
import { along, between, minus, range } from '../../lessons/vectors.js';
import { type Corners, downAt, recipeLine, shoot, testOf } from './shots.js';

const room = { min: [-8, -5], max: [8, 5], snap: 0.05 };

export const weightsFigure = () =>
  figure({
    id: 'weights',
    title: 'Walking along the edges',
    hint: 'Drag the blue point across each edge, and watch which condition fails.',
    view: { bounds: [-7, -4.2, 7, 4.2] },
    inputs: {
      at: point([1, -0.5], { label: 'The point', ...room }),
      a: point([-5, -3], { label: 'Corner a', color: 'muted', ...room }),
      b: point([-1, 3], { label: 'Corner b', color: 'orange', ...room }),
      c: point([5, -2], { label: 'Corner c', color: 'green', ...room }),
    },
    cases: [
      {
        name: 'Past the far edge',
        note: 'Each fraction is between 0 and 1, yet their sum is not.',
        state: { at: [4, 2] },
      },
      {
        name: 'A flat triangle',
        note: 'The edges point the same way, so no walk along them leaves their line.',
        state: { b: [0, -2.5] },
      },
    ],
    compute({ at, a, b, c }) {
      const corners = [a, b, c].map(([x, y]) => [x, y, 0]) as Corners;
      const { story } = tell(() => intersectTriangle(downAt(at), ...corners), {
        'triangle.u': String,
        'triangle.v': String,
      });
      const [u, v] = ['triangle.u', 'triangle.v'].map((name) => soFar(story, story.length, name)[0][0]);
      return { u, v, shot: shoot(downAt(at), corners) };
    },
    draw(scene, { state: { at, a, b, c }, result: { u, shot } }) {
      const [e1, e2] = [minus(b, a), minus(c, a)];
      for (const share of range(31).map((index) => index / 10 - 1)) {
        for (const [edge, other] of [
          [e1, e2],
          [e2, e1],
        ]) {
          const start = along(a, edge, share);
          scene.line([along(start, other, -2), along(start, other, 3)], { color: 'grid', width: 1 });
        }
      }
      const turn = along(a, e1, u);
      scene.polygon([a, b, c], { color: shot.hit ? 'blue' : 'muted', fill: 0.12, width: 1 });
      scene.grip(['a', 'b', 'c'], [a, b, c], { closed: true });
      scene.arrow(a, b, { color: 'orange' });
      scene.arrow(a, c, { color: 'green' });
      scene.arrow(a, turn, { color: 'orange', width: 4.5 });
      scene.arrow(turn, at, { color: 'green', width: 4.5 });
      scene.label(a, '$a$', { offset: [-14, 0] });
      scene.label(between(a, b, 0.85), '$e_1$', { color: 'orange', offset: [-8, -6] });
      scene.label(between(a, c, 0.85), '$e_2$', { color: 'green', offset: [0, 8] });
      scene.label(between(a, turn), '$u\\,e_1$', { color: 'orange', offset: [-8, -6] });
      scene.label(between(turn, at), '$v\\,e_2$', { color: 'green', offset: [0, -8] });
    },
    formulas: ({ result: { u, v } }) =>
      !Number.isFinite(u + v)
        ? []
        : [
            tex`\orange{u} = \orange{${u}} ${u < 0 ? '\\red{{}< 0}' : ''}`,
            tex`\green{v} = \green{${v}} ${v < 0 ? '\\red{{}< 0}' : ''}`,
            tex`\orange{u} + \green{v} = ${distinct(u + v, 1)[0]} ${u + v > 1 ? '\\red{{}> 1}' : ''}`,
          ],
    readout({ result: { u, v, shot } }) {
      if (!Number.isFinite(u + v)) return 'The triangle has no area, so nothing is inside it.';
      return `Go ${format(u)} of {orange|$e_1$} and ${format(v)} of {green|$e_2$}. The point is **${shot.hit ? 'inside' : 'outside'}**.`;
    },
    code: recipeLine('const bool vFits'),
    test: ({ result }) => testOf(result.shot),
  });
