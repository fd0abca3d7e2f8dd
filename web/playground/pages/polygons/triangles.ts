import { buffer, toRings, triangulate, type Vec2 } from 'raystroke';
import { type Step as Recorded, record } from 'raystroke/explain';
import { figure, js, plural, type Step, tex } from '../../kit.js';
import { paintedArea } from '../../lessons/area.js';
import { areaOf } from '../../lessons/polygons.js';
import { drawSweepLine, paper, place, pointsOf } from './drawing.js';
import { styleOf, thickLineInputs } from './outline.js';
import { placed } from './replay.js';

interface Cut extends Step {
  at: Vec2;
  /** Ears are cut with no sweep. */
  isEar?: boolean;
  triangle?: Vec2[];
  /** Where no triangle fits: the point of the front that the corner is linked to. */
  linkedTo?: Vec2;
}

function cutsOf(steps: Recorded[]): Cut[] {
  return placed(steps).flatMap(({ step, point }, index): Cut[] => {
    const at = point(0);
    if (step.name === 'planar.ear') {
      const caption = `The corner at ${place(at)} is an ear: no other corner lies in {orange|its triangle}. Cut it off.`;
      return [{ at, isEar: true, triangle: [at, point(2), point(4)], caption, code: step }];
    }
    if (step.name === 'planar.triangle') {
      const caption = `From the corner at ${place(at)}, the next stretch of the front is in plain view. That makes {orange|a triangle}.`;
      return [{ at, triangle: [at, point(2), point(4)], caption, code: step }];
    }
    if (step.name !== 'planar.front' || steps[index - 1].name === 'planar.triangle') return [];
    const caption = `No triangle fits here yet. The corner at ${place(at)} is {orange|linked to the front}, and waits.`;
    return [{ at, linkedTo: point(2), caption, code: step }];
  });
}

export const trianglesFigure = () =>
  figure({
    id: 'triangles',
    title: 'From the buffer to triangles',
    hint: 'Play it, and drag the line’s points.',
    view: paper,
    inputs: thickLineInputs(),
    cases: [
      {
        name: 'An arch',
        note: 'A small ring with no hole needs no sweep. Its ears are cut off one by one.',
        state: { line: pointsOf(-5, -3, 0, 2.5, 5, -2.5), width: 2.5 },
      },
      {
        name: 'A fork',
        note: 'The corner in the notch turns the wrong way, so it is no ear until its neighbours have gone.',
        state: { line: pointsOf(-5, 3, 0, -2.5, 5, 2.5), width: 2.5 },
      },
      {
        name: 'Round joins',
        note: 'Each corner of an arc costs one more triangle.',
        state: { join: 'round' },
      },
    ],
    compute({ line, width, join }) {
      const outline = buffer(line, width / 2, styleOf(join, width));
      const { result, steps } = record(() => triangulate(outline, { precision: 'float64' }));
      return {
        polygons: toRings(outline),
        cuts: cutsOf(steps),
        count: result.indices.length / 3,
        painted: paintedArea(result),
      };
    },
    steps: ({ cuts }) => (cuts.length > 0 ? cuts : [{ caption: 'A line with no length has no triangles.' }]),
    draw(scene, { state: { line }, result: { polygons, cuts }, step }) {
      const now = cuts.at(step);
      scene.grid(1);
      scene.line(line, { color: 'blue', width: 1, dashed: true });
      for (const { triangle, at, linkedTo } of cuts.slice(0, step)) {
        if (triangle) scene.polygon(triangle, { color: 'blue', fill: 0.18, width: 1 });
        if (linkedTo) scene.line([at, linkedTo], { color: 'blue', width: 1 });
      }
      for (const ring of polygons.flat()) scene.line(ring, { color: 'green', width: 2.5 });
      if (!now) return;
      if (!now.isEar) drawSweepLine(scene, now.at[1]);
      if (now.triangle) scene.polygon(now.triangle, { color: 'orange', fill: 0.35, width: 2.5 });
      if (now.linkedTo) scene.line([now.at, now.linkedTo], { color: 'orange', width: 3.5 });
      scene.dot(now.at, { color: 'orange' });
    },
    formulas({ result: { polygons, count, painted } }) {
      const rings = polygons.flat();
      const corners = rings.reduce((sum, ring) => sum + ring.length - 1, 0);
      const holes = rings.length - polygons.length;
      // Euler's formula is for one polygon whose rings do not touch.
      const isPlain = polygons.length === 1 && corners + 2 * holes - 2 === count;
      return [
        isPlain && tex`n + 2h - 2 = ${corners} + 2 \times ${holes} - 2 = \blue{${count}}`,
        tex`\text{area of the triangles: } \blue{${painted}}`,
        tex`\text{area of the buffer: } \green{${areaOf(polygons)}}`,
      ];
    },
    readout: ({ result: { count } }) =>
      `The buffer is cut into **${plural(count, 'triangle')}**, and none overlaps another.`,
    test: ({ state: { line, width, join }, result: { polygons, count } }) => js`
      const outline = buffer(${line}, ${width / 2}, ${styleOf(join, width)});
      const triangles = triangulate(outline, { precision: 'float64' });
      assert.equal(triangles.indices.length / 3, ${count});
      near(area(triangles), ${areaOf(polygons)});`,
  });
