import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { init, stroke } from 'raystroke';
import { assertClose } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';
import { coversAt } from '../../support/triangles.js';
import { assertWellFormed, overlaps, points } from './helpers.js';

await init();

const reds = (...values) => Uint8Array.from(values.flatMap((red) => [red, 7, 0, 255]));

/** The attributes that the last triangle over a point gives it. */
function styleAt(result, point) {
  const interpolate = coversAt(result, point).at(-1);
  return {
    red: interpolate((vertex) => result.colors?.[4 * vertex]),
    z: interpolate((vertex) => result.z?.[vertex]),
    distance: interpolate((vertex) => result.distances?.[vertex]),
  };
}

for (const overlap of overlaps) {
  describe(`overlap '${overlap}'`, () => {
    const run = (line, options) =>
      assertWellFormed(stroke(line, { overlap, width: 2, attributes: ['distances'], ...options }));

    test('colour goes by distance between points, across the whole width', () => {
      const result = run(points('0,0 1,0 10,0'), { colors: reds(0, 100, 0) });
      for (const y of [-0.9, 0, 0.5]) {
        assertClose(styleAt(result, [5.5, y]).red, 50, 1e-3);
        assertClose(styleAt(result, [0.25, y]).red, 25, 1e-3);
      }
      assert.ok(
        result.colors.every((value, index) => index % 4 === 0 || value === [7, 0, 255][(index % 4) - 1]),
      );
    });

    test('a repeated point makes a step in colour', () => {
      const result = run(points('0,0 5,0 5,0 5,5'), { colors: reds(10, 10, 200, 200) });
      assertClose([styleAt(result, [3, 0]).red, styleAt(result, [5, 2]).red], [10, 200], 1e-3);
    });

    test('dashes keep the values of the whole line', () => {
      const result = run(points('0,0,0 20,0,40'), {
        colors: reds(0, 200),
        dash: [6, 4],
        width: [2, 4],
        cap: 'square',
      });
      assertClose(Object.values(styleAt(result, [13, 1.6])), [130, 26, 13], 1e-3);
    });

    test('distance runs once round a ring, and starts afresh on each line', () => {
      const result = run([points('50,0 60,0'), points('0,0 10,0 10,10 0,10')], { closed: true });
      assertClose([styleAt(result, [2, 0]).distance, styleAt(result, [0, 2]).distance], [2, 38], 1e-3);
    });

    test('the later pass is on top where a line crosses itself', () => {
      const result = run(points('0,0 10,0 10,5 5,5 5,-5'));
      assertClose(styleAt(result, [5.2, 0.5]).distance, 24.5, 1e-3);
      assertClose(styleAt(result, [3.9, 0.5]).distance, 3.9, 1e-3);
    });

    test('z and distance are right all along seeded zigzags', () => {
      for (let seed = 0; seed < 9; seed++) {
        const random = seeded(seed);
        const line = Array.from({ length: 12 }, (_, index) => [10 * index, random(-4, 4), random(0, 50)]);
        const result = run(line, { join: ['miter', 'bevel', 'round'][seed % 3], cap: 'round' });
        let before = 0;
        for (let index = 1; index < line.length; index++) {
          const [from, to] = [line[index - 1], line[index]];
          const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
          for (const share of [0.01, random(), 0.99]) {
            const [x, y, z] = from.map((value, axis) => value + (to[axis] - value) * share);
            const style = styleAt(result, [x, y + 1e-4]);
            assertClose([style.z, style.distance], [z, before + share * length], 2e-3, `seed ${seed}`);
          }
          before += length;
        }
      }
    });

    test('attributes that were not asked for are absent', () => {
      const keys = Object.keys(stroke(points('0,0 1,0'), { overlap, width: 1 })).sort();
      assert.deepEqual(keys, ['indices', 'origin', 'positions', ...(overlap === 'once' ? [] : ['ranges'])]);
    });
  });
}

test('normals lead from every vertex back to a point of the line', () => {
  const line = points('0,0 10,0 10.5,0.5 3,4');
  for (const join of ['miter', 'bevel', 'round']) {
    const { positions, normals, origin } = stroke(line, {
      width: 6,
      join,
      cap: 'square',
      attributes: ['normals'],
    });
    for (let at = 0; at < positions.length; at += 2) {
      const [x, y] = [0, 1].map((axis) => origin[axis] + positions[at + axis] - 3 * normals[at + axis]);
      assert.ok(line.some((point) => Math.hypot(point[0] - x, point[1] - y) < 1e-5));
    }
  }
});
