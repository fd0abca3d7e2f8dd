import { sweep } from 'raystroke';
import { overlapAtEnd } from 'raystroke/explain';
import { figure, format, js, point, slider, tex } from '../../kit.js';
import { along, range } from '../../lessons/vectors.js';
import { drawContact, filled, gripBox, solid, upright } from './bodies.js';

const half = [0.4, 0.4];
const lanes = [1.1, -1.5];
const speeds = { min: 0.4, max: 6 };

const wallOf = (thickness: number) => ({ min: [2, -9], max: [2 + thickness, 9] });
const boxAt = (x: number, lane: number) => upright([x, lanes[lane]], half);

/** Where each frame starts, until the box has left the picture, and the first frame that the recipe stops. */
function fly(start: number, speed: number, thickness: number) {
  const starts = range(Math.ceil((8 - start) / speed)).map((frame) => start + frame * speed);
  return {
    starts,
    caught: starts.findIndex((x) => overlapAtEnd(boxAt(x, 0), [speed, 0], wallOf(thickness))),
  };
}

export const tunnelFigure = () =>
  figure({
    id: 'tunnel',
    title: 'A box fired at a thin wall',
    hint: 'Each outline is one frame. Change the speed, or drag the starting point.',
    view: { bounds: [-8, -3, 8, 3] },
    aspect: 2.6,
    inputs: {
      start: point([-7, lanes[0]], { label: 'Start', min: [-7.5, lanes[0]], max: [0, lanes[0]], snap: 0.05 }),
      speed: slider(2.4, { label: 'Distance per frame', ...speeds, step: 0.05, play: 12 }),
      thickness: slider(0.1, { label: 'Thickness of the wall', min: 0.01, max: 2, step: 0.01 }),
    },
    cases: [
      { name: 'Slow', note: 'A step shorter than the box cannot clear the wall.', state: { speed: 0.7 } },
      { name: 'Fast, and lucky', note: 'One frame happens to land on the wall.', state: { speed: 4.5 } },
      {
        name: 'A thicker wall',
        note: 'That only raises the speed that it takes.',
        state: { thickness: 1.5, speed: 5.6 },
      },
    ],
    compute({ start: [start], speed, thickness }) {
      const { starts, caught } = fly(start, speed, thickness);
      const hits = starts.map((x) => sweep(boxAt(x, 1), [speed, 0], wallOf(thickness)));
      const met = hits.findIndex(Boolean);
      const failing = range(113)
        .map((index) => speeds.min + 0.05 * index)
        .filter((each) => fly(start, each, thickness).caught < 0);
      return {
        starts: caught < 0 ? starts : starts.slice(0, caught + 1),
        caught,
        met,
        hit: hits[met],
        failing,
      };
    },
    steps: ({ starts, caught, met }) =>
      starts.map((_, frame) => {
        const recipe =
          frame === caught ? 'finds an overlap' : frame < met ? 'finds no overlap' : '{red|finds no overlap}';
        const kernel = frame === met ? ' The {green|sweep} looks along the way, and meets the wall.' : '';
        return { caption: `Frame ${frame + 1}: the recipe moves the box, looks, and ${recipe}.${kernel}` };
      }),
    draw(scene, { state: { speed, thickness }, result: { starts, caught, met, hit }, step }) {
      scene.box(wallOf(thickness), { ...solid, fill: 0.8 });
      for (const [frame, x] of starts.slice(0, step + 1).entries()) {
        const through = caught < 0 && frame > met;
        scene.box(boxAt(x, 0), { color: through ? 'red' : 'blue', fill: 0.05, width: 1 });
        if (frame <= met) scene.box(boxAt(x, 1), { color: 'blue', fill: 0.05, width: 1 });
      }
      scene.box(
        boxAt(starts[step] + speed, 0),
        filled(step === caught ? 'orange' : step < met ? 'blue' : 'red'),
      );
      gripBox(scene, 'start', boxAt(starts[0], 0));
      const stopped = step >= met && hit;
      const reached = stopped ? starts[met] + speed * hit.time : starts[step] + speed;
      const swept = { min: boxAt(starts[0], 1).min, max: boxAt(reached, 1).max };
      scene.box(swept, { color: 'green', fill: 0.08, width: 0 });
      scene.box(boxAt(reached, 1), filled(stopped ? 'green' : 'blue'));
      if (stopped) drawContact(scene, hit);
      for (const [lane, text] of ['Move, then look', 'Sweep'].entries()) {
        scene.label(along([-7.6, lanes[lane]], [0, 0.95]), text, { offset: [1, 0] });
      }
    },
    chart: {
      height: 74,
      bounds: () => [-0.6, -1.7, 6.3, 1.7],
      draw(scene, { state: { speed }, result: { failing } }) {
        scene.box(
          { min: [speeds.min - 0.025, -0.4], max: [speeds.max + 0.025, 0.4] },
          { color: 'blue', width: 0 },
        );
        for (const each of failing)
          scene.box(upright([each, 0], [0.025, 0.4]), { color: 'red', fill: 0.75, width: 0 });
        scene.line(
          [
            [speed, -0.6],
            [speed, 0.6],
          ],
          { width: 2.5 },
        );
        for (const tick of range(6))
          scene.label([tick + 1, -0.4], String(tick + 1), { color: 'muted', offset: [0, 5], small: true });
        scene.label([speeds.min, 0], 'speed', { color: 'muted', offset: [-8, 0], small: true });
        scene.label([speeds.max, 1.05], 'the recipe tunnels at the red speeds', {
          color: 'red',
          offset: [-1, 0],
          small: true,
        });
      },
    },
    formulas({ state: { speed, thickness } }) {
      // In hundredths, as they are printed.
      const [step, wall] = [speed, thickness].map((length) => Math.round(100 * length));
      return [
        tex`\text{safe while step} < \blue{\text{box}} + \text{wall}`,
        tex`${step / 100} ${step < 80 + wall ? '<' : '\\red{{}\\ge{}}'} \blue{0.8} + ${wall / 100}`,
      ];
    },
    readout({ result: { caught, met, hit } }) {
      const recipe =
        caught < 0
          ? '{red|The recipe lets the box through.}'
          : `The recipe catches it in frame ${caught + 1}.`;
      return `${recipe} raystroke stops it ${format(hit?.time ?? 0)} of the way through frame ${met + 1}.`;
    },
    code: { file: 'core/src/recipes/overlap.cpp', find: 'const Body body = moved' },
    test({ state: { speed, thickness }, result: { starts, met, hit } }) {
      const scene = [boxAt(starts[met], 1), [speed, 0], wallOf(thickness)] as const;
      return js`
        const [box, move, wall] = ${scene};
        assert.deepEqual(explain.overlapAtEnd(box, move, wall), ${overlapAtEnd(...scene)});
        assert.deepEqual(sweep(box, move, wall), ${hit});`;
    },
  });
