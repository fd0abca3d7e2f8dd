// What both plugins must do. Each library's test file runs these on its own page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../../support/random.js';
import { circumference, collection, line, near, placer, size } from './support.js';

const view = [[10, 45], 10];
const place = placer(...view);
const onScreen = (points, properties) => line(points.map(place), properties);
const pairs = (...numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));
const loop = pairs(30, 60, 200, 60, 200, 150, 110, 150, 110, 20);
const upright = pairs(160, 20, 160, 280);

/** Leaflet puts the map's corner on a whole pixel, so its picture may be up to half a pixel from `placer`'s. */
const projected = (map, points) => map.run((places) => places.map(project), points.map(place));

/** `current()` gives the open map. These are the ones that depend most on the library's version. */
export function testPlacement(current) {
  test('ten metres are 8.38 px wide at the equator and 16.76 px at 60°', async () => {
    for (const [latitude, pixels] of pairs(0, 8.38, 60, 16.76)) {
      const data = line(pairs(-0.01, latitude, 0.01, latitude));
      const picture = await current().draw([[0, latitude], 16], data, { width: 10, widthUnits: 'meters' });
      near(picture.column(200).total, pixels, 0.05, `the width at ${latitude}°`);
    }
  });

  test('a feature is covered once and separate features add up, in each overlap mode', async () => {
    const data = collection(onScreen(loop), onScreen(upright));
    const tones = { 'once-per-line': [0.5, 0.75], once: [0.5, 0.5], allow: [0.75, 0.75] };
    for (const [overlap, [selfCrossing, crossing]] of Object.entries(tones)) {
      const picture = await current().draw(view, data, { width: 20, opacity: 0.5, overlap }, overlap);
      near(picture.ink(60, 60), 0.5, 0.01, `${overlap}: the plain tone`);
      near(picture.ink(110, 60), selfCrossing, 0.01, `${overlap}: the self-crossing`);
      near(picture.ink(160, 60), crossing, 0.01, `${overlap}: the crossing`);
    }
  });

  test('the tones hold at zooms between the whole ones', async () => {
    const map = current();
    await map.draw(view, collection(onScreen(loop), onScreen(upright)), { width: 20, opacity: 0.5 });
    for (const zoom of [9.01, 9.5, 10.37]) {
      const points = await map.run(
        async ([center, zoom, places]) => {
          jump(center, zoom);
          await settle();
          return places.map(project);
        },
        [view[0], zoom, pairs(110, 60, 160, 60, 160, 240).map(place)],
      );
      const picture = await map.look();
      for (const [index, tone] of [0.5, 0.75, 0.5].entries()) {
        near(picture.ink(points[index].x, points[index].y), tone, 0.01, `tone ${index} at zoom ${zoom}`);
      }
    }
  });

  test('at zoom 22 a segment a third of the world long stays where it belongs', async () => {
    const map = current();
    const mercator = (latitude) => Math.asinh(Math.tan((latitude * Math.PI) / 180));
    const at = (t) => [
      40 + 120 * t,
      (Math.atan(Math.sinh(mercator(-30) + t * (mercator(10) - mercator(-30)))) * 180) / Math.PI,
    ];
    const data = collection(line([at(0), at(1)]), line(pairs(-170, 70, -100, -60)));
    await map.draw([at(0.7), 22], data, { width: 6 }, 'zoom-22');
    for (let step = 0; step < 3; step++) {
      const [a, b] = await map.run(
        async (places) => {
          panBy(47, -9);
          await settle();
          return places.map(project);
        },
        [at(0.7), at(0.7000001)],
      );
      const expected = a.y + ((200.5 - a.x) * (b.y - a.y)) / (b.x - a.x);
      near((await map.look()).column(200).middle, expected, 0.1, 'the middle of the line');
    }
  });

  test('a line crosses the antimeridian the short way, in every copy of the world', async () => {
    const map = current();
    const data = line(pairs(170, 0, -170, 0));
    for (const longitude of [180, -180, 900]) {
      const picture = await map.draw([[longitude, 0], 2], data, { width: 10, cap: 'butt' });
      near(picture.totalInk, (10 * 2048 * 20) / 360, 5, `the ink at ${longitude}°`);
      const hit = await map.run(() => layer.pick({ x: 200, y: 150 }));
      near(hit.distance, circumference / 36, 20_000, 'the distance to the antimeridian');
    }
    near((await map.draw([[0, 0], 2], data, { width: 10 })).totalInk, 0, 0, 'the ink at Greenwich');
    const equator = await map.draw([[0, 0], 2], line(pairs(-180, 0, 180, 0)), { width: 10 });
    near(equator.totalInk, 10 * size.width, 5, 'the ink of the equator');
  });

  test('pick and the pointer find the topmost feature and the distance along it', async () => {
    const map = current();
    const data = collection(
      line(pairs(-0.1, 0, 0.1, 0), { name: 'road' }),
      line(pairs(0.02, -0.1, 0.02, 0.1), { name: 'rail' }),
    );
    await map.draw([[0, 0], 10], data, { width: 20 });
    const crossing = Math.round(200 + (0.02 / 360) * 512 * 1024);
    const hits = await map.run(
      (points) =>
        points
          .map(([x, y]) => layer.pick({ x, y }))
          .map((hit) => hit && [hit.feature.properties.name, hit.distance]),
      pairs(200, 159, crossing, 150, 200, 165),
    );
    assert.deepEqual([hits[0][0], hits[1][0], hits[2]], ['road', 'rail', null]);
    near(hits[0][1], circumference / 3600, 1, 'the distance');

    await map.run(() => {
      window.heard = [];
      for (const type of ['click', 'mouseenter', 'mouseleave']) {
        layer.on(type, ({ feature, distance }) =>
          heard.push(`${type} ${feature.properties.name} ${Math.round(distance / 1000)}`),
        );
      }
    });
    await map.page.mouse.click(200, 150);
    await map.page.mouse.move(crossing, 150);
    await map.page.mouse.move(20, 20);
    assert.deepEqual(await map.run(() => heard), [
      'mouseenter road 11',
      'click road 11',
      'mouseleave road 11',
      'mouseenter rail 11',
      'mouseleave rail 11',
    ]);
  });
}

