import { figure, format, path, plural, type Scene, tex } from '../../kit.js';
import { lengthOf, minus } from '../../lessons/vectors.js';
import {
  drawKept,
  drawOutput,
  drawRing,
  drawSweepLine,
  drawWindings,
  labelFaces,
  paper,
  place,
  pointsOf,
  room,
} from './drawing.js';
import { bandsOf, hair, xAt } from './faces.js';
import type { Moment } from './replay.js';
import { sweepRing, testOf } from './rings.js';

function captionOf({ kind, at, edge, foreseen }: Moment): string {
  switch (kind) {
    case 'enter':
      return `{orange|An edge} starts at ${place(at)}, and joins the list.`;
    case 'count':
      return `A new face opens on the right of {orange|this edge}. Its winding number is ${format(edge.winding)}, so it is ${edge.isInside ? 'inside' : 'outside'}.`;
    case 'continue':
      return `At ${place(at)} one edge ends and {orange|the next} takes its place. No winding number changes.`;
    case 'leave':
      return `{orange|An edge} ends at ${place(at)}, and leaves the list.`;
    case 'cut':
      return `{orange|An edge} runs through the corner at ${place(at)}. It is cut there, and its lower part leaves the list.`;
    case 'schedule':
      return `{orange|Two neighbours} will cross at ${place(foreseen[foreseen.length - 1])}. {red|The crossing} goes into a queue.`;
    case 'swap':
      return `{orange|Two neighbours} cross at ${place(at)}, and change places.`;
  }
}

function drawMoment(scene: Scene, moments: Moment[], step: number): void {
  const { kind, at, active, edge, index, foreseen } = moments[step];
  const [x, y] = at;
  const changed = kind === 'schedule' || kind === 'swap' ? active.slice(index, index + 2) : [edge];
  const reached = moments.slice(0, step + 1).flatMap((moment) => (moment.kind === 'swap' ? [moment.at] : []));
  for (const each of active) scene.line([[xAt(each, y, x), y], each.end], { width: 2.5 });
  drawSweepLine(scene, y);
  for (const { start, end } of changed) scene.line([start, end], { color: 'orange', width: 3.5 });
  for (const each of active) scene.dot([xAt(each, y, x), y], { color: 'purple', radius: 3.5 });
  for (const crossing of foreseen) {
    if (!reached.some((other) => lengthOf(minus(other, crossing)) < 1e3 * hair))
      scene.dot(crossing, { color: 'red', hollow: true, radius: 5.5 });
  }
  if (kind === 'swap') scene.dot(at, { color: 'red', radius: 5.5 });
}

export const planeSweepFigure = () =>
  figure({
    id: 'plane-sweep',
    title: 'The plane sweep',
    hint: 'Play it, or step through it. Drag the ring’s corners to give it other work.',
    view: paper,
    inputs: {
      ring: path(pointsOf(-5.5, -3.75, 6.5, 0.25, 5, -3, -2, 3.75, -3.5, -1.75, 3.5, 2, -6.5, 2.5), {
        label: 'Ring',
        color: 'ink',
        count: [3, 10],
        ...room,
      }),
    },
    cases: [
      {
        name: 'A bow tie',
        note: 'One crossing, and one ring becomes two polygons.',
        state: { ring: pointsOf(-5, -3.5, 5, 3, 4, -3, -4, 3.5) },
      },
      {
        name: 'Level edges',
        note: 'Corners on one row are taken from left to right, as if the line were tilted by a hair.',
        state: { ring: pointsOf(-5, -3, 3, -3, 3, 3, 0, 3, 0, 0, 6, 0, 6, 1.5, -5, 1.5) },
      },
      {
        name: 'A corner on an edge',
        note: 'Whether it is on the edge, or a hair to one side, is decided exactly.',
        state: { ring: pointsOf(-6, -3, 6, -1, 4, 3.5, 0, -2, -4, 3) },
      },
      {
        name: 'Three edges at one point',
        note: 'Three swaps at one place turn the order round.',
        state: { ring: pointsOf(-4, -4, 4, 4, 0, 3.5, 0, -3.5, 6, -3, -6, 3) },
      },
    ],
    compute: ({ ring }) => sweepRing(ring),
    steps: ({ pass }) => [
      ...pass.moments.map((moment) => ({ caption: captionOf(moment), code: moment.step })),
      {
        caption:
          'The list is empty, and the pass is over. It has kept {green|the edges} that have 0 on just one side.',
        code: pass.step,
      },
    ],
    draw(scene, { state: { ring }, result: { pass }, step }) {
      const moment: Moment | undefined = pass.moments[step];
      const soFar = pass.moments.slice(0, step + 1);
      const bands = bandsOf(soFar);
      scene.grid(1);
      drawWindings(scene, bands);
      drawRing(scene, ring, 'faint');
      drawKept(scene, bands);
      drawOutput(scene, pass.output, moment && moment.at[1] - hair);
      labelFaces(scene, soFar);
      if (moment) drawMoment(scene, pass.moments, step);
    },
    formulas({ result: { pass }, step }) {
      const moment: Moment | undefined = pass.moments[step];
      if (!moment) return [tex`\green{\text{kept: ${plural(pass.output.length, 'edge')}}}`];
      const count = tex`\text{on the line: ${plural(moment.active.length, 'edge')}}`;
      if (moment.kind !== 'count') return [count];
      const { active, index, edge } = moment;
      const change = edge.delta > 0 ? tex`+ \blue{${edge.delta}}` : tex`- \orange{${-edge.delta}}`;
      return [count, tex`\purple{w} = ${active[index - 1]?.winding ?? 0} ${change} = ${edge.winding}`];
    },
    readout({ state: { ring }, result: { pass, polygons } }) {
      const crossings = pass.moments.filter(({ kind }) => kind === 'swap').length;
      return `The sweep meets **${plural(crossings, 'crossing')}** among ${plural(ring.length, 'edge')}, and leaves ${plural(polygons.length, 'polygon')}.`;
    },
    test: ({ state: { ring }, result: { polygons } }) => testOf(ring, polygons),
  });
