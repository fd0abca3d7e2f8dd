import { difference, fromRings, intersection, toRings, union, xor } from 'raystroke';
import { record } from 'raystroke/explain';
import { choice, figure, format, js, path, plural, raw, tex } from '../../kit.js';
import { areaOf } from '../../lessons/polygons.js';
import { drawKept, drawOutput, drawSweepLine, labelFaces, paper, place, pointsOf, room } from './drawing.js';
import { bandsOf, hair, trapezoidsOf } from './faces.js';
import { replay } from './replay.js';

const calls = { union, difference, intersection, xor };
type Operation = keyof typeof calls;

const rules: Record<Operation, string> = {
  union: 'in at least one shape',
  difference: 'in A and not in B',
  intersection: 'in both shapes',
  xor: 'in just one shape',
};

/** What crossing into the first operand adds to a winding number: `firstOperand` in windings.hpp. */
const firstOperand = 2 ** 16;

/** A union only counts the shapes. The other operations keep them apart. */
function coverOf(operation: Operation, winding: number): string {
  if (operation === 'union') return format(winding);
  return [winding >= firstOperand / 2 && 'A', winding % firstOperand > 0 && 'B'].filter(Boolean).join('');
}

function faceOf(operation: Operation, winding: number): string {
  const words: Record<string, string> = {
    1: 'one shape',
    2: 'both shapes',
    A: 'A alone',
    B: 'B alone',
    AB: 'both shapes',
  };
  return words[coverOf(operation, winding)] ?? 'neither shape';
}

export const booleansFigure = () =>
  figure({
    id: 'booleans',
    title: 'Two shapes, one sweep',
    hint: 'Drag the corners of either shape, and choose what to keep.',
    view: paper,
    inputs: {
      a: path(pointsOf(-6.5, -2.5, 1.5, -3.75, 2.5, 2.5, -4.5, 3.5), {
        label: 'Shape A',
        count: [3, 8],
        ...room,
      }),
      b: path(pointsOf(-2, -0.25, 6, -3, 4, 0.25, 6.5, 3.75), {
        label: 'Shape B',
        color: 'orange',
        count: [3, 8],
        ...room,
      }),
      operation: choice('difference', {
        label: 'Keep',
        options: { union: 'Union', difference: 'A − B', intersection: 'Both', xor: 'Xor' },
      }),
    },
    cases: [
      {
        name: 'A shared edge',
        note: 'The two edges run opposite ways and cancel, so no seam is left.',
        state: {
          a: pointsOf(-6, -3, -1, -3, 1, 3, -5, 3),
          b: pointsOf(-1, -3, 6, -2, 5, 3.5, 1, 3),
          operation: 'union',
        },
      },
      {
        name: 'A hole',
        note: 'No edges cross, and the winding numbers still find the hole.',
        state: { a: pointsOf(-6, -3.5, 6, -3, 5, 3.5, -5, 3), b: pointsOf(-2, -1.5, 3, -1, 0, 2) },
      },
      {
        name: 'Cut in two',
        note: 'The answer need not be one polygon.',
        state: {
          a: pointsOf(-6, -2, 6, -2.5, 6, 2, -6, 1.5),
          b: pointsOf(-2, -4, 0.5, -3.75, 2, 4, -0.5, 3.5),
        },
      },
      {
        name: 'The same shape twice',
        note: 'Every edge lies on another, and not a sliver remains.',
        state: { a: pointsOf(-5, -3, 5.5, -1.25, -1, 3.5), b: pointsOf(-5, -3, 5.5, -1.25, -1, 3.5) },
      },
    ],
    compute({ a, b, operation }) {
      const [first, second] = [a, b].map((ring) => fromRings([[ring]]));
      const { result, steps } = record(() => calls[operation](first, second));
      // Each shape is resolved by itself first, in case it crosses itself.
      const [, , [pass]] = replay(steps);
      const [areaA, areaB, both, either] = [
        union(first),
        union(second),
        intersection(first, second),
        union(first, second),
      ].map((polygons) => areaOf(toRings(polygons)));
      // The face above a crossing is counted just after the swap.
      const crossings = pass.moments.filter((_, at) => pass.moments[at - 1]?.kind === 'swap');
      return { pass, crossings, polygons: toRings(result), areaA, areaB, both, either };
    },
    steps: ({ pass, crossings }, { operation }) => [
      ...crossings.map(({ at, edge, step }) => ({
        caption: `Edges cross at ${place(at)}. The face that opens there is in ${faceOf(operation, edge.winding)}, so it is ${edge.isInside ? '{green|kept}' : 'left out'}.`,
        code: step,
      })),
      { caption: `The sweep has kept {green|every face} that is ${rules[operation]}.`, code: pass.step },
    ],
    draw(scene, { state: { a, b, operation }, result: { pass, crossings }, step }) {
      const crossing = crossings.at(step);
      const soFar = crossing ? pass.moments.slice(0, pass.moments.indexOf(crossing) + 1) : pass.moments;
      const bands = bandsOf(soFar);
      scene.grid(1);
      for (const { corners, edge } of trapezoidsOf(bands))
        if (edge.isInside) scene.polygon(corners, { color: 'green', fill: 0.2, width: 0 });
      scene.line(a, { color: 'blue', width: 1.5, closed: true });
      scene.line(b, { color: 'orange', width: 1.5, closed: true });
      drawKept(scene, bands);
      drawOutput(scene, pass.output, crossing && crossing.at[1] - hair);
      labelFaces(scene, soFar, (winding) => coverOf(operation, winding));
      if (!crossing) return;
      drawSweepLine(scene, crossing.at[1]);
      scene.dot(crossing.at, { color: 'red', radius: 5.5 });
    },
    formulas({ state: { operation }, result: { polygons, areaA, areaB, both, either } }) {
      const [a, b] = [tex`\blue{${areaA}}`, tex`\orange{${areaB}}`];
      const [words, sum] = {
        union: ['A and B, less the overlap', tex`${a} + ${b} - ${both}`],
        difference: ['A, less the overlap', tex`${a} - ${both}`],
        intersection: ['A and B, less their union', tex`${a} + ${b} - ${either}`],
        xor: ['A and B, less the overlap twice', tex`${a} + ${b} - 2 \times ${both}`],
      }[operation];
      return [tex`\text{${words}:}`, tex`${sum} = \green{${areaOf(polygons)}}`];
    },
    readout({ result: { polygons } }) {
      if (polygons.length === 0) return 'Nothing is left.';
      const holes = polygons.flat().length - polygons.length;
      return `The result is ${plural(polygons.length, 'polygon')}${holes ? ` with ${plural(holes, 'hole')}` : ''}, of area **${format(areaOf(polygons))}**.`;
    },
    test: ({ state: { a, b, operation }, result: { polygons } }) => js`
      const [a, b] = ${[a, b]}.map((ring) => fromRings([[ring]]));
      assert.deepEqual(toRings(${raw(operation)}(a, b)), ${polygons});`,
  });
