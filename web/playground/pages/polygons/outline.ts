import { buffer, toRings } from 'raystroke';
import { record } from 'raystroke/explain';
import { choice, figure, format, js, path, plural, slider, tex } from '../../kit.js';
import { areaOf, signedArea } from '../../lessons/polygons.js';
import { drawOutput, drawRing, drawWindings, labelFaces, paper, pointsOf, room } from './drawing.js';
import { areasByWinding, bandsOf, trapezoidsOf } from './faces.js';
import { replay } from './replay.js';

const joins = { bevel: 'Bevel', miter: 'Miter', round: 'Round' };

/** The tolerance is coarse, so that an arc has few enough corners to step through. */
export const styleOf = (join: keyof typeof joins, width: number) =>
  ({ join, cap: 'butt', closed: false, tolerance: width / 50 }) as const;

/** The lesson ends on the line that it starts with. */
export const thickLineInputs = () => ({
  line: path(pointsOf(-6.5, -1.5, 5, -1.5, 4, 2.75, -1, 2.5, -2.5, -3.75), {
    label: 'Line',
    count: [2, 7],
    ...room,
  }),
  width: slider(1.75, { label: 'Width', min: 0.25, max: 4, step: 0.25 }),
  join: choice('bevel', { label: 'Join', options: joins }),
});

/** By the `Part` in the top four bits of an edge's label. */
const parts = [
  'is on the inside of a tight turn, where the ring cuts in toward the line and out again',
  'crosses an end of the line',
  'is on the right side of the line, going forward',
  'is on the left side of the line, coming back',
];

export const outlineFigure = () =>
  figure({
    id: 'outline',
    title: 'One ring round a line',
    hint: 'Drag the line’s points until it crosses itself. Each number says how often the ring goes round that place.',
    view: paper,
    inputs: thickLineInputs(),
    cases: [
      {
        name: 'A gentle line',
        note: 'Here the ring is the outline already.',
        state: { line: pointsOf(-6, -1, -2, 1.5, 2, -1.5, 6, 1) },
      },
      {
        name: 'A short arm',
        note: 'The inner sides do not meet, so the ring goes in to the line and out again. That is never wrong.',
        state: { line: pointsOf(-6, -1, 2, -1, 2.75, 0), width: 4 },
      },
      {
        name: 'Doubling back',
        note: 'Edges lie on top of each other, and the way back is covered twice.',
        state: { line: pointsOf(-6, 0, 5, 0, -1, 0), width: 2 },
      },
    ],
    compute({ line, width, join }) {
      const { result, steps } = record(() => buffer(line, width / 2, styleOf(join, width)));
      const [[pass]] = replay(steps);
      return {
        pass,
        ring: pass.corners.map(({ point }) => point),
        bands: bandsOf(pass.moments),
        polygons: toRings(result),
      };
    },
    steps: ({ pass }) => [
      ...pass.corners.map(({ label, step }, at) => ({
        caption: `{orange|Edge ${at + 1}} ${parts[label >>> 28]}.`,
        code: step,
      })),
      {
        caption:
          'A sweep then keeps {green|the edges} that have a number on one side, and nothing on the other.',
        code: pass.step,
      },
    ],
    draw(scene, { state: { line }, result: { pass, ring, bands }, step }) {
      const isDone = step >= ring.length;
      scene.grid(1);
      if (isDone) drawWindings(scene, bands);
      scene.line(line, { color: 'blue', width: 1.5, dashed: true });
      drawRing(scene, ring, 'ink', step);
      if (isDone) {
        drawOutput(scene, pass.output);
        labelFaces(scene, pass.moments);
      } else scene.arrow(ring[step], ring[(step + 1) % ring.length], { color: 'orange', width: 3 });
    },
    formulas({ result: { ring, bands, polygons } }) {
      const areas = areasByWinding(trapezoidsOf(bands));
      if (areas.length === 0) return [String.raw`\text{The ring goes round nothing.}`];
      const counted = areas.map(([winding, area]) => tex`\blue{${winding}} \times ${area}`).join(' + ');
      const once = areas.length > 1 ? `${areas.map(([, area]) => tex`${area}`).join(' + ')} =` : '';
      return [
        tex`\text{ring: } ${counted} = ${signedArea(ring)}`,
        tex`\text{buffer: } ${once} \green{${areaOf(polygons)}}`,
      ];
    },
    readout({ result: { ring, polygons } }) {
      const holes = polygons.flat().length - polygons.length;
      return `The ring has ${plural(ring.length, 'edge')}. The buffer has an area of **${format(areaOf(polygons))}**, and ${holes ? plural(holes, 'hole') : 'no hole'}.`;
    },
    test: ({ state: { line, width, join }, result: { polygons } }) => js`
      const outline = buffer(${line}, ${width / 2}, ${styleOf(join, width)});
      assert.deepEqual(toRings(outline), ${polygons});`,
  });
