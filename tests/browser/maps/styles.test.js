import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineMap } from './engine-support.js';
import { circumference, near } from './support.js';

const map = engineMap();
const allNear = (actual, expected, tolerance) => {
  assert.equal(actual.flat().length, expected.flat().length);
  for (const [at, value] of expected.flat().entries())
    near(actual.flat()[at], value, tolerance, `item ${at} of ${JSON.stringify(actual)}`);
};
const [white, red, blue, black] = [
  [255, 255, 255],
  [255, 0, 0],
  [0, 0, 255],
  [0, 0, 0],
];

test('where a line crosses itself the later pass is on top, and a transparent one hides nothing', async () => {
  const colors = await map.run(async () => {
    jump([0, 0], 12);
    const data = feature(pairs(-0.02, 0, 0.015, 0, 0.015, 0.008, 0, 0.008, 0, -0.008));
    const seen = [];
    for (const overlap of ['once-per-line', 'once']) {
      for (const [first, later] of [
        ['transparent', 'red'],
        ['red', 'transparent'],
        ['red', '#00f4'],
      ]) {
        const color = () => [first, first, later, later, later];
        seen.push((await draw(data, { width: 20, overlap, color })).rgb(200, 150));
      }
    }
    return seen;
  });
  const paleBlue = [187, 187, 255];
  allNear(colors, [red, red, paleBlue, red, red, paleBlue], 1);
});

test("an offset line is the stroke of the kernel's own offset, inside and outside tight bends", async () => {
  const faults = await map.run(async () => {
    const { init, offset, stroke } = await import('raystroke');
    await init();
    const wave = Array.from({ length: 300 }, (_, step) => [
      50 + step,
      150 + 40 * Math.sin(step / 17) + 3 * Math.sin(step / 3),
    ]);
    const points = [[5, 150], ...wave, [395, wave.at(-1)[1]]];
    const results = [];
    for (const distance of [18, -18, 5]) {
      const picture = await draw(onScreen(points), { width: 7, offset: distance, opacity: 0.5 });
      // With y down, the kernel's left is the right of travel.
      const parallel = offset(points, distance);
      const triangles = (width) => stroke(parallel, { width, join: 'round', cap: 'round' });
      results.push(disagreements(picture, triangles(7), triangles(5.5)));
    }
    return results;
  });
  await map.look('offset-wave');
  for (const { inside, ...rest } of faults) {
    assert.ok(inside > 500);
    assert.deepEqual(rest, { extra: [], missing: [], seams: [] });
  }
});

test('routes that share a track lie side by side with no gap, at every zoom, and are picked there', async () => {
  const { gaps, picks } = await map.run(async () => {
    const track = pairs(-3000, 150, 196, 150, 200, 154, 200, 3000).map(at);
    const routes = all(...[-1, 0, 1].map((lane) => feature(track, { lane })));
    await draw(routes, { width: 10, offset: ({ properties }) => 9 * properties.lane });
    const [gaps, picks] = [[], []];
    for (const zoom of [7.5, 9, 10.3, 13]) {
      jump([10, 45], zoom);
      const picture = await snapshot();
      const corners = track.map(project);
      const distance = (x, y) =>
        Math.min(
          ...corners.slice(1).map((b, index) => {
            const a = corners[index];
            const [dx, dy] = [b.x - a.x, b.y - a.y];
            const t = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)));
            return Math.hypot(x - a.x - t * dx, y - a.y - t * dy);
          }),
        );
      for (let y = 110; y < 210; y++) {
        for (let x = 140; x < 240; x++) {
          const [off, ink] = [distance(x + 0.5, y + 0.5), picture.ink(x, y)];
          // The round join of the inner route leaves the very point of its corner bare.
          const isInside = off < 11.5 && Math.hypot(x - 194, y - 155) > 1;
          if ((isInside && ink < 0.7) || (off > 15 && ink > 0)) gaps.push([zoom, x, y]);
        }
      }
      picks.push([141, 150, 159, 168].map((y) => layer.pick({ x: 60, y })?.featureIndex ?? -1).join());
    }
    return { gaps, picks };
  });
  assert.deepEqual(gaps, []);
  assert.deepEqual(picks, Array(4).fill('0,1,2,-1'));
});

