// The shaders have a definition of joins, caps and dashes of their own. This holds it to the kernel's.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeds } from '../../support/random.js';
import { engineMap } from './engine-support.js';

const map = engineMap();

async function compare([style, seeds, tapers]) {
  const { init, stroke } = await import('raystroke');
  await init();
  const results = [];
  for (const seed of seeds) {
    const points = awkwardLine(seed);
    const widths = points.map(([x]) => (tapers ? 8 + (x % 20) : 10 + (seed % 3) * 7));
    const options = { ...style, closed: seed % 3 === 0, miterLimit: 2 + (seed % 4) };
    const triangles = (less) =>
      stroke(points, {
        ...options,
        width: tapers ? widths.map((width) => width - less) : widths[0] - less,
        tolerance: 0.02,
      });
    const picture = await draw(onScreen(points), {
      ...options,
      width: tapers ? () => widths : widths[0],
      opacity: 0.5,
    });
    results.push({ seed, ...disagreements(picture, triangles(0), triangles(2)) });
  }
  return results;
}

let cases = 0;
function check(style, tapers = false) {
  const first = 1000 * ++cases;
  test(`the layer covers stroke's triangles: ${JSON.stringify(style)}${tapers ? ', tapering' : ''}`, async () => {
    const results = await map.run(compare, [style, seeds(3).map((seed) => first + seed), tapers]);
    for (const { seed, inside, extra, missing, seams } of results) {
      assert.ok(inside > 200, `seed ${seed} covers ${inside} pixels`);
      assert.deepEqual({ seed, extra, missing }, { seed, extra: [], missing: [] });
      // Where two ends abut, a pixel gets the greater of their coverages, and not the sum.
      assert.ok(seams.length <= 0.01 * inside, `seed ${seed} is pale at ${seams.join(' ')}`);
    }
    await map.look();
  });
}

for (const join of ['miter', 'bevel', 'round']) {
  for (const cap of ['butt', 'square', 'round']) {
    check({ join, cap });
    check({ join, cap, dash: [40, 28, 0, 30, 9], dashOffset: -17 });
  }
}
check({ join: 'round', cap: 'round' }, true);
check({ join: 'miter', cap: 'butt' }, true);
