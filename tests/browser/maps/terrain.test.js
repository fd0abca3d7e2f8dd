import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addRidge, collection, line, near, ridgeHeight, withMap } from './support.js';

/** Looking north at the ridge from the plain, along a slope gentler than its far side. */
const view = [[0.04, -0.02], 11, { pitch: 70 }];

function withRidge(name, work) {
  return withMap(name, {}, async (map) => {
    await addRidge(map, view);
    await work(map);
  });
}

const uphill = [-0.03, -0.02, -0.012, -0.005].map((latitude) => [0.04 + latitude / 2 + 0.01, latitude]);

async function checkOnSlope(map, places, opacity = 0.5) {
  const picture = await map.look('on-terrain');
  const points = await map.run((places) => places.map(project), places);
  for (const { x, y } of points) near(picture.ink(x, y), opacity, 0.03, `the line at ${x}, ${y}`);
  const hit = await map.run((point) => layer.pick(point), points[1]);
  assert.equal(hit?.featureIndex, 0);
}

/** In front of the ridge, over it, and behind it, all from west to east. */
async function checkAltitude(map, opacity) {
  const heights = [
    [-0.03, 100],
    [0, 1500],
    [0.015, ridgeHeight(0.015) + 30],
  ];
  const data = collection(
    ...heights.map(([latitude, height]) =>
      line([
        [0, latitude, height],
        [0.08, latitude, height],
      ]),
    ),
  );
  const picture = await map.draw(
    view,
    data,
    { width: 6, opacity, altitude: 'absolute' },
    `altitude-${opacity}`,
  );
  near(picture.column(200).total, 2 * 6 * opacity, 0.1, 'the ink of the two lines in sight');
  const picked = await map.run(() => {
    const hits = Array.from({ length: 100 }, (_, step) => layer.pick({ x: 200, y: 3 * step })?.featureIndex);
    return [...new Set(hits)].filter((index) => index !== undefined);
  });
  assert.deepEqual(picked, [1, 0]);
}

test('MapLibre 6 drapes a line between its vertices, and hills hide lines at their own altitude', () =>
  withRidge('maplibre6', async (map) => {
    await map.draw(view, line([uphill[0], uphill[3]]), { width: 300, widthUnits: 'meters', opacity: 0.5 });
    await checkOnSlope(map, uphill.slice(1));
    await map.run(() => layer.setStyle({ opacity: 0.25 }).ready());
    await checkOnSlope(map, uphill.slice(1), 0.25);
    await checkAltitude(map, 0.5);
    await checkAltitude(map, 1);
  }));

test('MapLibre 5 cannot drape, so each vertex is lifted onto the terrain', () =>
  withRidge('maplibre5', async (map) => {
    await map.draw(view, line(uphill), { width: 6, opacity: 0.5 });
    await checkOnSlope(map, uphill.slice(1));
    await checkAltitude(map, 0.5);
  }));

for (const name of ['maplibre5', 'maplibre6']) {
  test(`elevationFromMap loads the terrain of ${name}, or a source that is still to be described`, () =>
    withRidge(name, async (map) => {
      const [heights, failures] = await map.run(async () => {
        const { elevationFromMap } = await import('raystroke/maplibre-terrain');
        const described = { tiles: [`${location.origin}/terrain/{z}/{x}/{y}.png`], maxzoom: 9 };
        const url = URL.createObjectURL(new Blob([JSON.stringify(described)]));
        map.addSource('late', { type: 'raster-dem', url, encoding: 'terrarium' });
        const loads = [{ source: 'late', bounds: [0, -0.02, 0.1, 0.02] }, undefined].map((options) =>
          elevationFromMap(map, options),
        );
        const heights = (await Promise.all(loads)).map((elevation) => elevation.heightAt([0.04, -0.01]));
        map.on('error', () => {});
        map.addSource('broken', { type: 'raster-dem', url: '/none.json' });
        const failures = ['broken', 'none'].map((source) =>
          elevationFromMap(map, { source }).catch((error) => error.message),
        );
        return [heights, await Promise.all(failures)];
      });
      // These tiles hold the heights of their pixels' top edges, and so show which zoom was loaded.
      for (const [at, zoom] of [9, 10].entries())
        near(heights[at], ridgeHeight(-0.01 + 180 / (256 * 2 ** zoom)), 0.1);
      assert.match(failures.join(), /could not load its TileJSON.*no raster-dem source/);
    }));
}