test('offsets hold in metres, by zoom and across zero, under pitch and on the globe', async () => {
  const [middles, expected] = await map.run(async (circumference) => {
    const road = feature(pairs(9, 45, 11, 45));
    const [middles, expected] = [[], []];
    await draw(road, {
      width: {
        stops: [
          [8, 2],
          [12, 32],
        ],
        base: 2,
      },
      offset: {
        stops: [
          [9, -20],
          [11, 20],
        ],
      },
    });
    for (const [zoom, width, middle] of [
      [7, 2, 130],
      [9.5, 2 ** 2.5, 140],
      [10, 8, 150],
      [10.5, 2 ** 3.5, 160],
      [13, 32, 170],
    ]) {
      jump([10, 45], zoom);
      const picture = await snapshot();
      middles.push(picture.total(200), picture.middle(200));
      expected.push(width, middle);
    }
    for (const [type, zoom, pitch] of [
      ['mercator', 10, 0],
      ['mercator', 10, 60],
      ['globe', 8, 30],
    ]) {
      map.setProjection({ type });
      jump([10, 45], zoom, { pitch });
      await show(road, { width: 1, minWidth: 2, offset: 2000, widthUnits: 'meters' });
      await settle();
      const point = project([10, 45 - (2000 * 360) / circumference]);
      middles.push(
        (await snapshot()).middle(200),
        layer.pick(point)?.featureIndex,
        +!layer.pick({ x: 200, y: 150 }),
      );
      expected.push(point.y, 0, 1);
    }
    jump([10, 45], 4);
    middles.push((await draw(road, { offset: -15 })).middle(200));
    return [middles, [...expected, 135]];
  }, circumference);
  allNear(middles, expected, 0.15);
});

test('dashes keep their length round the outside of an offset ring', async () => {
  const share = await map.run(async () => {
    const circle = Array.from({ length: 91 }, (_, step) => [
      200 + 40 * Math.cos(((step % 90) * Math.PI) / 45),
      150 + 40 * Math.sin(((step % 90) * Math.PI) / 45),
    ]);
    const picture = await draw(onScreen(circle), { width: 4, offset: -60, dash: [10, 10] });
    const inks = Array.from(
      { length: 600 },
      (_, step) => picture.ink(200 + 100 * Math.cos(step / 100), 150 + 100 * Math.sin(step / 100)) > 0.5,
    );
    return inks.filter((ink, step) => ink && !inks[step - 1]).length / 30;
  });
  near(share, 1, 0.05, 'the number of dashes, over that expected,');
});

test('minWidth keeps a width in metres visible, and no wider than it must', async () => {
  const totals = await map.run(async () => {
    const totals = [];
    await draw(feature(pairs(-1, 0, 1, 0)), { width: 10, widthUnits: 'meters', minWidth: 4 });
    for (const zoom of [8, 16]) {
      jump([0, 0], zoom);
      totals.push((await snapshot()).total(200));
    }
    return totals;
  });
  allNear(totals, [4, 8.38], 0.05);
});

test('a casing outlines a translucent line and does not show through it, in every overlap mode', async () => {
  const seen = await map.run(async () => {
    const loop = onScreen(pairs(30, 60, 200, 60, 200, 150, 110, 150, 110, 20), { alt: 0 });
    const seen = [];
    for (const more of [{ overlap: 'allow' }, { overlap: 'once' }, { altitude: 'absolute' }, {}]) {
      const picture = await draw(loop, {
        width: 20,
        color: '#ff000080',
        casing: { width: 4, color: 'blue' },
        ...more,
      });
      const places = pairs(60, 60, 60, 69, 60, 70, 60, 73, 60, 74, 122, 60, 110, 72, 195, 65);
      seen.push([
        ...places.slice(0, more.overlap === 'allow' ? -1 : 8).map((place) => picture.rgb(...place)),
        +!!layer.pick({ x: 60, y: 75.5 }),
      ]);
    }
    return seen;
  });
  await map.look('casing');
  const pink = [255, 127, 127];
  for (const colors of seen)
    allNear(colors, [pink, pink, blue, blue, white, ...Array(colors.length - 6).fill(pink), 1], 2);
});

