import { difference, fromRings, type Polygons, stroke, toRings, type Vec2 } from 'raystroke';
import { path, slider } from '../../figure/inputs.js';
import { areaOf } from '../../lessons/polygons.js';
import { dot, lengthOf, minus, range } from '../../lessons/vectors.js';
import { format } from '../../shell/numbers.js';
import { task, traitsWhere } from '../task.js';
import { pointIn, room, same } from './shared.js';

export type Triangle = Vec2[];

export const miterLimit = 4;
export const strokeOptions = (width: number) =>
  ({ width, miterLimit, closed: false, precision: 'float64' }) as const;

const mostTriangles = 1000;
/** Past this a corner is as good as infinite, and would cost the comparison its precision. */
const farthest = 1e6;
/** Rounding leaves far less, and the smallest join on the grid of quarters is far more. */
const negligibleArea = 1e-6;

const isPlaced = (triangle: Triangle) => triangle.flat().every((value) => Math.abs(value) <= farthest);
const regionOf = (triangles: Triangle[]) =>
  fromRings(triangles.filter(isPlaced).map((triangle) => [triangle]));

/** What the first triangles cover and the second do not. Only the ground counts, however it is cut up. */
export const surplus = (first: Triangle[], second: Triangle[]): Polygons =>
  difference(regionOf(first), regionOf(second));

/** For each corner of the line, how many half widths its miter would reach. */
export function miterRatios(line: Vec2[]): number[] {
  const steps = line.slice(1).flatMap((point, at) => (same(point, line[at]) ? [] : [minus(point, line[at])]));
  return steps.slice(1).map((after, at) => {
    const before = steps[at];
    const isReversal = before[0] * after[1] === before[1] * after[0] && dot(before, after) < 0;
    return isReversal
      ? Infinity
      : Math.sqrt(2 / (1 + dot(before, after) / lengthOf(before) / lengthOf(after)));
  });
}

const isListOf = (value: unknown, length: number, fits: (item: unknown) => boolean) =>
  Array.isArray(value) && value.length === length && Array.from(value).every(fits);
const isTriangle = (value: unknown) =>
  isListOf(value, 3, (corner) => isListOf(corner, 2, (coordinate) => typeof coordinate === 'number'));

const helpers = `
function add(p, q, times = 1) {
  return [p[0] + times * q[0], p[1] + times * q[1]];
}
function dot(p, q) {
  return p[0] * q[0] + p[1] * q[1];
}
function unit([x, y]) {
  const length = Math.hypot(x, y);
  return [x / length, y / length];
}
// The unit normal on the left of the way from p to q.
function normal(p, q) {
  return unit([p[1] - q[1], q[0] - p[0]]);
}
`;

const lineOf = (...numbers: number[]) =>
  range(numbers.length / 2).map((at): Vec2 => [numbers[2 * at], numbers[2 * at + 1]]);
const hard = (name: string, note: string, ...numbers: number[]) => ({
  name,
  note,
  state: { line: lineOf(...numbers) },
});

