// What the MapLibre layer must do in each of the library's versions.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { circumference, collection, line, near } from './support.js';

const across = (latitude, reach = 1) =>
  line([
    [-reach, latitude],
    [reach, latitude],
  ]);

export function testMapLibre(current, { survivesLostContext = true } = {}) {
  test('under pitch and rotation a corridor has its edges where the map puts them', async () => {
    const map = current();
    const picture = await map.draw(
      [[0, 0], 14, { pitch: 60, bearing: 25 }],
      across(0),
      { width: 200, widthUnits: 'meters' },
      'pitch',
    );
    const edge = (100 * 360) / circumference;
    const [a, b, c, d] = await map.run(
      (places) => places.map(project),
      [
        [0, edge],
        [0.001, edge],
        [0, -edge],
        [0.001, -edge],
      ],
    );
    const heightAt = (p, q, x) => p.y + ((x + 0.5 - p.x) * (q.y - p.y)) / (q.x - p.x);
    for (const x of [60, 340]) {
      const [top, bottom] = [heightAt(a, b, x), heightAt(c, d, x)];
      near(picture.column(x).total, bottom - top, 0.15, 'the width');
      near(picture.column(x).middle, (top + bottom) / 2, 0.15, 'the middle');
    }
  });

  test('on the globe long segments bend, pixel widths hold, and the far side is hidden', async () => {
    const map = current();
    await map.run(() => void map.setProjection({ type: 'globe' }));
    const data = collection(
      across(40, 60),
      line([
        [150, -10],
        [-150, -10],
      ]),
    );
    const picture = await map.draw([[0, 30], 0.7], data, { width: 6, opacity: 0.5 }, 'globe');
    const points = await map.run(
      (places) => places.map(project),
      [
        [0, 40],
        [35, 40],
        [-50, 40],
      ],
    );
    for (const { x, y } of points) near(picture.column(Math.floor(x)).middle, y, 0.5, 'the parallel');
    near(picture.column(200).total, 3, 0.15, 'the ink of both lines');
    const picks = await map.run(
      (point) => [layer.pick(point)?.featureIndex, layer.pick({ x: 3, y: 3 })],
      points[1],
    );
    assert.deepEqual(picks, [0, null]);

    await map.run(async () => {
      jump([33.3, 40], 10.5);
      await settle();
    });
    near((await map.look()).column(200).middle, 150, 0.4, 'the parallel from close by');

    // Antarctica's outline runs along the pole, where Mercator's stretch has no bound.
    const polar = await map.draw([[0, -70], 0.5], across(-90, 180), { width: 100_000, widthUnits: 'meters' });
    assert.ok(polar.totalInk > 1 && polar.totalInk < 30, `the pole has ${polar.totalInk} px of ink`);
    await map.run(() => void map.setProjection({ type: 'mercator' }));
  });

  test('layers keep their order, and come back in it after each kind of restyle and a lost context', async () => {
    const map = current();
    await map.run(async (data) => {
      const cover = {
        type: 'Polygon',
        coordinates: [
          [
            [0, -5],
            [5, -5],
            [5, 5],
            [0, 5],
            [0, -5],
          ],
        ],
      };
      window.styleWith = (...below) => ({
        ...whiteStyle(...below, {
          id: 'cover',
          type: 'fill',
          source: 'cover',
          paint: { 'fill-color': '#0f0' },
        }),
        sources: { cover: { type: 'geojson', data: cover } },
      });
      clear();
      jump([0, 0], 8);
      map.setStyle(styleWith(), { diff: false });
      add(data, { id: 'under', width: 60, color: '#f00', opacity: 0.6 }, 'cover');
      add(data, { id: 'over', width: 20, color: '#00f' });
      add(data, { id: 'top', width: 6 });
    }, across(0));
    const changes = {
      'the first style': () => {},
      'a patched style': () =>
        void map.setStyle(
          styleWith({ id: 'new', type: 'background', paint: { 'background-color': '#fff' } }),
        ),
      'a rebuilt style': () => void map.setStyle(styleWith(), { diff: false }),
      'a lost context': async () => {
        const control = map.getCanvas().getContext('webgl2').getExtension('WEBGL_lose_context');
        control.loseContext();
        await map.once('webglcontextlost');
        await new Promise((resolve) => setTimeout(resolve));
        control.restoreContext();
        await map.once('webglcontextrestored');
      },
    };
    if (!survivesLostContext) delete changes['a lost context'];
    for (const [name, change] of Object.entries(changes)) {
      await map.run(change);
      const order = await map.run(async () => {
        await settle();
        await idle();
        return map.getLayersOrder().slice(-4);
      });
      assert.deepEqual(order, ['under', 'cover', 'over', 'top'], name);
      const picture = await map.look('order');
      const colors = [
        picture.rgb(100, 170),
        picture.rgb(300, 170),
        picture.rgb(300, 157),
        picture.rgb(300, 150),
      ];
      assert.deepEqual(colors.map(String), ['255,102,102', '0,255,0', '0,0,255', '0,0,0'], name);
    }
    const left = await map.run(async () => {
      map.removeLayer('over');
      layers[0].remove();
      map.setStyle(whiteStyle(), { diff: false });
      await map.once('style.load');
      return map.getLayersOrder();
    });
    assert.deepEqual(left, ['paper', 'top']);
  });

  test('a patched style does not bury a layer, nor lift it over those that are added straight afterwards', async () => {
    const orders = await current().run(async (data) => {
      const sheet = (id) => ({ id, type: 'background' });
      const orders = [];
      const after = async (change) => {
        change();
        await idle();
        orders.push(map.getLayersOrder().join(' '));
      };
      clear();
      await after(() => map.setStyle(whiteStyle(sheet('labels'))));
      await after(() => add(data, { id: 'low' }, 'labels') && add(data, { id: 'high' }));
      await after(() => map.setStyle(whiteStyle(sheet('roads'), sheet('labels'), sheet('haze'))));
      await after(() => map.setStyle(whiteStyle(sheet('night'), sheet('labels'))).addLayer(sheet('own')));
      await after(() => map.removeLayer('own'));
      await after(
        () =>
          map.setStyle(whiteStyle(sheet('day'), sheet('labels'), sheet('haze'))) && add(data, { id: 'last' }),
      );
      await after(() => map.moveLayer('high', 'day'));
      await after(() => map.setStyle(whiteStyle(sheet('land'), sheet('day'))));
      clear();
      await after(() => map.setStyle(whiteStyle()));
      return orders;
    }, across(0));
    assert.deepEqual(orders, [
      'paper labels',
      'paper low labels high',
      'paper roads low labels haze high',
      'paper night low labels high own',
      'paper night low labels high',
      'paper day low labels haze high last',
      'paper high day low labels haze last',
      'paper land high day low last',
      'paper',
    ]);
  });

  test('every frame of a zoom has the same tones and width, and uploads nothing', async () => {
    const map = current();
    const [east, north] = [
      [
        [-1, 0],
        [1, 0],
      ],
      [
        [0, -1],
        [0, 1],
      ],
    ];
    await map.draw([[0, 0], 10], collection(line([...east, ...north]), line(north)), {
      width: 20,
      opacity: 0.5,
    });
    const { frames, textures } = await map.run(async () => {
      const [gl, counts, frames] = [map.getCanvas().getContext('webgl2'), watchGl(), []];
      const green = (x, y) => {
        const pixel = new Uint8Array(4);
        gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return Math.round(pixel[1] / 64);
      };
      const watching = map.on('render', () => frames.push([green(200, 150), green(50, 159), green(50, 160)]));
      map.zoomTo(14.5, { duration: 400 });
      await map.once('idle');
      watching.unsubscribe();
      return { frames, textures: counts.alive.size };
    });
    assert.deepEqual([...new Set(frames.map(String))], ['1,2,4']);
    assert.equal(textures, 0);
  });

  test("the map's own layers look the same above and below it", async () => {
    const map = current();
    await map.run(async (data) => {
      clear();
      jump([0, 0], 8, { pitch: 30, bearing: 20 });
      map.addSource('own', { type: 'geojson', data });
      // Translucent lines that straddle tiles show any harm to the stencil masks or the blending.
      for (const [id, offset] of Object.entries({ below: -60, above: 60 })) {
        const paint = { 'line-width': 20, 'line-opacity': 0.5, 'line-offset': offset };
        map.addLayer({ id, type: 'line', source: 'own', paint });
      }
      await idle();
    }, across(0));
    const before = await map.look();
    await map.run(async (data) => {
      // Ink is the darkness of the green channel, which green on white leaves alone.
      for (const overlap of ['allow', 'once', 'once-per-line'])
        add(data, { color: '#0f08', overlap }, 'above');
      await settle();
    }, across(0));
    const after = await map.look('neighbours');
    assert.ok(before.totalInk > 5000 && after.rgb(200, 150)[0] < 64);
    for (const [x, y, ink] of before.pixels()) near(after.ink(x, y), ink, 0.005, 'the ink');
    await map.run(() => void map.removeLayer('below').removeLayer('above').removeSource('own'));
  });

  test('map.addLayer works too', async () => {
    const map = current();
    await map.run(async (data) => {
      clear();
      jump([0, 0], 8);
      const plain = create(data, { color: '#000', width: 10 });
      layers.push(plain);
      map.addLayer(plain);
      await plain.ready();
    }, across(0));
    near((await map.look()).column(200).total, 10, 0.05, 'the width');
  });

  test('getBounds gives the extent of the lines', async () => {
    const bounds = await current().run(
      (all) => all.map((data) => create(data, {}).getBounds()),
      [collection(across(3), across(-2, 5)), collection()],
    );
    assert.deepEqual(bounds, [[-5, -2, 5, 3], null]);
  });
}