test("a later feature's casing cuts across an earlier line", async () => {
  const colors = await map.run(async () => {
    const data = all(onScreen(pairs(20, 150, 380, 150)), onScreen(pairs(200, 20, 200, 280)));
    const picture = await draw(data, { width: 10, color: 'red', casing: { width: 3, color: 'blue' } });
    return [200, 206, 210].map((x) => picture.rgb(x, 150));
  });
  allNear(colors, [red, blue, red], 1);
});

test('arrows point along the line at their spacing, in one tone with it', async () => {
  const { starts, wings, tones, inside } = await map.run(async () => {
    const east = onScreen(pairs(0, 150, 400, 150));
    const picture = await draw(east, { width: 2, opacity: 0.5, arrows: { spacing: 100, size: 20 } });
    const inked = (y) =>
      Array.from({ length: 400 }, (_, x) => x).filter(
        (x) => picture.ink(x, y) > 0.4 && picture.ink(x - 1, y) <= 0.4,
      );
    const tones = Array.from({ length: 400 }, (_, x) => picture.ink(x, 150));
    const wide = await draw(east, { width: 24, arrows: { spacing: 100, size: 20 } });
    return {
      starts: inked(157),
      wings: inked(153)[0] - inked(157)[0],
      tones: [Math.min(...tones), Math.max(...tones)],
      inside: [wide.rgb(53, 150), wide.rgb(100, 150)],
    };
  });
  await map.look('arrows');
  allNear(starts, [44, 144, 244, 344], 1.5);
  near(wings, 4, 1, 'the slant');
  allNear(tones, [0.5, 0.5], 0.01);
  allNear(inside, [white, black], 1);
});

test('an arrow at a corner is the whole chevron of the segment that holds its middle', async () => {
  const faults = await map.run(async () => {
    const random = (await import('/tests/support/random.js')).seeded(5);
    const styles = [
      {},
      { opacity: 0.8 },
      { overlap: 'once', opacity: 0.8 },
      { altitude: 'absolute' },
      { offset: 1e-3 },
    ];
    const faults = [];
    for (let round = 0; round < 20; round++) {
      // The arrow's middle is 100 px along the line, a little before or after a corner that is cut in two.
      const [turn, past] = [random(1.2, 2.6) * (round % 2 ? 1 : -1), [-5, -1, 3, 6][round % 4]];
      const step = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];
      const corner = [200 - past, 150];
      const cut = step(corner, turn / 2, 2);
      const points = [[100, 150], corner, cut, step(cut, turn, 90)];
      const [middle, angle] = past < 0 ? [[200, 150], 0] : [step(cut, turn, past - 2), turn];
      const arrows = { spacing: 200, size: 30, color: '#000' };
      const style = { width: round % 3 ? 36 : 3, color: '#0f0', arrows, tolerance: 0, ...styles[round % 5] };
      const { ink } = await draw(onScreen(points), style);

      const context = new OffscreenCanvas(400, 300).getContext('2d');
      const arm = 15 - 3.3;
      context.translate(...middle);
      context.rotate(angle);
      Object.assign(context, { lineCap: 'round', lineJoin: 'round' });
      const chevron = new Path2D(`M${-arm / 2} ${-arm} L${arm / 2} 0 L${-arm / 2} ${arm}`);
      const holds = (lineWidth, x, y) => Object.assign(context, { lineWidth }).isPointInStroke(chevron, x, y);
      for (let y = 120.5; y < 180; y++) {
        for (let x = 170.5; x < 230; x++) {
          if (ink(x, y) < 0.7 ? holds(6.6 - 2, x, y) : !holds(6.6 + 2, x, y))
            faults.push([round, x, y].join());
        }
      }
    }
    return faults;
  });
  await map.look('arrow-corner');
  assert.deepEqual(faults, []);
});

