import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'raystroke';
import { Elevation } from 'raystroke/geo';
import { assertClose, assertFails } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';
import { gridOf } from '../../support/terrain.js';

await init();

const radius = 6_371_008.8;
const degree = (radius * Math.PI) / 180;
const groundOf = (height) =>
  Elevation.fromGrid(gridOf(201, 201, height, { origin: [-0.1, -0.1], spacing: 0.001 }));
const hills = (random) =>
  groundOf((column, row) => 40 * Math.sin(column / 17) * Math.cos(row / 11) + random(0, 15));

test('a link over the sea clears the bulge and the Fresnel zone as the textbook has it', () => {
  const length = 0.18 * degree;
  const link = groundOf(() => 0).link([-0.09, 0, 30], [0.09, 0, 30], { refraction: 0.25, frequency: 5.8e9 });
  const least = 30 - (0.75 * length ** 2) / (8 * radius);
  assertClose(link.least, least, 1e-3);
  assertClose(link.distance, length / 2, 50);
  assertClose(link.fresnel, least / Math.sqrt(((299_792_458 / 5.8e9) * length) / 4), 1e-4);
  assert.equal(link.complete, true);
});

test('the Fresnel ratio is found between the edges of triangles too', () => {
  const plain = Elevation.fromGrid(gridOf(2, 2, () => 0, { origin: [0, 0], spacing: 1 }));
  const length = 0.0004 * degree;
  // Over level ground the least ratio is 2 sqrt(h1 h2 / (wavelength * length)).
  const { fresnel } = plain.link([0.5, 0, 1], [0.5004, 0, 4], { refraction: 1, frequency: 299_792_458 });
  assertClose(fresnel, 2 * Math.sqrt(4 / length), 1e-6);
});

test('a link agrees with lineOfSight, and touches once both masts are raised by what it lacks', () => {
  const random = seeded(1);
  const rough = groundOf((column, row) =>
    column > 150 && row > 150 ? Number.NaN : 20 * Math.sin(column / 17) + random(0, 5),
  );
  const counts = { visible: 0, blocked: 0, unknown: 0 };
  for (let round = 0; round < 1000; round++) {
    const [from, to] = [0, 1].map(() => [
      random(-0.1, 0.1),
      random(-0.1, 0.1),
      round % 5 ? random(0, 80) : 0,
    ]);
    const link = rough.link(from, to);
    const { status } = rough.lineOfSight(from, to);
    assert.equal(
      link?.least < 0 ? 'blocked' : link?.complete ? 'visible' : 'unknown',
      status,
      `round ${round}`,
    );
    counts[status]++;
    if (status !== 'blocked') continue;
    assertClose(rough.heightAt(link.at) ?? link.at[2], link.at[2], 1e-6);
    const raised = (by) =>
      rough.lineOfSight(...[from, to].map(([lng, lat, height]) => [lng, lat, height + by])).status;
    assert.equal(raised(-link.least - 0.01), 'blocked');
    assert.notEqual(raised(-link.least + 0.01), 'blocked');
  }
  assert.ok(Math.min(...Object.values(counts)) > 30, JSON.stringify(counts));
});