/** A walk with steps far shorter than any width, in pixels. */
function scribble(count, step, seed) {
  const random = seeded(seed);
  let [x, y, heading] = [200, 150, 0];
  return Array.from({ length: count }, () => {
    heading += random(-1, 1) + (Math.hypot(x - 200, y - 150) > 110 ? 0.5 : 0);
    [x, y] = [x + step * Math.cos(heading), y + step * Math.sin(heading)];
    return [x, y];
  });
}

/** Chromium's own answer: 1 for pixels well inside the stroke, 0 for those well outside, and 2 near its edge. */
const canvasVerdict = (map, points, style) =>
  map.run(
    ([points, { width, join, cap, dash = [], dashOffset = 0, miterLimit = 4, closed }]) => {
      const context = new OffscreenCanvas(400, 300).getContext('2d', { willReadFrequently: true });
      Object.assign(context, {
        lineWidth: width,
        lineJoin: join,
        lineCap: cap,
        miterLimit,
        lineDashOffset: dashOffset,
      });
      context.setLineDash(dash);
      for (const { x, y } of points) context.lineTo(x, y);
      if (closed) context.closePath();
      context.stroke();
      const { data } = context.getImageData(0, 0, 400, 300);
      const around = [-401, -400, -399, -1, 0, 1, 399, 400, 401];
      return Array.from({ length: 400 * 300 }, (_, pixel) => {
        const alphas = around.map((shift) => data[4 * (pixel + shift) + 3] ?? 0);
        return alphas.every((alpha) => alpha === 255) ? 1 : alphas.some(Boolean) ? 2 : 0;
      }).join('');
    },
    [points, style],
  );

