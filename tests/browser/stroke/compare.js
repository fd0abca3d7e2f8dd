// Runs in the page.

import { init, stroke } from 'raystroke';
import { seeded } from '../../support/random.js';
import { trianglesOf } from '../../support/triangles.js';

const pick = (random, choices) => choices[Math.floor(random(0, choices.length))];

/** Repeats, reversals, sharp corners and segments far shorter than the width, in whole numbers that floats hold. */
function awkwardLine(random) {
  const line = [[0, 0]];
  let heading = random(0, 7);
  for (let left = pick(random, [0, 1, 2, 2, 3, 4, 6, 9]); left > 0; left--) {
    heading += pick(random, [random(-3.1, 3.1), random(-3.1, 3.1), random(-0.3, 0.3), 3, 0]);
    const step = 10 ** random(1.3, 3.3);
    const [x, y] = line.at(-1);
    const next = [Math.round(x + step * Math.cos(heading)), Math.round(y + step * Math.sin(heading))];
    line.push(random() < 0.85 ? next : pick(random, line.slice(-2)));
  }
  return line;
}

/** The ways to ask for one width, with attributes that must not change what is covered. */
function styleOf(random, line, width, overlap) {
  const colors = Uint8Array.from({ length: 4 * line.length }, () => pick(random, [0, 0, 0, 0, 0, 0, 200]));
  return {
    ...pick(random, [
      { width },
      { width },
      { width: line.map(() => width) },
      { width: undefined, lineWidths: [width] },
    ]),
    ...pick(random, [{}, {}, { colors }, { lineColors: colors.subarray(0, 4) }]),
    attributes: pick(random, [[], [], ['distances'], overlap === 'allow' ? ['normals'] : []]),
  };
}

function covers(triangles, x, y) {
  const leftOf = (a, b) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) >= 0;
  return triangles.some(([a, b, c]) => leftOf(a, b) && leftOf(b, c) && leftOf(c, a));
}

export async function compareWithCanvas({ seeds, overlap, dashed, widen = 1 }) {
  await init();
  const context = document.createElement('canvas').getContext('2d');
  const tally = { faults: [], inside: 0, outside: 0 };
  for (let seed = 0; seed < seeds; seed++) {
    const random = seeded(seed);
    const line = awkwardLine(random);
    // The canvas, unlike SVG, draws nothing for a line of no length.
    if (line.every(([x, y]) => x === 0 && y === 0)) continue;
    const options = {
      width: Math.round(10 ** random(2, 3.2)),
      join: pick(random, ['miter', 'bevel', 'round']),
      cap: pick(random, ['butt', 'square', 'round']),
      miterLimit: pick(random, [1.5, 4, 4, 25]),
      closed: random() < 0.25,
      dash: dashed ? Array.from({ length: pick(random, [1, 2, 2, 3]) }, () => random(60, 900)) : [],
      dashOffset: random(-2000, 2000),
    };
    const style = styleOf(random, line, options.width * widen, overlap);
    const result = stroke(line, { ...options, ...style, overlap, tolerance: 0.1 });
    const triangles = [...trianglesOf(result)].map(({ corners }) => corners);

    const path = new Path2D(`M${line.join(' ')}${options.closed ? 'Z' : ''}`);
    const { width, join, cap, miterLimit, dashOffset } = options;
    Object.assign(context, {
      lineWidth: width,
      lineJoin: join,
      lineCap: cap,
      miterLimit,
      lineDashOffset: dashOffset,
    });
    context.setLineDash(options.dash);

    for (let sample = 0; sample < 120; sample++) {
      const index = Math.floor(random(0, line.length));
      const share = Math.max(0, random(-1, 1));
      const next = line[(index + 1) % line.length];
      const [x, y] = line[index].map(
        (value, axis) => value + (next[axis] - value) * share + random(-0.8, 0.8) * width,
      );
      const expected = context.isPointInStroke(path, x, y);
      tally[expected ? 'inside' : 'outside']++;
      if (covers(triangles, x, y) === expected) continue;
      // Right on the outline, the two may differ by the tolerance and by rounding.
      const nearOutline = [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].some(([dx, dy]) => context.isPointInStroke(path, x + 0.3 * dx, y + 0.3 * dy) !== expected);
      if (!nearOutline)
        tally.faults.push(JSON.stringify({ seed, fault: expected ? 'gap' : 'spill', x, y, line, options }));
    }
  }
  return tally;
}
