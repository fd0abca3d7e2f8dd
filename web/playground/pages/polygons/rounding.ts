import { buffer, fromRings, type Vec2 } from 'raystroke';
import { record } from 'raystroke/explain';
import { figure, js, path, plural, type Step, tex } from '../../kit.js';
import { range } from '../../lessons/vectors.js';
import { drawOutput, place, pointsOf } from './drawing.js';
import { bandsOf, trapezoidsOf } from './faces.js';
import { type Pass, replay } from './replay.js';

/** Out here a double holds whole numbers only, so the kernel's grid is as coarse as the graph paper. */
const far = 2 ** 52;

interface Stage extends Step {
  pass: number;
  /** The rounding on show; past the last one, the whole output. */
  rounding: number;
}

function verdictOf({ isClean, moments }: Pass, number: number): string {
  if (isClean)
    return `Pass ${number} finds no crossing, and drops no edge. That proves {green|the result} valid.`;
  const what = moments.some(({ kind }) => kind === 'swap')
    ? 'met crossings'
    : 'dropped edges that lay inside';
  return `Pass ${number} ${what}, so {green|its output} is swept again.`;
}

const stagesOf = (passes: Pass[]): Stage[] =>
  passes.flatMap((each, pass) => [
    ...each.roundings.map(({ exact, rounded, step }, rounding) => ({
      pass,
      rounding,
      caption: `Pass ${pass + 1} finds {red|a crossing} at ${place(exact)}, and writes it down as ${place(rounded)}.`,
      code: step,
    })),
    { pass, rounding: each.roundings.length, caption: verdictOf(each, pass + 1), code: each.step },
  ]);

const edgesOf = (ring: Vec2[]) => ring.map((from, at) => [from, ring[(at + 1) % ring.length]]);

export const roundingFigure = () =>
  figure({
    id: 'rounding',
    title: 'Crossings on a coarse grid',
    hint: 'Only the dots can be written down. Step through the passes, zoom in, and drag the corners.',
    view: { bounds: [-6.6, -3.6, 6.6, 3.6], pan: true },
    inputs: {
      ring: path(pointsOf(-4, -1, 6, -3, 1, 2, 4, 1, -6, 3), {
        label: 'Ring',
        color: 'ink',
        min: [-6, -3],
        max: [6, 3],
        snap: 1,
      }),
    },
    cases: [
      {
        name: 'No crossing',
        note: 'The first pass is its own proof.',
        state: { ring: pointsOf(-6, -3, 5, -2, 6, 3, 0, 0, -4, 3) },
      },
      {
        name: 'The usual case',
        note: 'One pass rounds the crossing, and one more finds that no harm was done.',
        state: { ring: pointsOf(-5, -3, 6, 3, 5, -3, -4, 3, -6, 0) },
      },
    ],
    compute({ ring }) {
      const shifted = ring.map(([x, y]) => [far + x, far + y]);
      const { steps } = record(() => buffer(fromRings([[shifted]]), 0));
      const [passes] = replay(steps, far);
      return { passes, stages: stagesOf(passes) };
    },
    steps: ({ stages }) => stages,
    draw(scene, { result: { passes, stages }, step }) {
      const { pass, rounding } = stages[step];
      const { moments, roundings, output, isClean } = passes[pass];
      const given = edgesOf(passes[0].corners.map(({ point }) => point));
      for (const { corners, edge } of trapezoidsOf(bandsOf(moments)))
        if (edge.isInside)
          scene.polygon(corners, { color: isClean ? 'green' : 'blue', fill: 0.13, width: 0 });
      for (const x of range(13))
        for (const y of range(7)) scene.dot([x - 6, y - 3], { color: 'faint', radius: 2 });
      for (const edge of given) scene.line(edge, { color: 'muted', width: 1, dashed: true });
      for (const edge of passes[pass - 1]?.output ?? given) scene.line(edge, { width: 1.5 });
      if (rounding === roundings.length) drawOutput(scene, output);
      for (const { exact, rounded } of roundings.slice(0, rounding + 1)) {
        scene.line([exact, rounded], { color: 'red', width: 2 });
        scene.dot(exact, { color: 'red', hollow: true });
        scene.dot(rounded, { color: 'red' });
      }
    },
    formulas({ result: { passes, stages }, step }) {
      const { pass, rounding } = stages[step];
      const now = passes[pass].roundings[rounding];
      return [
        ...passes.slice(0, pass + 1).map(({ moments }, at) => {
          const crossings = moments.filter(({ kind }) => kind === 'swap').length;
          return tex`\text{pass ${String(at + 1)}: ${plural(crossings, 'crossing')}}`;
        }),
        now && tex`${now.exact} \to \red{${now.rounded}}`,
      ];
    },
    readout({ result: { passes } }) {
      const isHarmed = passes.slice(1).some(({ moments }) => moments.some(({ kind }) => kind === 'swap'));
      return `It takes **${plural(passes.length, 'pass', 'passes')}**.${isHarmed ? ' {red|Rounding made a new crossing}, and a later pass mended it.' : ''}`;
    },
    test: ({ state: { ring }, result: { passes } }) => js`
      const ring = ${ring}.map(([x, y]) => [2 ** 52 + x, 2 ** 52 + y]);
      const { steps } = explain.record(() => buffer(fromRings([[ring]]), 0));
      assert.equal(steps.filter(({ name }) => name === 'planar.pass').length, ${passes.length});`,
  });