test("a route's clearance is the least of a dense sampling of its corridor", () => {
  const random = seeded(2);
  const ground = hills(random);
  for (let round = 0; round < 12; round++) {
    const route = [0, 1, 2].map(() => [random(-0.008, 0.008), random(-0.008, 0.008), random(40, 90)]);
    const reach = round % 3 ? random(20, 300) : 0;
    let least = Infinity;
    const look = (lng, lat, height) => {
      least = Math.min(least, height - ground.heightAt([lng, lat]));
    };
    for (const [at, to] of route.slice(1).entries()) {
      const from = route[at];
      const [east, north, up] = to.map((value, axis) => value - from[axis]);
      for (let step = 0; step <= 600; step++) {
        for (let side = -60; side <= 60; side += reach ? 1 : 121) {
          const [share, aside] = [step / 600, ((side / 60) * reach) / degree / Math.hypot(east, north)];
          look(
            from[0] + share * east - aside * north,
            from[1] + share * north + aside * east,
            from[2] + share * up,
          );
        }
      }
    }
    for (let at = 0; at < 40_000; at++) {
      const [turn, out] = [random(0, 7), (reach * Math.min(1, Math.sqrt(random(0, 1.1)))) / degree];
      look(route[1][0] + out * Math.cos(turn), route[1][1] + out * Math.sin(turn), route[1][2]);
    }
    const found = ground.clearance(
      { type: 'LineString', coordinates: route },
      { heights: 'sea', radius: reach },
    );
    assert.ok(found.least <= least + 1e-4 && found.least > least - 0.6, `${found.least} against ${least}`);
    assertClose(ground.heightAt(found.at), found.at[2], 1e-6);
  }
});

test('a mast beside a route counts only within the radius, and heights are above the ground by default', () => {
  const ground = groundOf((column, row) => (column === 100 && row === 103 ? 180 : 100));
  const route = [
    [-0.05, 0, 50],
    [0.05, 0, 50],
  ];
  assertClose(ground.clearance(route, { radius: 200 }).least, 50);
  const { least, at, distance } = ground.clearance(route, { radius: 400 });
  assertClose([least, at, distance], [-30, [0, 0.003, 180], 0.05 * degree], 1e-3);
  assert.equal(
    ground.clearance(
      [
        [0, 0.098, 50],
        [0.05, 0.098, 50],
      ],
      { radius: 400 },
    ).complete,
    false,
  );
  assert.equal(
    ground.clearance(
      [
        [5, 5, 50],
        [6, 5, 50],
      ],
      { heights: 'sea' },
    ),
    null,
  );
  assertFails(
    () =>
      ground.clearance([
        [0, 0, 50],
        [0.05, 0],
      ]),
    'invalid-input',
    /point 1 of the route has no height/,
  );
  assertFails(() => ground.link(...route, { frequency: 5.8 }), 'invalid-input', /hertz/);
});

test('a viewshed says whether it ran off the data or over a void', () => {
  const ground = groundOf((column, row) => (column === 100 && row === 130 ? Number.NaN : 0));
  const complete = (lat, reach) => ground.viewshed([0, lat, 10], { radius: reach }).properties.complete;
  assert.deepEqual(
    [complete(0, 3000), complete(0, 3500), complete(-0.07, 3000), complete(-0.07, 3500)],
    [true, false, true, false],
  );
});

test('SRTM tiles join into one ground, across 180° too', () => {
  const tile = (name, height) => {
    const bytes = new DataView(new ArrayBuffer(2 * 1201 ** 2));
    for (let at = 0; at < 1201 ** 2; at++) bytes.setInt16(2 * at, height(at % 1201, Math.floor(at / 1201)));
    return { bytes: bytes.buffer, name };
  };
  const tiles = [
    tile('S17W180.hgt', (column, row) => (column === 0 ? -32768 : 1200 + column - row)),
    tile('S17E179.hgt', (column, row) => column - row),
    tile('S18E179.hgt', (column, row) => column - row - 1200),
  ];
  const ground = Elevation.fromHgt(tiles);
  for (const [lng, lat] of [
    [179.5, -16.5],
    [179.9999, -16.2],
    [180.0001, -16.2],
    [180.7, -16.9],
    [179.3, -17.0001],
  ]) {
    assertClose(ground.heightAt({ lng, lat }), 1200 * (lng - 179 + lat + 16), 1e-6);
  }
  assert.equal(ground.heightAt([-179.5, -17.5]), null);
  assertFails(
    () => Elevation.fromHgt([tiles[0], { bytes: new Uint8Array(2 * 3601 ** 2), name: 'S18W180' }]),
    'invalid-input',
    /resolution/,
  );
  ground.dispose();
});
