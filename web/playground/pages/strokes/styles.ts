import { type StrokeOptions, stroke, type Vec2 } from 'raystroke';
import { choice, figure, format, js, path, slider, tex, toggle } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';
import { caps, joins, paper } from './plane.js';

const patterns = { solid: undefined, dashes: [2, 1.4], dots: [0, 1.6] };
const [firstColor, lastColor] = [
  [40, 120, 235, 255],
  [240, 120, 30, 255],
];

/** How far along its line each point is, by count, from 0 to 1. */
const progress = (lines: Vec2[][]) => lines.flatMap((line) => line.map((_, at) => at / (line.length - 1)));

export const stylesFigure = () =>
  figure({
    id: 'styles',
    title: 'Overlap, dashes and style',
    hint: 'Watch the crossings as you change the overlap.',
    view: paper,
    inputs: {
      first: path(
        [
          [-6.5, -2.5],
          [-1, -2],
          [1.5, 2.8],
          [-3, 2.8],
          [-2.6, -0.4],
          [6.3, 0.4],
        ],
        { label: 'First line', count: [2, 12] },
      ),
      second: path(
        [
          [2.5, -3.3],
          [4, 3.2],
          [6.5, 2.6],
        ],
        { label: 'Second line', color: 'purple', count: [2, 12] },
      ),
      overlap: choice('once-per-line', {
        label: 'Overlap',
        incidental: true,
        options: { allow: 'Allow', 'once-per-line': 'Once per line', once: 'Once' },
      }),
      width: slider(1.1, { label: 'Width', min: 0.2, max: 3, step: 0.1 }),
      join: choice('round', { label: 'Join', options: joins }),
      cap: choice('round', { label: 'Cap', options: caps }),
      dash: choice('solid', {
        label: 'Pattern',
        options: { solid: 'Solid', dashes: 'Dashes', dots: 'Dots' },
      }),
      dashOffset: slider(0, {
        label: 'Dash phase',
        min: 0,
        max: 10,
        step: 0.01,
        play: 5,
        when: ({ dash }) => dash !== 'solid',
      }),
      taper: toggle(false, { label: 'Taper' }),
      gradient: toggle(false, { label: 'Gradient' }),
      wireframe: toggle(false, { label: 'Wireframe', incidental: true }),
      overdraw: toggle(false, { label: 'Overdraw', incidental: true }),
    },
    wide: true,
    aspect: 2.4,
    cases: [
      {
        name: 'Dashes that touch',
        note: 'The caps are longer than the gaps. Allow overlap to see them darken.',
        state: { dash: 'dashes', width: 1.9 },
      },
      { name: 'Dots', note: 'A dash of no length still has its caps.', state: { dash: 'dots' } },
      {
        name: 'A comet',
        note: 'Width and colour can be given for each point.',
        state: { taper: true, gradient: true, width: 2 },
      },
      {
        name: 'All of it once',
        note: 'No two triangles overlap, even between lines.',
        state: { overlap: 'once', overdraw: true, wireframe: true },
      },
    ],
    compute({ first, second, overlap, width, join, cap, dash, dashOffset, taper, gradient }) {
      const lines = [first, second];
      const options: StrokeOptions = { width, join, cap, overlap };
      if (taper) options.width = progress(lines).map((part) => width * (0.1 + 0.9 * part));
      if (dash !== 'solid') Object.assign(options, { dash: patterns[dash], dashOffset });
      if (gradient) {
        const blend = (part: number) => firstColor.map((value, at) => value + (lastColor[at] - value) * part);
        options.colors = Uint8Array.from(progress(lines).flatMap(blend));
      }
      const triangles = stroke(lines, options);
      const covered = paintedArea(stroke(lines, { ...options, overlap: 'once' }));
      return { lines, options, triangles, painted: paintedArea(triangles), covered };
    },
    draw(scene, { state: { wireframe, overdraw, gradient }, result: { lines, triangles } }) {
      scene.grid(1);
      scene.triangles(triangles, { opacity: gradient ? 0.7 : 0.5, wireframe, overdraw });
      for (const line of lines) scene.line(line, { width: 1, opacity: 0.35 });
    },
    formulas: ({ result: { painted, covered } }) => [
      covered > 0 &&
        tex`\text{overdraw} = \frac{\text{area painted}}{\text{area covered}} = \frac{${painted}}{${covered}} = \blue{${painted / covered}}`,
    ],
    readout: ({ result }) => `**${format(result.triangles.indices.length / 3)}** triangles.`,
    code: { file: 'core/src/stroke/stroke.cpp', find: '> stroke(' },
    test: ({ result: { lines, options, painted, covered } }) => js`
      const lines = ${lines};
      const options = ${options};
      near(area(stroke(lines, options)), ${painted});
      near(area(stroke(lines, { ...options, overlap: 'once' })), ${covered});`,
  });