export function testShapes(current) {
  const awkward = pairs(
    40,
    250,
    150,
    100,
    260,
    260,
    280,
    120,
    284,
    118,
    283,
    123,
    283,
    123,
    370,
    200,
    300,
    40,
    340,
    130,
    60,
    60,
  );
  for (const style of [
    { join: 'miter', cap: 'square' },
    { join: 'bevel', cap: 'butt', closed: true },
    { join: 'round', cap: 'round', dash: [45, 30, 0, 30], dashOffset: -17 },
    { join: 'miter', cap: 'butt', miterLimit: 2, dash: [50, 9, 20], dashOffset: 31 },
  ]) {
    test(`the shape is the canvas's, in one even tone: ${JSON.stringify(style)}`, async () => {
      const map = current();
      const picture = await map.draw(
        view,
        onScreen(awkward),
        { ...style, width: 22, opacity: 0.5 },
        `shape-${style.join}-${style.cap}`,
      );
      const verdict = await canvasVerdict(map, await projected(map, awkward), { ...style, width: 22 });
      // Where two edges of one line abut, a pixel gets the greater coverage and not the sum; so the core is judged apart.
      const core = await canvasVerdict(map, await projected(map, awkward), { ...style, width: 20 });
      assert.ok(core.replaceAll(/[02]/g, '').length > 8000);
      for (const [x, y, ink] of picture.pixels()) {
        const pixel = y * size.width + x;
        const [least, most] = [core[pixel] === '1' ? 0.49 : 0, verdict[pixel] === '0' ? 0 : 0.51];
        if (ink < least || ink > most) assert.fail(`ink ${ink} at ${x}, ${y}`);
      }
    });
  }

  for (const [count, step, tolerance] of [
    [1500, 0.7, 0.03],
    [12000, 0.15, 0.18],
  ]) {
    test(`every pixel of ${count} segments far shorter than the width has the tone of its distance`, async () => {
      const map = current();
      const points = scribble(count, step, count);
      const picture = await map.draw(view, onScreen(points), { width: 16, opacity: 0.5 }, `dense-${count}`);
      const [{ x: firstX, y: firstY }] = await projected(map, [points[0]]);
      const [shiftX, shiftY] = [firstX - points[0][0], firstY - points[0][1]];
      const nearest = new Float64Array(size.width * size.height).fill(Infinity);
      for (const [px, py] of points) {
        for (let y = Math.max(0, Math.floor(py) - 10); y < Math.min(size.height, py + 10); y++) {
          for (let x = Math.max(0, Math.floor(px) - 10); x < Math.min(size.width, px + 10); x++) {
            const distance = Math.hypot(x + 0.5 - px - shiftX, y + 0.5 - py - shiftY);
            nearest[y * size.width + x] = Math.min(nearest[y * size.width + x], distance);
          }
        }
      }
      for (const [x, y, ink] of picture.pixels()) {
        const expected = 0.5 * Math.min(1, Math.max(0, 8.5 - nearest[y * size.width + x]));
        if (Math.abs(ink - expected) > tolerance) assert.fail(`ink at ${x}, ${y} is ${ink}, not ${expected}`);
      }
    });
  }

  test('where features cross, their smoothed edges add up too', async () => {
    const map = current();
    const [first, second] = [onScreen(pairs(20, 100, 380, 190)), onScreen(pairs(20, 180, 380, 110))];
    const style = { width: 15, opacity: 0.5 };
    const [a, b] = [await map.draw(view, first, style), await map.draw(view, second, style)];
    // A feature's number chooses its channels of the mask, so it matters how many lie between the two.
    for (const between of [0, 3, 7, 14, 23]) {
      const others = Array(between).fill(onScreen(pairs(-90, 0, -80, 0)));
      const both = await map.draw(view, collection(first, ...others, second), style);
      for (const [x, y, ink] of both.pixels()) {
        near(ink, 1 - (1 - a.ink(x, y)) * (1 - b.ink(x, y)), 0.01, 'the ink');
      }
    }
  });

  test('a hairline fades, and keeps its ink all along', async () => {
    const picture = await current().draw(view, onScreen(pairs(0, 100, 400, 137)), {
      width: 0.25,
      opacity: 0.5,
    });
    for (let x = 10; x < 390; x++) near(picture.column(x).total, 0.125, 0.01, `column ${x}`);
  });

  test('widths and colours run from vertex to vertex, across the parts of a feature', async () => {
    const parts = [pairs(50, 80, 350, 80), pairs(50, 200, 80, 200, 350, 200)].map((part) => part.map(place));
    const properties = {
      width: [10, 50, 20, 20, 20],
      color: ['#000', '#000', '#000', 'rgb(100 0 0)', 'black'],
    };
    const data = { type: 'Feature', properties, geometry: { type: 'MultiLineString', coordinates: parts } };
    const picture = await current().draw(view, data, { width: 'own', color: 'own' }, 'per-vertex');
    near(picture.column(200, 0, 140).total, 30 / Math.sqrt(1 - (20 / 300) ** 2), 0.15, 'the width halfway');
    near(picture.rgb(215, 200)[0], 50, 1.5, 'red halfway');
  });

  test("with 'once', the later feature's colour shows in one tone", async () => {
    const data = collection(onScreen(loop, { color: '#f00' }), onScreen(upright, { color: '#00f' }));
    const picture = await current().draw(view, data, {
      width: 20,
      color: 'own',
      opacity: 0.6,
      overlap: 'once',
    });
    assert.deepEqual(
      [picture.rgb(110, 60), picture.rgb(160, 60)],
      [
        [255, 102, 102],
        [102, 102, 255],
      ],
    );
  });

  test('dashes in metres keep their phase far along a line, at zoom 22', async () => {
    const meter = 360 / circumference;
    const style = { width: 0.3, widthUnits: 'meters', dash: [1.5, 0.5], dashOffset: 0.25 };
    const picture = await current().draw([[3e6 * meter, 0], 22], line(pairs(0, 0, 60, 0)), style);
    const pixelsPerMeter = 2 ** 31 / circumference;
    const drawn = [-1, -0.6, -0.3, -0.2, 1.2, 1.3].map((meters) =>
      Math.round(picture.ink(200 + meters * pixelsPerMeter, 150)),
    );
    assert.deepEqual(drawn, [1, 0, 0, 1, 1, 0]);
  });

  test('polygon outlines are rings, and a single point is a dot', async () => {
    const ring = pairs(100, 100, 200, 100, 200, 200, 100, 200, 100, 100).map(place);
    const data = collection(
      { type: 'Feature', geometry: { type: 'Polygon', coordinates: [ring] } },
      onScreen(pairs(300, 150, 300, 150)),
    );
    const picture = await current().draw(view, data, { width: 20, join: 'miter', cap: 'round' });
    near(picture.totalInk, 120 ** 2 - 80 ** 2 + 100 * Math.PI, 6, 'the ink');
  });
}

