import { quat } from 'gl-matrix';
import { sweep } from 'raystroke';
import { cornerRays, overlapAtEnd } from 'raystroke/explain';
import { choice, figure, js, plural, point, slider, tex } from '../../kit.js';
import { along, lengthOf, minus, scaled } from '../../lessons/vectors.js';
import { drawContact, filled, ghost, outcome, solid } from './bodies.js';

const obstacles = {
  wall: { min: [2, -3, -2], max: [2.01, 3, 2.5] },
  post: { min: [2, -0.2, -0.2], max: [3.5, 0.2, 0.2] },
};
const turned = (pitch: number, yaw: number) => Array.from(quat.fromEuler([0, 0, 0, 1], 0, pitch, yaw));
const poses = { face: turned(0, 0), edge: turned(0, 35), corner: turned(30, 35) };

export const contactFigure = () =>
  figure({
    id: 'contact',
    title: 'The patch where they touch',
    hint: 'Aim at the wall’s rim, or choose how the box is turned. Drag the background to orbit.',
    view: { target: [-0.8, 0, 0], radius: 5.6, yaw: -32, pitch: 20, tallness: 0.68 },
    aspect: 1.8,
    inputs: {
      from: point([-5, 0, 0], {
        label: 'Where the box starts',
        min: [-6, -3, -1.2],
        max: [-1, 3, 3],
        snap: 0.05,
      }),
      aim: point([2, 0, 0], {
        label: 'Where it is aimed',
        color: 'ink',
        min: [2, -5, -1.2],
        max: [2, 5, 4],
        snap: 0.05,
      }),
      flight: slider(1, { label: 'Flight', min: 0, max: 1, step: 0.005, play: 1.5, incidental: true }),
      speed: slider(1000, { label: 'Distance per frame', min: 10, max: 1e6, log: true }),
      pose: choice('face', {
        label: 'Leading with',
        options: { face: 'A face', edge: 'An edge', corner: 'A corner' },
      }),
      obstacle: choice('wall', { label: 'Obstacle', options: { wall: 'Thin wall', post: 'Post' } }),
    },
    cases: [
      {
        name: 'Over the rim',
        note: 'The patch is only the part of the face that meets the wall.',
        state: { from: [-5, -3, 2.5], aim: [2, -3, 2.5] },
      },
      {
        name: 'The post',
        note: 'The patch is the post’s end, and holds no corner of the box.',
        state: { obstacle: 'post' },
      },
      {
        name: 'A million per frame',
        note: 'The speed changes the time, and nothing else.',
        state: { speed: 1e6 },
      },
      { name: 'An edge', note: 'Two points.', state: { pose: 'edge' } },
      { name: 'A corner', note: 'One point.', state: { pose: 'corner' } },
    ],
    compute({ from, aim, speed, pose, obstacle: name }) {
      const body = { center: from, halfExtents: [0.8, 0.8, 0.8], rotation: poses[pose] };
      const way = minus(aim, from);
      const scene = [body, scaled(way, speed / lengthOf(way)), obstacles[name]] as const;
      return { scene, hit: sweep(...scene), atEnd: overlapAtEnd(...scene), rays: cornerRays(...scene) };
    },
    draw(scene, { state: { flight, speed }, result }) {
      const [body, move, obstacle] = result.scene;
      const { hit } = result;
      const center = along(body.center, move, flight * (hit?.time ?? 10 / speed));
      const arrived = flight === 1 && hit;
      scene.grid(1, -2);
      scene.box(obstacle, { ...solid, fill: 0.22 });
      scene.box(body, { ...ghost, through: 0.6 });
      scene.line([body.center, center], { color: 'blue', width: 1 });
      scene.box({ ...body, center }, { ...filled('blue'), fill: 0.08, through: 0.6 });
      if (arrived) drawContact(scene, hit, 2.6);
    },
    formulas: ({ result: { hit } }) =>
      hit ? [tex`\green{\text{time}} = \green{${hit.time}}`, tex`\green{n} = \green{${hit.normal}}`] : [],
    readout({ result: { hit, atEnd, rays } }) {
      if (!hit) return 'The box flies past.';
      const missed = [!atEnd && 'the overlap test', !rays && 'the corner rays'].filter(Boolean).join(' and ');
      return `raystroke ${outcome(hit)}, with {green|${plural(hit.contacts.length, 'contact point')}}. ${missed && `{red|Missed by ${missed}.}`}`;
    },
    code: { file: 'core/src/sweep/sweep.cpp', find: 'findContact(' },
    test: ({ result: { scene, hit } }) => js`
      const [box, move, obstacle] = ${scene};
      assert.deepEqual(sweep(box, move, obstacle), ${hit});`,
  });