test('values go through the ramp between vertices, with hard steps and huge numbers', async () => {
  const colors = await map.run(async () => {
    const base = 1.7e12;
    const ramp = [
      [0, 'red'],
      [10, 'blue'],
      [20, 'blue'],
      [20, 'black'],
    ].map(([value, color]) => [base + value, color]);
    const picture = await draw(onScreen(pairs(0, 150, 400, 150)), {
      width: 10,
      values: () => [base - 10, base + 30],
      ramp,
    });
    const plain = await layer.setStyle({ ramp: undefined, color: 'red' }).ready().then(snapshot);
    return [...[50, 149.5, 299, 301].map((x) => picture.rgb(x, 150)), plain.rgb(301, 150)];
  });
  allNear(colors, [red, [129, 0, 126], blue, black, red], 1.5);
});

test("short and long ramps give the colours of the canvas's gradient", async () => {
  const differences = await map.run(async () => {
    const random = (await import('/tests/support/random.js')).seeded(9);
    const differences = [];
    for (const count of [1, 2, 8, 9, 20]) {
      const color = () => `rgb(${[0, 0, 0].map(() => Math.floor(random(0, 256)))})`;
      const ramp = Array.from({ length: count }, (_, stop) => [20 + 18 * (stop === 4 ? 3 : stop), color()]);
      const points = Array.from({ length: 101 }, (_, step) => [4 * step, 150]);
      const values = () => points.map(([x]) => x);
      const picture = await draw(onScreen(points), { width: 12, tolerance: 0, values, ramp });
      const context = new OffscreenCanvas(400, 1).getContext('2d');
      context.fillStyle = context.createLinearGradient(0, 0, 400, 0);
      for (const [value, css] of ramp) context.fillStyle.addColorStop(value / 400, css);
      context.fillRect(0, 0, 400, 1);
      const { data } = context.getImageData(0, 0, 400, 1);
      const errors = (x) =>
        picture.rgb(x, 150).map((byte, channel) => Math.abs(byte - data[4 * x + channel]));
      differences.push(Math.max(...Array.from({ length: 400 }, (_, x) => errors(x)).flat()));
    }
    return differences;
  });
  allNear(differences, [0, 0, 0, 0, 0], 3);
});

test('only the window is drawn and picked, with caps at its ends, a fade, and a dot for what stands still', async () => {
  const seen = await map.run(async () => {
    const now = 1_767_225_600_000;
    // It waits at the corner from 100 to 150. Another feature is a year older.
    const times = [0, 100, 150, 250].map((time) => now + time);
    const data = all(
      onScreen(pairs(100, 100, 200, 100, 200, 100, 200, 200), { times }),
      onScreen(pairs(0, 0, 9, 9), { times: [now - 3e10, now - 2e10] }),
    );
    await draw(data, { width: 10, times: ({ properties }) => properties.times });
    const look = async (from, to, style, ...places) => {
      layer.setStyle({ window: [now + from, now + to], ...style });
      const picture = await snapshot();
      return pairs(...places).flatMap(([x, y]) => [picture.ink(x, y), +!!layer.pick({ x, y })]);
    };
    return [
      await look(20, 180, { cap: 'butt' }, 116, 100, 120, 100, 202, 97, 200, 129, 200, 133),
      await look(20, 100, { join: 'miter' }, 199, 100, 203, 96),
      await look(20, 60, { cap: 'round', join: 'round' }, 116, 100, 163, 100, 168, 100),
      await look(110, 140, {}, 200, 100, 190, 100, 200, 110),
      await look(0, 100, { fade: true }, 124.5, 100, 174.5, 100),
      await look(300, 400, {}, 200, 200),
    ];
  });
  const [on, off] = [
    [1, 1],
    [0, 0],
  ];
  const expected = [
    [off, on, on, on, off],
    [on, off],
    [on, on, off],
    [on, off, off],
    [0.245, 1, 0.745, 1],
    off,
  ];
  allNear(
    seen,
    expected.map((list) => list.flat()),
    0.02,
  );
});