export function testLifetime(current) {
  test('bad features are named in error events, and the rest is drawn', async () => {
    const map = current();
    const messages = await map.run(
      async ([view, good]) => {
        const feature = (id, coordinates, type = 'LineString') => ({
          type: 'Feature',
          id,
          geometry: { type, coordinates },
        });
        const features = [
          feature('nan', [
            [0, 0],
            [Number.NaN, 1],
          ]),
          feature('swapped', [
            [45, 100],
            [45, 101],
          ]),
          feature('flat', [1, 2]),
          feature('odd', [], 'Circle'),
          null,
          feature('waypoint', [0, 0], 'Point'),
          feature('short', good),
          feature('good', good),
        ];
        jump(...view);
        await show(
          { type: 'FeatureCollection', features },
          { cap: 'butt', width: ({ id }) => (id === 'short' ? [1] : 10) },
        );
        await layer.setData('roads.json').ready();
        return problems
          .map(({ error, featureIndex }) => `${error.code} ${featureIndex} ${error.message}`)
          .sort();
      },
      [view, pairs(100, 150, 300, 150).map(place)],
    );
    const expected = [
      /^invalid-input 0 features\[0\] \("nan"\): vertex 1 is \[NaN, 1\]/,
      /1 features\[1\] \("swapped"\): vertex 0 is \[45, 100\]/,
      /2 features\[2\] \("flat"\): vertex 0 is 1/,
      /3 features\[3\] \("odd"\): the geometry's type is "Circle"/,
      /4 features\[4\]: it has no geometry/,
      /6 features\[6\] \("short"\): width has 1 values for 2 vertices/,
      /undefined setData: data is "roads.json"/,
    ];
    assert.equal(messages.length, expected.length);
    for (const [index, pattern] of expected.entries()) assert.match(messages[index], pattern);
    await assert.rejects(
      map.run(() => layer.setStyle({ width: 1, join: 'arcs' })),
      /setStyle: join is "arcs"/,
    );
    await assert.rejects(
      map.run(() => layer.setStyle({ color: 'blurple' })),
      /color is "blurple"/,
    );
    near((await map.look()).totalInk, 2000, 5, 'the ink');
  });

  test('panning and moving dashes upload nothing, and removal frees what the layer held', async () => {
    const result = await current().run(
      async ([view, json]) => {
        const { memoryUsage, init } = await import('raystroke');
        const data = JSON.parse(json);
        await init();
        clear();
        jump(...view);
        await idle();
        const [counts, before] = [watchGl(), memoryUsage().liveBytes];
        await show(data, { width: 6, opacity: 0.5, dash: [9, 3] });
        const hit = layer.pick(project(data.geometry.coordinates[0]));
        const held = [counts.alive.size, memoryUsage().liveBytes - before];
        counts.uploadedBytes = counts.draws = 0;
        for (let frame = 0; frame < 3; frame++) {
          panBy(20, 0);
          await layer.setStyle({ dashOffset: frame }).ready();
        }
        const { uploadedBytes, draws } = counts;
        await layer.setData(data).setStyle({ opacity: 0.4 }).ready();
        const replaced = [counts.alive.size, memoryUsage().liveBytes - before];
        clear();
        return { hit: Boolean(hit), uploadedBytes, draws, held, replaced, left: counts.alive.size };
      },
      [view, JSON.stringify(onScreen(scribble(6000, 0.2, 3)))],
    );
    assert.ok(
      result.hit && result.draws >= 9 && result.held.every((amount) => amount > 0),
      JSON.stringify(result),
    );
    // MapLibre itself sends a few hundred bytes of uniforms a frame.
    assert.ok(result.uploadedBytes < 6000, `${result.uploadedBytes} bytes were uploaded`);
    assert.deepEqual(result.replaced, [result.held[0], 0]);
    assert.equal(result.left, 0);
  });

  test('large data keeps the old picture until it is ready, and has every point when zoomed in', async () => {
    const map = current();
    const zigzag = Array.from({ length: 20_000 }, (_, index) => [10 + index * 1e-5, 45 + (index % 2) * 1e-5]);
    await map.draw(view, onScreen(upright), { width: 8 });
    const stillThere = await map.run(async (json) => {
      layer.setData({ type: 'LineString', coordinates: JSON.parse(json) });
      await Promise.resolve();
      const old = layer.pick({ x: 160, y: 50 });
      await layer.ready();
      return [Boolean(old), Boolean(layer.pick({ x: 160, y: 50 }))];
    }, JSON.stringify(zigzag));
    assert.deepEqual(stillThere, [true, false]);
    const corners = await map.run(
      async (places) => {
        jump(places[0], 22);
        await settle();
        return places.map(project);
      },
      zigzag.slice(7001, 7004),
    );
    const picture = await map.look('zigzag');
    for (const { x, y } of corners) near(picture.ink(x, y), 1, 0.01, 'a corner');
    near(picture.ink(corners[1].x, corners[0].y), 0, 0, 'between two corners');
  });
}
