import { buffer, triangulate } from 'raystroke';
import { miterStrip, segmentCapsules } from 'raystroke/explain';
import { choice, figure, format, js, path, slider, tex, toggle } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';

export const compareFigure = () =>
  figure({
    id: 'compare',
    title: 'Three recipes, one line',
    hint: 'Drag a point in any pane, or a small ring to add one.',
    view: { bounds: [-6, -5.5, 6, 6.5] },
    aspect: 1,
    panes: ['Miter strip', 'A capsule for each segment', 'Buffer, then triangulate'],
    inputs: {
      line: path(
        [
          [-4.4, -3.6],
          [-3, 2.4],
          [-1.2, -2.6],
          [4, 2.6],
          [3.6, -2],
          [-0.4, 3.4],
        ],
        { label: 'Line', count: [2, 16] },
      ),
      width: slider(1.4, { label: 'Width', min: 0.2, max: 5, step: 0.1 }),
      opacity: slider(50, { label: 'Opacity', incidental: true, min: 10, max: 100, step: 1, unit: '%' }),
      show: choice('fill', {
        label: 'Show',
        incidental: true,
        options: { fill: 'Colour', overdraw: 'Overdraw' },
      }),
      wireframe: toggle(false, { label: 'Wireframe', incidental: true }),
    },
    cases: [
      {
        name: 'One corner',
        note: 'Two capsules share a whole disc, which comes out darker.',
        state: {
          line: [
            [-3.5, -3.5],
            [-3.5, 3],
            [3.5, 3],
          ],
          width: 2.4,
        },
      },
      {
        name: 'A hairpin',
        note: 'The strip spikes, and the capsules overlap along most of their length.',
        state: {
          line: [
            [-4.5, -0.5],
            [1.5, 0],
            [-4.5, 0.9],
          ],
        },
      },
      {
        name: 'A loop',
        note: 'The buffer is one polygon with a hole.',
        state: {
          line: [
            [-4.5, -1],
            [4, -1],
            [4, 3.5],
            [-1, 3.5],
            [-1, -4.5],
          ],
          wireframe: true,
        },
      },
      {
        name: 'Standing still',
        note: 'GPS fixes that jitter about one place pile up into a blot.',
        state: {
          line: [
            [-5, -3],
            [-0.4, 0],
            [0.5, 0.5],
            [0.3, -0.5],
            [-0.3, 0.6],
            [0.7, -0.1],
            [-0.1, -0.5],
            [0.2, 0.2],
            [5, 3],
          ],
          width: 2.4,
          show: 'overdraw',
        },
      },
    ],
    compute({ line, width }) {
      const recipes = [
        miterStrip(line, { width }),
        segmentCapsules(line, { width }),
        triangulate(buffer(line, width / 2)),
      ];
      return { recipes, areas: recipes.map(paintedArea) };
    },
    draw(scene, { state: { line, opacity, show, wireframe }, result: { recipes }, pane }) {
      scene.grid(1);
      scene.triangles(recipes[pane], { opacity: opacity / 100, wireframe, overdraw: show === 'overdraw' });
      scene.line(line, { width: 1, opacity: 0.5 });
      scene.label([0, -5.4], `${recipes[pane].indices.length / 3} triangles`, {
        color: 'muted',
        small: true,
        offset: [0, -1],
      });
    },
    formulas: ({ state: { opacity }, result: { areas } }) => [
      tex`\text{painted twice: } 1 - (1 - ${opacity / 100})^2 = \blue{${100 * (1 - (1 - opacity / 100) ** 2)}\%}`,
      tex`\frac{\text{capsules' area}}{\text{buffer's area}} = \frac{${areas[1]}}{${areas[2]}} = \blue{${areas[1] / areas[2]}}`,
    ],
    readout: ({ result: { areas } }) =>
      `The line covers an area of **${format(areas[2])}**. The capsules paint ${format(areas[1])}, and the strip ${format(areas[0])}.`,
    code: { file: 'core/src/recipes/capsules.cpp', find: 'segmentCapsules(' },
    test: ({ state: { line, width }, result: { areas } }) => js`
      const line = ${line};
      const covered = area(triangulate(buffer(line, ${width / 2})));
      near(covered, ${areas[2]});
      near(area(explain.segmentCapsules(line, ${{ width }})), ${areas[1]});
      const once = stroke(line, ${{ width, join: 'round', cap: 'round', overlap: 'once' }});
      near(area(once), covered, covered / 100);`,
  });
