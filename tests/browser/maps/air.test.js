import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineMap } from './engine-support.js';
import { addRidge, near, withMap } from './support.js';

const map = engineMap();

test('lanes in the air keep their offset on the screen, at any pitch, heading and climb, and are picked there', async () => {
  const rows = await map.run(async () => {
    const random = (await import('/tests/support/random.js')).seeded(3);
    const rows = [];
    for (const [type, pitch, widthUnits] of [
      ['mercator', 0, 'pixels'],
      ['mercator', 60, 'pixels'],
      ['mercator', 80, 'pixels'],
      ['mercator', 70, 'meters'],
      ['globe', 60, 'pixels'],
    ]) {
      map.setProjection({ type });
      const unit = widthUnits === 'meters' ? 54.0 : 1;
      for (let round = 0; round < 3; round++) {
        const bearing = round && random(0, 360);
        jump([10, 45], 10, { pitch, bearing });
        // It passes through the middle of the view. The last is long enough to end behind the eye.
        const [reach, rise] = [
          [0.1, 0],
          [0.1, 2000],
          [type === 'globe' ? 0.1 : 2, 0],
        ][round];
        const track = [
          [10 - reach, 45, -rise],
          [10 + reach, 45, rise],
        ];
        const style = { altitude: 'absolute', widthUnits, width: 4 * unit };
        const plain = await draw(feature(track), style);
        const lanes = all(feature(track, { lane: -1 }), feature(track, { lane: 1 }));
        const picture = await draw(lanes, {
          ...style,
          offset: ({ properties }) => 12 * unit * properties.lane,
        });
        // The plain line's own ink gives its direction on the screen.
        const [centre, lane] = [plain, picture].map(({ ink }) => inkNear(ink, [200, 150], 30));
        const sum = (pixels, term) => pixels.reduce((total, [x, y, ink]) => total + ink * term(x, y), 0);
        const angle =
          Math.atan2(
            sum(centre, (x, y) => 2 * x * y),
            sum(centre, (x, y) => x * x - y * y),
          ) / 2;
        const [nx, ny] = [-Math.sin(angle), Math.cos(angle)];
        const offset = sum(lane, (x, y) => Math.abs(x * nx + y * ny)) / sum(lane, () => 1);
        const picks = [-12, 0, 12].map(
          (off) => layer.pick({ x: 200 + off * nx, y: 150 + off * ny })?.featureIndex ?? '-',
        );
        rows.push({ what: [type, pitch, widthUnits, round].join(), offset, picks: picks.join('') });
      }
    }
    return rows;
  });
  for (const { what, offset, picks } of rows) {
    near(offset, 12, 0.3, what);
    assert.match(picks, /0-1|1-0/, what);
  }
  assert.equal(rows[3].picks, '0-1');
});

test("under pitch, a lane in the air is the stroke of the kernel's offset of the line on the screen", async () => {
  const faults = await map.run(async () => {
    const { init, offset, stroke } = await import('raystroke');
    await init();
    jump([10, 45], 10, { pitch: 60, bearing: 20 });
    const corners = pairs(20, 250, 120, 250, 140, 170, 60, 110, 200, 60, 260, 130);
    const bend = Array.from({ length: 40 }, (_, step) => [280 + 2.5 * step, 150 + 30 * Math.sin(step / 14)]);
    const points = [...corners, ...bend];
    const results = [];
    for (const distance of [12, -12]) {
      const style = { altitude: 'absolute', width: 7, offset: distance, opacity: 0.5 };
      const picture = await draw(onScreen(points), style);
      const triangles = (width) => stroke(offset(points, distance), { width, join: 'round', cap: 'round' });
      results.push(disagreements(picture, triangles(8), triangles(5)));
    }
    return results;
  });
  await map.look('air-lane');
  for (const { inside, ...rest } of faults) {
    assert.ok(inside > 500);
    assert.deepEqual(rest, { extra: [], missing: [], seams: [] });
  }
});

function withRidge(name, work) {
  return withMap(name, {}, async (map) => {
    await addRidge(map, [[0.04, -0.01], 11, { pitch: 60 }]);
    await map.run(async () => void Object.assign(window, await import('/tests/browser/maps/engine.js')));
    await work(map);
  });
}

for (const name of ['maplibre5', 'maplibre6']) {
  test(`${name} picks a line that sinks into a hill only as far as it shows`, () =>
    withRidge(name, async (map) => {
      const rows = await map.run(async () => {
        const rows = [];
        const sinking = feature([
          [0.01, -0.01, 150],
          [0.07, -0.01, -450],
        ]);
        for (const style of [{ width: 3 }, { width: 100, widthUnits: 'meters' }, { width: 3, offset: 6 }]) {
          const { ink } = await draw(sinking, { ...style, altitude: 'relative' });
          const columns = Array.from({ length: 50 }, (_, step) => 8 * step + 0.5);
          const ys = Array.from({ length: 50 }, (_, step) => 135.5 + step);
          const last = (holds) => columns.findLast((x) => ys.some((y) => holds(x, y)));
          rows.push([last((x, y) => ink(x, y) > 0.1), last((x, y) => layer.pick({ x, y }))]);
        }
        return rows;
      });
      await map.look('sinking');
      for (const [shown, picked] of rows) {
        assert.ok(shown > 80 && shown < 280, `it shows up to ${shown}`);
        // A column is 15 m of depth, or less than half a pixel.
        near(picked, shown, 8, 'the last column that is picked');
      }
    }));
}

test('lanes on terrain that is not draped keep their offset', () =>
  withRidge('maplibre5', async (map) => {
    const gap = await map.run(async () => {
      const contour = feature(pairs(0.01, -0.01, 0.07, -0.01));
      const middleAt = async (offset) => (await draw(contour, { width: 4, offset })).middle(200);
      return (await middleAt(8)) - (await middleAt(-8));
    });
    near(gap, 16, 0.2, 'the gap');
  }));

test('without terrain, a line below the sea shows and is picked', async () => {
  const [ink, picked] = await map.run(async () => {
    jump([10, 45], 10, { pitch: 50 });
    const picture = await draw(
      feature([
        [9, 45, -3000],
        [11, 45, -3000],
      ]),
      { width: 4, altitude: 'absolute' },
    );
    return [picture.total(200), layer.pick({ x: 200, y: picture.middle(200) })?.featureIndex];
  });
  near(ink, 4, 0.1);
  assert.equal(picked, 0);
});