test('a highlight is drawn and picked on top, in place of its feature', async () => {
  const seen = await map.run(async () => {
    const data = all(onScreen(pairs(20, 150, 380, 150)), onScreen(pairs(200, 20, 200, 280)));
    await draw(data, { width: () => 10 });
    const look = async (...highlight) => {
      layer.setHighlight(...highlight);
      const picture = await snapshot();
      return [...picture.rgb(200, 150), picture.total(50), layer.pick({ x: 200, y: 150 }).featureIndex];
    };
    return [await look(0, { color: 'red', width: 20 }), await look(0, { width: 4 }), await look(null)];
  });
  allNear(
    seen,
    [
      [...red, 20, 0],
      [...black, 4, 0],
      [...black, 10, 1],
    ],
    0.05,
  );
});

test('a new window, ramp, highlight or zoom uploads nothing and calls no style function', async () => {
  const counted = await map.run(async () => {
    const points = awkwardLine(5).flatMap(([x, y]) => [
      [x, y],
      [x + 0.2, y + 0.1],
    ]);
    let calls = 0;
    const numbers = () => points.map((_, index) => index + 0 * calls++);
    const ramp = (color) => [
      [0, color],
      [30, 'blue'],
    ];
    const offset = {
      stops: [
        [8, -4],
        [12, 9],
      ],
    };
    await draw(onScreen(points), {
      values: numbers,
      times: numbers,
      ramp: ramp('red'),
      window: [0, 9],
      offset,
    });
    calls = 0;
    let uploads = 0;
    const gl = map.getCanvas().getContext('webgl2');
    gl.texSubImage2D = () => uploads++;
    const pictures = [await snapshot()];
    for (const change of [
      () => layer.setStyle({ window: [3, 20], fade: true }),
      () => layer.setStyle({ ramp: ramp('lime') }),
      () => layer.setHighlight(0),
      () => jump([10, 45], 8.4),
      () => jump([10, 45], 11),
    ]) {
      change();
      pictures.push(await snapshot());
    }
    delete gl.texSubImage2D;
    return {
      uploads,
      calls,
      changed: pictures.slice(1).every((picture, at) => greatestDifference(picture, pictures[at]) > 50),
    };
  });
  assert.deepEqual(counted, { uploads: 0, calls: 0, changed: true });
});

test('a geodesic flight lies inside its own buffer, and is picked there at its true distance', async () => {
  const { strays, inked, distance } = await map.run(async () => {
    const [{ init }, { buffer }] = [await import('raystroke'), await import('raystroke/geo')];
    await init();
    jump([-40, 50], 0.9);
    const flight = feature(pairs(-80, 45, 0, 45));
    const ring = buffer(flight, 150, { units: 'kilometers' }).geometry.coordinates[0].map(project);
    const path = new Path2D(`M${ring.map(({ x, y }) => `${x} ${y}`).join('L')}Z`);
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    const picture = await draw(flight, { width: 2, edges: 'geodesic' });
    const inked = Array.from({ length: width * height }, (_, pixel) => [
      pixel % width,
      Math.floor(pixel / width),
    ]).filter((place) => picture.ink(...place) > 0);
    const top = (Math.atan(1 / Math.cos((40 * Math.PI) / 180)) * 180) / Math.PI;
    return {
      inked: inked.length,
      strays: inked.filter(([x, y]) => !context.isPointInPath(path, x + 0.5, y + 0.5)),
      distance: layer.pick(project([-40, top])).distance,
    };
  });
  assert.ok(inked > 400);
  assert.deepEqual(strays, []);
  const half = Math.asin(Math.SQRT1_2 * Math.sin((40 * Math.PI) / 180));
  near(distance, (half * circumference) / (2 * Math.PI), 100, 'half of the flight');
});

