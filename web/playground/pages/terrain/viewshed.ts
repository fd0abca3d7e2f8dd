import { figure, format, js, point, slider, tex } from '../../kit.js';
import { type Captions, tell } from '../../lessons/story.js';
import { orbit, type Volcano } from './volcano.js';

const captions: Captions = {
  'terrain.viewshed': ([axis, , line]) =>
    `Raise the horizon by the ground up to {purple|${axis ? 'row' : 'column'} ${line}}, then compare each of its samples with it.`,
};

export function viewshedFigure(volcano: Volcano) {
  const { columns, rows, spacing } = volcano.grid;
  return figure({
    id: 'viewshed',
    title: 'All that one eye sees',
    hint: 'Drag the tower. Press play to watch the four sweeps.',
    view: { ...orbit, pitch: 42, tallness: 0.62 },
    inputs: {
      at: point([560, 200], { label: 'Tower', color: 'blue', ...volcano.onGround }),
      height: slider(30, { label: 'Eye above the ground', min: 0, max: 120, step: 1, unit: 'm' }),
      targetHeight: slider(0, { label: 'Target above the ground', min: 0, max: 20, step: 1, unit: 'm' }),
    },
    cases: [
      { name: 'In the crater', note: 'The rim is the whole horizon.', state: { at: [290, 270], height: 2 } },
      {
        name: 'On the summit',
        note: 'A rounded hill hides its own slopes from someone who stands on top.',
        state: { at: [190, 300], height: 2 },
      },
      {
        name: 'Looking for people',
        note: 'A head 2 m up shows from many places whose ground is hidden.',
        state: { at: [190, 300], height: 2, targetHeight: 2 },
      },
    ],
    compute({ at, height, targetHeight }) {
      const eye = volcano.above(at, height);
      const { answer: seen, story: steps } = tell(
        () => volcano.terrain.viewshed(eye, { targetHeight }),
        captions,
      );
      return {
        eye,
        seen,
        count: seen.reduce((sum, value) => sum + value, 0),
        steps,
      };
    },
    steps: ({ steps }) => steps,
    draw(scene, { result: { eye, seen, steps }, step }) {
      const done = new Set(steps.slice(0, step + 1).map(({ values }) => `${values[0]} ${values[2]}`));
      const swept = (index: number) => {
        const place = [index % columns, Math.floor(index / columns)];
        const axis = Number(Math.abs(place[1] * spacing - eye[1]) > Math.abs(place[0] * spacing - eye[0]));
        return done.has(`${axis} ${place[axis]}`);
      };
      const finished = step >= steps.length - 1;
      const values = finished ? seen : seen.map((value, index) => (swept(index) ? value : 0));
      scene.terrain(volcano.grid, { mask: { values, color: [1, 0.62, 0.15], opacity: 0.72 } });
      scene.line([volcano.above(eye), eye], { color: 'blue', width: 3 });
      scene.grip(['at'], [volcano.above(eye), eye]);
      scene.dot(eye, { color: 'blue' });
      if (finished) return;
      const [axis, , line] = steps[step].values;
      const reach = Math.abs(line * spacing - eye[axis]);
      const ends = [-reach, reach].map((side) =>
        axis ? [eye[0] + side, line * spacing] : [line * spacing, eye[1] + side],
      );
      scene.lines(volcano.terrain.drape(ends), { color: 'purple', width: 3 });
    },
    formulas: ({ result: { eye, count } }) => [
      tex`\text{rise} = \frac{z - \blue{${eye[2]}}}{\text{distance}}`,
      tex`\orange{\text{seen}} \iff \text{rise} \ge \purple{\text{horizon}}`,
      tex`\frac{\orange{${count}}}{${columns * rows}} = \orange{${(100 * count) / (columns * rows)}\%}`,
    ],
    readout: ({ result: { count } }) =>
      `The eye sees {orange|${format(count)}} of the ${format(columns * rows)} samples.`,
    test: ({ state: { targetHeight }, result: { eye, count } }) => js`
      ${volcano.source}
      const seen = terrain.viewshed(${eye}, ${{ targetHeight }});
      assert.equal(seen.filter(Boolean).length, ${count});`,
  });
}
