// RAYSTROKE_LONG=1 runs these at full length: a million shots, and 100,000 steps.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Mesh } from 'raystroke';
import { seeded } from '../../support/random.js';
import { encloses, sanFrancisco } from './city.js';
import { cave, dot, moved, plus, randomVector, shapesOf } from './scenes.js';

await init();

const [shots, steps] = process.env.RAYSTROKE_LONG ? [1_000_000, 100_000] : [20_000, 3000];

test(`none of ${shots} shapes fired inside a closed mesh gets out`, () => {
  const scenes = 20;
  for (let seed = 0; seed < scenes; seed++) {
    const random = seeded(seed);
    const size = [1, 1e-6, 1e6, 1][seed % 4];
    const center = seed % 4 === 3 ? [2e7, -1e7, 0] : [0, 0, 0];
    const { positions, indices } = cave(random, 12 * size, center);
    const mesh = new Mesh(seed % 8 === 0 ? new Float32Array(positions) : positions, indices);
    const vertex = (index) => positions.slice(3 * index, 3 * index + 3);
    const thin = [
      { center: [0, 0, 0], radius: 0 },
      { start: [-size, 0, 0], end: [size, 0, 0], radius: 0 },
      {
        vertices: [
          [-size, -size, 0],
          [size, 0, 0],
          [0, size, 0],
        ],
      },
    ];
    for (const model of [...shapesOf(random, size), ...thin]) {
      // Each shot starts where the last one stopped, against the wall.
      let place = center;
      for (let shot = 0; shot < shots / scenes / 8; shot++) {
        const corner = 3 * Math.floor(random(0, indices.length / 3));
        const [from, to] = [vertex(indices[corner]), vertex(indices[corner + 1])];
        const onEdge = plus(from, plus(to, from, -1), shot % 3 === 0 ? 0 : random());
        const aim = shot % 3 === 2 ? randomVector(random, 1) : plus(onEdge, place, -1);
        const move = plus([0, 0, 0], aim, (size * 10 ** random(1.5, 6)) / Math.hypot(...aim));
        const hit = mesh.sweep(moved(model, place), move);
        const label = `seed ${seed}, shot ${shot} of ${JSON.stringify(model)}`;
        assert.equal(hit?.status, 'hit', label);
        place = plus(place, move, hit.time);
        assert.ok(mesh.contains(place), label);
      }
    }
    mesh.dispose();
  }
});

/** The distance, or minus the depth, between a side and a convex outline: the best of every likely axis. */
function clearance(outline, side) {
  const square = ([a, b]) => [a[1] - b[1], b[0] - a[0]];
  const edges = outline.map((point, at) => [point, outline.at(at - 1)]);
  const axes = [...[side, ...edges].map(square), ...side.map((end) => plus(outline[0], end, -1))];
  const gaps = axes.map((axis) => {
    const [ours, theirs] = [outline, side].map((points) => points.map((point) => dot(point, axis)));
    return (
      Math.max(Math.min(...ours) - Math.max(...theirs), Math.min(...theirs) - Math.max(...ours)) /
      Math.hypot(...axis)
    );
  });
  return Math.max(...gaps.filter(Number.isFinite));
}

test(`in ${steps} slide steps through San Francisco, the mover is never inside a building`, async () => {
  const { buildings, mesh } = await sanFrancisco();
  const random = seeded(5);
  const rectangle = (angle) =>
    [
      [-0.4, -0.3],
      [0.4, -0.3],
      [0.4, 0.3],
      [-0.4, 0.3],
    ].map(([x, y]) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)]);
  const wedge = [
    [-0.4, -0.3],
    [0.5, 0],
    [-0.2, 0.4],
  ];
  // Each stands on the origin, and casts its outline on the ground.
  const walkers = [
    [{ center: [0, 0, 0.4], radius: 0.4 }, [[0, 0]]],
    [{ start: [0, 0, 0.3], end: [0, 0, 1.5], radius: 0.3 }, [[0, 0]]],
    [{ min: [-0.4, -0.3, 0], max: [0.4, 0.3, 2] }, rectangle(0)],
    [
      { center: [0, 0, 1], halfExtents: [0.4, 0.3, 1], rotation: [0, 0, Math.sin(0.3), Math.cos(0.3)] },
      rectangle(0.6),
    ],
    [
      {
        vertices: wedge.flatMap((point) => [
          [...point, 0],
          [...point, 2],
        ]),
      },
      wedge,
    ],
  ];

  let [taken, blocked] = [0, 0];
  while (taken < steps) {
    const [model, outline] = walkers[(taken / 100) % walkers.length];
    let place = [
      ...plus(buildings[Math.floor(random(0, buildings.length))].sides[0][0], randomVector(random, 5, 2)),
      0,
    ];
    const within =
      (reach) =>
      ({ sides }) =>
        sides.some(
          ([a, b]) =>
            Math.abs(a[0] - place[0]) + Math.abs(a[1] - place[1]) <
            reach + Math.hypot(a[0] - b[0], a[1] - b[1]) * 1.5,
        );
    const nearby = buildings.filter(within(500));
    const isClear = () =>
      nearby.filter(within(60)).every(
        (building) =>
          !encloses(building, place) &&
          building.sides
            .filter((side) => within(2)({ sides: [side] }))
            .every(
              (side) =>
                clearance(
                  outline.map((point) => plus(point, place)),
                  side,
                ) >=
                (model.radius ?? 0) - 1e-7,
            ),
      );
    if (nearby.some((building) => encloses(building, place)) || !isClear()) continue;

    const home = place;
    for (let step = 0; step < 100; step++, taken++) {
      const wander = plus(randomVector(random, 10 ** random(-1, 1.7), 2), plus(home, place, -1), 0.1);
      const { displacement, hits } = mesh.slide(moved(model, place), [...wander, -random(0, 1)]);
      place = plus(place, displacement);
      assert.ok(
        hits.every(({ status }) => status === 'hit'),
        `step ${taken} overlapped`,
      );
      assert.ok(Math.abs(place[2]) < 1e-6 && isClear(), `step ${taken} ended at ${place}`);
      if (hits.some(({ normal }) => normal[2] < 0.5)) blocked++;
    }
  }
  assert.ok(blocked > steps / 5, `only ${blocked} steps met a wall`);
});

test('a point that is fired from crease to crease keeps clear of the walls', () => {
  const random = seeded(102);
  const { positions, indices } = cave(random, 12, [0, 0, 0]);
  const mesh = new Mesh(positions, indices);
  let place = [0, 0, 0];
  for (let shot = 0; shot < 10_000; shot++) {
    const target = 3 * indices[Math.floor(random(0, indices.length))];
    const aim = plus(positions.slice(target, target + 3), place, -1);
    const move = plus([0, 0, 0], aim, 100 / Math.hypot(...aim));
    place = plus(place, move, mesh.sweep({ center: place, radius: 0 }, move).time);
    assert.ok(mesh.contains(place) && mesh.closestPoint(place).distance > 1e-11, `shot ${shot}`);
  }
  mesh.dispose();
});