test('bad style options throw by name and change nothing; a bad answer loses only its feature', async () => {
  const messages = await map.run(async () => {
    const data = all(...[1, 2, 3].map((row) => onScreen(pairs(0, 50 * row, 400, 50 * row), { row })));
    const before = await draw(data, {});
    const calls = [
      { offset: Number.NaN },
      {
        width: {
          stops: [
            [5, 1],
            [4, 2],
          ],
        },
      },
      { casing: { width: 1 } },
      { arrows: { spacing: 0 } },
      { ramp: [[0, 'blurple']] },
      { window: [5, 4] },
      { times: [1, 2] },
      { edges: 'rhumb' },
    ].map((style) => () => layer.setStyle({ color: 'red', ...style }));
    calls.push(
      () => layer.setHighlight(3),
      () => layer.updateData({ remove: [{}] }),
      () => layer.updateData([]),
    );
    const thrown = calls.map((call) => {
      try {
        return call() && 'nothing';
      } catch (error) {
        return `${error.code} ${error.message}`;
      }
    });
    if (greatestDifference(before, await snapshot()) > 0) throw new Error('The picture changed.');
    layer.setStyle({ times: ({ properties }) => [0, [null, 1, new Date(), Number.NaN][properties.row]] });
    return [
      ...thrown,
      String(Math.round((await snapshot()).total(200))),
      ...problems.map(({ message }) => message),
    ];
  });
  const expected = [
    /^invalid-input setStyle: offset is NaN/,
    /width.stops\[1\]\[0\] is 4; expected no less/,
    /casing.color is undefined/,
    /arrows.spacing is 0/,
    /ramp\[0\]\[1\] is "blurple"/,
    /window\[1\] is 4/,
    /times is an array; expected a function/,
    /edges is "rhumb"/,
    /setHighlight: featureIndex is 3/,
    /updateData: remove\[0\] is an object/,
    /updateData: changes is an array/,
    /^3$/,
    /features\[1\]: times\[1\] is an object/,
    /features\[2\]: times\[1\] is NaN/,
  ];
  assert.equal(messages.length, expected.length);
  for (const [index, pattern] of expected.entries()) assert.match(messages[index], pattern);
});

test('opaque colours have the smooth edges of one colour, and lie in order', async () => {
  const [difference, ...colors] = await map.run(async () => {
    const data = all(
      onScreen(awkwardLine(3), { color: 'black' }),
      onScreen(awkwardLine(4), { color: 'black' }),
    );
    const plain = await draw(data, { width: 9, overlap: 'once' });
    const own = await draw(data, { width: 9, color: ({ properties }) => properties.color });
    const loop = onScreen(pairs(30, 60, 200, 60, 200, 150, 110, 150, 110, 20), {
      color: ['red', 'red', 'blue', 'blue', 'blue'],
    });
    const crossed = await draw(all(loop, onScreen(pairs(160, 20, 160, 280), { color: 'black' })), {
      width: 9,
      color: ({ properties }) => properties.color,
    });
    return [greatestDifference(plain, own), ...[60, 110, 160].map((x) => crossed.rgb(x, 60))];
  });
  assert.ok(difference <= 1, `the edges differ by ${difference}`);
  allNear(colors, [red, blue, black], 1);
});

test('segments are drawn with attribute 0 enabled and the first vertex provoking, which is then put back', async () => {
  const { draws, after } = await map.run(async () => {
    const gl = map.getCanvas().getContext('webgl2');
    // Software WebGL may lack the extension, so this stands in for it.
    let convention = 'last';
    const extension = {
      FIRST_VERTEX_CONVENTION_WEBGL: 'first',
      PROVOKING_VERTEX_WEBGL: 'provoking',
      provokingVertexWEBGL(chosen) {
        convention = chosen;
      },
    };
    const original = (name, ...args) => WebGL2RenderingContext.prototype[name].apply(gl, args);
    const draws = new Set();
    const spies = {
      getExtension: (name) =>
        name === 'WEBGL_provoking_vertex' ? extension : original('getExtension', name),
      getParameter: (name) => (name === 'provoking' ? convention : original('getParameter', name)),
      drawElements(...args) {
        const isOurs = gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'places');
        if (isOurs) draws.add(`${convention} ${gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_ENABLED)}`);
        original('drawElements', ...args);
      },
    };
    Object.assign(gl, spies);
    await draw(onScreen(pairs(0, 150, 400, 150)), { opacity: 0.5 });
    for (const name in spies) delete gl[name];
    return { draws: [...draws], after: convention };
  });
  assert.deepEqual({ draws, after }, { draws: ['first true'], after: 'last' });
});
