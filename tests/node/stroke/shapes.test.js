// Strokes whose shape is known in closed form, in every overlap mode that the answer holds for.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { init, stroke } from 'raystroke';
import { assertClose } from '../../support/assertions.js';
import { boundsOf, coversAt, summedArea, trianglesOf } from '../../support/triangles.js';
import { assertWellFormed, overlaps, points } from './helpers.js';

await init();
const round = { join: 'round', cap: 'round', tolerance: 1e-4 };

for (const overlap of overlaps) {
  describe(`overlap '${overlap}'`, () => {
    const run = (path, options) => assertWellFormed(stroke(points(path), { overlap, ...options }));
    /** Where the middle of the line is drawn, on a line along x. */
    const drawnAt = (result, xs) => xs.filter((x) => coversAt(result, [x, 0.0123]).length > 0);

    test('a line that crosses itself leaves its hole open', () => {
      const result = run('0,0 10,0 10,5 5,5 5,-5', { width: 2 });
      assertClose(summedArea(result), overlap === 'allow' ? 60 : 56, 1e-4);
      assert.equal(coversAt(result, [7.5, 2.5]).length, 0);
      assert.equal(coversAt(result, [5.1, 0.23]).length, overlap === 'allow' ? 2 : 1);
    });

    test('segments far shorter than the width spill nothing', () => {
      const result = run('0,0 1,0 1,1', { width: 40, ...round });
      for (const { corners } of trianglesOf(result)) {
        for (const [x, y] of corners) {
          const clamp = (value) => Math.min(1, Math.max(0, value));
          assert.ok(Math.min(Math.hypot(x - clamp(x), y), Math.hypot(x - 1, y - clamp(y))) < 20.00001);
        }
      }
      if (overlap !== 'allow') assertClose(summedArea(result), 1325.42, 0.02);
    });

    test('a line that doubles straight back is rounded off', () => {
      const result = run('0,0 10,0 0,0', { width: 2, ...round });
      assertClose(boundsOf(result), [-1, -1, 11, 1], 1e-4);
      if (overlap !== 'allow') assertClose(summedArea(result), 20 + Math.PI, 1e-3);
      for (const join of ['miter', 'bevel'])
        assertClose(boundsOf(run('0,0 10,0 0,0', { width: 2, join })), [0, -1, 10, 1]);
    });

    test('repeated points change nothing', () => {
      assert.deepEqual(run('0,0 0,0 5,0 5,0 10,0', { width: 2 }), run('0,0 5,0 10,0', { width: 2 }));
      assertClose(summedArea(run('0,0 0,0 5,0 5,0 10,0', { width: 2 })), 20);
    });

    test('one point is its caps', () => {
      for (const path of ['3,4', '3,4 3,4', '3,4 3,4 3,4 3,4']) {
        assertClose(summedArea(run(path, { width: 2, ...round })), Math.PI, 1e-3);
        assertClose(summedArea(run(path, { width: 2, cap: 'square' })), 4);
        assert.equal(run(path, { width: 2 }).indices.length, 0);
      }
    });

    test('each join has its area, and a miter past the limit is a bevel', () => {
      const area = (options) => summedArea(run('0,0 10,0 10,10', { width: 2, tolerance: 1e-4, ...options }));
      assertClose(area({}), 40, 1e-5);
      assertClose(area({ miterLimit: Math.SQRT2 }), 40, 1e-5);
      assertClose(area({ miterLimit: 1.41 }), 39.5, 1e-5);
      assertClose(area({ join: 'bevel' }), 39.5, 1e-5);
      assertClose(area({ join: 'round' }), 39 + Math.PI / 4, 1e-3);
      assertClose(area({ cap: 'square' }), 44, 1e-5);
      const half = (2.5 * Math.PI) / 180;
      const sharp = `-100,${100 * Math.tan(half)} 0,0 -100,${-100 * Math.tan(half)}`;
      assertClose(boundsOf(run(sharp, { width: 2 }))[2], Math.sin(half), 1e-4);
      assertClose(boundsOf(run(sharp, { width: 2, miterLimit: 23 }))[2], 1 / Math.sin(half), 1e-4);
    });

    test('a ring has a join at its seam, unless told otherwise', () => {
      assertClose(summedArea(run('0,0 10,0 10,10 0,10 0,0', { width: 2, cap: 'round' })), 80, 1e-4);
      assertClose(summedArea(run('0,0 10,0 10,10 0,10', { width: 2, closed: true })), 80, 1e-4);
      assert.equal(
        coversAt(run('0,0 10,0 10,10 0,10 0,0', { width: 2, closed: false }), [-0.5, -0.4]).length,
        0,
      );
    });

    test('changing width gives the hull of the discs, or a trapezoid', () => {
      assertClose(summedArea(run('0,0 5,0', { width: [2, 8], ...round })), 56.356, 4e-3);
      assertClose(summedArea(run('0,0 5,0', { width: Float32Array.of(2, 8) })), 25, 1e-5);
      assertClose(summedArea(run('0,0 1,0', { width: [2, 8], ...round })), 16 * Math.PI, 4e-3);
      assertClose(summedArea(run('0,0 5,0', { width: [0, 8] })), 20, 1e-5);
      assert.equal(run('0,0 5,0', { width: 0, ...round }).indices.length, 0);
    });

    test('dashes follow their phase', () => {
      const xs = [0.1, 2.9, 3.1, 6.9, 7.1, 12.9, 13.1, 16.9, 17.1, 22.9, 23.1, 24.9];
      for (const dashOffset of [3, 13, -7]) {
        const result = run('0,0 25,0', { width: 2, dash: [6, 4], dashOffset });
        assert.deepEqual(drawnAt(result, xs), [0.1, 2.9, 7.1, 12.9, 17.1, 22.9]);
        assertClose(summedArea(result), 30, 1e-4);
      }
      assert.deepEqual(
        drawnAt(run('0,0 12,0', { width: 2, dash: [1, 2, 3] }), [0.5, 2, 4, 6.5, 8, 10]),
        [0.5, 4, 8],
      );
      for (const dash of [[], [0, 0]]) assertClose(summedArea(run('0,0 25,0', { width: 2, dash })), 50);
    });

    test('every dash has caps, and one of no length is a dot that faces along the line', () => {
      assertClose(summedArea(run('0,0 25,0', { width: 2, dash: [6, 4], ...round })), 34 + 3 * Math.PI, 2e-3);
      const dots = run('0,0 10,10', { width: 2, dash: [0, 10], cap: 'square' });
      assertClose(summedArea(dots), 8, 1e-4);
      assertClose(boundsOf(dots)[0], -Math.SQRT2, 1e-5);
    });

    test('a dash that ends on a corner takes no join, however its length rounds', () => {
      const result = run('0,0 0.3,0 0.3,0.05', { width: 2, dash: [0.1, 0.1, 0.1, 5] });
      assertClose(boundsOf(result), [0, -1, 0.3, 1], 1e-6);
    });

    test('the last dash of a ring runs on into the first', () => {
      const result = run('0,0 10,0 10,10 0,10 0,0', { width: 2, dash: [6, 4], dashOffset: 3 });
      assert.equal(coversAt(result, [-0.9, -0.8]).length, 1);
      const oneDash = run('0,0 10,0 10,10 0,10 0,0', { width: 2, dash: [50] });
      assert.equal(coversAt(oneDash, [-0.9, -0.8]).length, 0);
    });

    test('two lines blend twice where they cross, unless merged', () => {
      const result = stroke([points('-5,0 5,0'), points('0,-5 0,5')], { width: 2, overlap });
      assert.equal(coversAt(result, [0.1, 0.23]).length, overlap === 'once' ? 1 : 2);
      assert.equal('ranges' in result, overlap !== 'once');
    });

    test('Web Mercator metres keep their precision', () => {
      const result = run('20000000.125,7000000 20000010.125,7000000 20000010.125,7000010', { width: 0.02 });
      assertClose(boundsOf(result), [20000000.125, 6999999.99, 20000010.135, 7000010], 2e-6);
    });
  });
}