export const miterTask = task({
  name: 'thicken',
  starter: `// Triangles that cover the line, each as [[x, y], [x, y], [x, y]].
function thicken(points, width) {
  const last = points.length - 1;
  const ribs = points.map((point, i) => {
    const before = i > 0 ? normal(points[i - 1], point) : normal(point, points[1]);
    const after = i < last ? normal(point, points[i + 1]) : before;
    const bisector = unit(add(before, after));
    const reach = width / 2 / dot(bisector, before);
    return [add(point, bisector, reach), add(point, bisector, -reach)];
  });

  const triangles = [];
  for (let i = 0; i < last; i++) {
    const [a, b] = ribs[i];
    const [c, d] = ribs[i + 1];
    triangles.push([a, b, c], [b, d, c]);
  }
  return triangles;
}
${helpers}`,
  worked: `function thicken(points, width) {
  const limit = ${miterLimit};
  const r = width / 2;
  const triangles = [];
  let before;
  for (let i = 1; i < points.length; i++) {
    const [p, q] = [points[i - 1], points[i]];
    // A repeated point has no direction.
    if (p[0] === q[0] && p[1] === q[1]) continue;

    // Each segment keeps its own rectangle.
    const n = normal(p, q);
    const [a, b] = [add(p, n, r), add(p, n, -r)];
    const [c, d] = [add(q, n, r), add(q, n, -r)];
    triangles.push([a, b, c], [b, d, c]);

    if (before) {
      // The gap is on the right of a left turn. A bevel closes it.
      const out = before[0] * n[1] - before[1] * n[0] > 0 ? -r : r;
      const [from, to] = [add(p, before, out), add(p, n, out)];
      triangles.push([p, from, to]);

      // The tip is 2 / |sum| half widths away. Test that before dividing.
      const sum = add(before, n);
      if (dot(sum, sum) >= (2 / limit) ** 2) {
        triangles.push([from, add(p, sum, (2 * out) / dot(sum, sum)), to]);
      }
    }
    before = n;
  }
  return triangles;
}
${helpers}`,
  hints: [
    'Shortening the spike makes the line too thin. Stop sharing vertices: give each segment its own rectangle. Triangles may overlap.',
    'That leaves a gap on the outside of each corner, and the sign of the cross product says which side that is. One triangle from the corner closes it as a bevel. A second, out to the tip, makes it a miter.',
    'With $s = n_1 + n_2$, the tip is $2 / |s|$ half widths from the corner. Compare with the limit before you divide, and doubling back needs no care. Skip a segment that has no length.',
  ],
  inputs: {
    line: path(lineOf(-5, -2, 0, 2, 5, -1), { label: 'Line', count: [2, 6], ...room }),
    width: slider(1, { label: 'Width', min: 0.25, max: 3, step: 0.25 }),
  },
  cases: [
    hard('A gentle line', 'The strip is right while its corners are mild.', -5, -1, -2, 1, 2, -1, 5, 1),
    hard(
      'A sharp corner',
      'Past the limit, the corner is cut off flat.',
      -5.5,
      3,
      -5,
      -0.75,
      1.25,
      0,
      -3.5,
      0.75,
    ),
    hard('Just within the limit', 'This corner keeps its tip.', -5, -2, 2, 0, -5, 2),
    hard('Doubling back', 'The two normals cancel.', -5, 0, 4, 0, -1, 0),
    hard('A repeated point', 'The corner still needs its join.', -4, -2, 1, 2, 1, 2, 4, -2),
    hard('A short arm', 'The arm is shorter than the line is wide.', -4, 0, 2, 0, 1.75, -0.25),
    hard('Standing still', 'A line with no length paints nothing.', 0, 0, 0, 0),
  ],
  generate(dice) {
    const step = dice(0, 2) ? 1 : 0.25;
    const line = [pointIn(dice, [4, 3], step)];
    for (let more = dice(1, 5); more > 0; more--)
      line.push(dice(0, 5) ? pointIn(dice, [4, 3], step) : line[dice(0, line.length - 1)]);
    return { line, width: dice(1, 12) / 4 };
  },
  traits({ line, width }) {
    const lengths = line.slice(1).map((point, at) => lengthOf(minus(point, line[at])));
    const ratios = miterRatios(line);
    return traitsWhere({
      'a point is repeated': lengths.includes(0),
      'the line doubles back': ratios.includes(Infinity),
      'a corner is past the miter limit': ratios.some((ratio) => ratio > miterLimit && ratio < Infinity),
      'a segment is short for its width': lengths.some((length) => length > 0 && length < 3 * width),
    });
  },
  argumentsOf: ({ line, width }) => [line.map((point) => [...point]), width],
  solve({ line, width }): Triangle[] {
    const { positions, origin, indices } = stroke(line, strokeOptions(width));
    const corner = (at: number) =>
      [0, 1].map((axis) => origin[axis] + positions[2 * indices[at] + axis]) as Vec2;
    return range(indices.length / 3).map((at) => [0, 1, 2].map((next) => corner(3 * at + next)));
  },
  form: `a list of at most ${mostTriangles} triangles, each a list of three points`,
  read: (value) =>
    Array.isArray(value) && value.length <= mostTriangles && Array.from(value).every(isTriangle)
      ? (value as Triangle[])
      : undefined,
  judge(given, wanted) {
    if (given.flat(2).some(Number.isNaN))
      return { kind: 'NaN', says: 'gives a triangle a corner that is NaN.' };
    if (!given.every(isPlaced)) return { kind: 'far', says: 'puts a corner more than a million units away.' };
    const [spill, gap] = [surplus(given, wanted), surplus(wanted, given)].map((part) =>
      areaOf(toRings(part)),
    );
    if (Math.max(spill, gap) <= negligibleArea) return undefined;
    return spill >= gap
      ? { kind: 'spill', says: `paints an area of ${format(spill)} outside the line.` }
      : { kind: 'gap', says: `leaves an area of ${format(gap)} of the line unpainted.` };
  },
  describe: (triangles) => `paints an area of ${format(areaOf(toRings(surplus(triangles, []))))}`,
});
