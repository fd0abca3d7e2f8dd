import { figure, format, path, point, tex } from '../../kit.js';
import { distanceToSegment } from '../../lessons/vectors.js';
import { drawRing, drawWindings, labelFaces, paper, pointsOf, room, signed } from './drawing.js';
import { hair, xAt } from './faces.js';
import { sweepRing, testOf } from './rings.js';

export const windingFigure = () =>
  figure({
    id: 'winding',
    title: 'Counting crossings',
    hint: 'Drag the purple point through the ring, or drag the ring’s corners.',
    view: paper,
    inputs: {
      probe: point([0.5, -0.5], { label: 'Point to count at', color: 'purple', ...room }),
      ring: path(pointsOf(0, 4, -3.5, -4, 6, 1.25, -6, 1.25, 3.5, -4), {
        label: 'Ring',
        color: 'ink',
        count: [3, 10],
        ...room,
      }),
    },
    cases: [
      { name: 'Out again', note: 'What one edge adds, another takes away.', state: { probe: [5, -2] } },
      {
        name: 'A figure of eight',
        note: 'One loop runs clockwise. Its winding number is negative, and it is inside all the same.',
        state: { ring: pointsOf(-6, -3, 6, 3, 6, -3, -6, 3), probe: [4, 0.75] },
      },
      {
        name: 'Level with a corner',
        note: 'An edge holds its lower end and not its upper, so the corner counts once.',
        state: { ring: pointsOf(0, -3.5, 5, 0, 0, 3.5, -5, 0), probe: [1, 0] },
      },
    ],
    compute({ probe, ring }) {
      const [x, y] = probe;
      const swept = sweepRing(ring);
      const row =
        swept.bands.findLast(({ bottom, top }) => bottom <= y + hair && y + hair < top)?.active ?? [];
      const crossed = row.filter((edge) => xAt(edge, y) < x);
      const isOnRing = ring.some(
        (from, at) => distanceToSegment(probe, from, ring[(at + 1) % ring.length]) < hair,
      );
      return { ...swept, crossed, isOnRing, winding: crossed.at(-1)?.winding ?? 0 };
    },
    steps: ({ crossed }) => [
      { caption: 'Far to the left, the ring goes round nothing. Start there, from 0.' },
      ...crossed.map(({ delta, winding, countedBy }) => {
        const which = Math.abs(delta) > 1 ? 'Edges that lie together here run' : 'This edge runs';
        const change = delta > 0 ? `downward, so add ${delta}` : `upward, so take away ${-delta}`;
        return { caption: `${which} ${change}. That makes ${format(winding)}.`, code: countedBy };
      }),
    ],
    draw(scene, { state: { probe, ring }, result: { pass, bands, crossed }, step }) {
      const [x, y] = probe;
      const next = crossed[step];
      scene.grid(1);
      drawWindings(scene, bands);
      drawRing(scene, ring);
      labelFaces(scene, pass.moments);
      scene.line(pointsOf(scene.bounds[0], y, x, y), { color: 'purple', width: 1, dashed: true });
      scene.line(pointsOf(scene.bounds[0], y, next ? xAt(next, y) : x, y), { color: 'purple', width: 2.5 });
      for (const edge of crossed.slice(0, step)) {
        const color = edge.delta > 0 ? 'blue' : 'orange';
        scene.dot([xAt(edge, y), y], { color });
        scene.label([xAt(edge, y), y], signed(edge.delta), { color, offset: [-6, 6] });
      }
    },
    formulas({ result: { crossed }, step }) {
      const terms = crossed
        .slice(0, step)
        .map(({ delta }) => (delta > 0 ? tex`+ \blue{${delta}}` : tex`- \orange{${-delta}}`));
      return [
        step ? tex`\purple{w} = 0 ${terms.join(' ')} = ${crossed[step - 1].winding}` : tex`\purple{w} = 0`,
      ];
    },
    readout({ result: { winding, isOnRing } }) {
      if (isOnRing)
        return 'The point is on the ring itself, where no winding number is defined. The count is for a point just beside it.';
      const evenOdd = winding % 2 === 0 ? ' The even–odd rule would leave it out.' : '';
      return `The winding number is **${format(winding)}**, so the point is ${winding ? `inside.${evenOdd}` : 'outside.'}`;
    },
    test: ({ state: { ring }, result: { polygons } }) => testOf(ring, polygons),
  });
