import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxSet, init, Mesh, Scene } from 'raystroke';
import { Matrix4 } from 'three';
import { assertClose, assertFails } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';
import { encloses, sanFrancisco } from '../sweep/city.js';
import { moved, plus, randomVector, sheet } from '../sweep/scenes.js';

await init();

const options = { stepHeight: 0.3, snap: 0.3 };
/** Each stands on the origin. */
const walkers = {
  capsule: { start: [0, 0, 0.3], end: [0, 0, 1.5], radius: 0.3 },
  box: { min: [-0.3, -0.3, 0], max: [0.3, 0.3, 1.8] },
  'capsule in 2D': { start: [0, 0.3], end: [0, 1.5], radius: 0.3 },
  'box in 2D': { min: [-0.3, 0], max: [0.3, 1.8] },
};

function walkFor(count, world, model, start, step) {
  let place = start;
  return Array.from({ length: count }, () => {
    const walk = world.walk(moved(model, place), step, options);
    place = plus(place, walk.displacement);
    return { ...walk, place };
  });
}

function slope(angle) {
  const { positions, indices } = sheet(4, 1, (x, y) => [
    20 * x - 40,
    20 * y - 10,
    Math.max(0, 20 * x - 40) * Math.tan(angle),
  ]);
  return new Mesh(positions, indices);
}

for (const [name, model] of Object.entries(walkers)) {
  const flat = name.endsWith('2D');
  const vector = (along, up, across = 0) => (flat ? [along, up] : [along, across, up]);
  const block = (from, to, top) => ({ min: vector(from, -1, -5), max: vector(to, top, 5) });
  const stairs = () =>
    new BoxSet([
      block(-9, 1, 0),
      ...Array.from({ length: 10 }, (_, at) => block(1 + 0.35 * at, 30, 0.18 * (at + 1))),
    ]);

  for (const speed of [0.02, 0.1, 0.3]) {
    test(`a ${name} takes stairs at ${speed} a step, at full speed and on the ground`, () => {
      const count = Math.round(6 / speed);
      const up = walkFor(count, stairs(), model, vector(0, 0), vector(speed, -0.01));
      assertClose(up.at(-1).place, vector(6, 1.8), 1e-5);
      const down = walkFor(count, stairs(), model, vector(6, 1.8), vector(-speed, -0.01));
      assertClose(down.at(-1).place, vector(0, 0), 1e-5);
      assert.ok([...up, ...down].every(({ ground }) => ground));
    });
  }

  test(`a ${name} stops at a high ledge, and leaves the ground in a jump`, () => {
    const world = new BoxSet([block(-9, 9, 0), block(2, 9, 0.35)]);
    const steps = walkFor(60, world, model, vector(0, 0), vector(0.1, -0.01));
    assertClose(steps.at(-1).place, vector(1.7, 0), 1e-5);
    assert.equal(steps.at(-1).ground.index, 0);
    const jump = world.walk(model, vector(0, 0.1), options);
    assertClose(jump.displacement, vector(0, 0.1));
    assert.equal(jump.ground, null);
  });

  if (flat) continue;
  test(`a ${name} stands on a gentle slope, follows it down, and does not climb a steep one`, () => {
    const gentle = slope(0.6);
    const { place, ground } = walkFor(1, gentle, model, [10, 0, 20], [0, 0, -30])[0];
    assertClose(place.slice(0, 2), [10, 0], 1e-6);
    assertClose(ground.normal, [-Math.sin(0.6), 0, Math.cos(0.6)]);
    assertClose(walkFor(200, gentle, model, place, [0, 0, -0.2]).at(-1).place, place, 1e-6);
    assert.ok(walkFor(100, gentle, model, place, [-0.2, 0, -0.01]).every((step) => step.ground));
    assertClose(walkFor(50, gentle, model, place, [0.1, 0, -0.1]).at(-1).place[0], 15, 1e-5);
    const against = walkFor(200, slope(1), model, [-2, 0, 0], [0.1, 0, -0.01]);
    assert.ok(against.every((step) => step.place[2] < 1e-5));
  });

  test(`a ${name} that is pushed into a sharp corner comes to rest`, () => {
    const wall = (y) => [5, 0, -1, -5, y, -1, 5, 0, 30];
    const corner = new Mesh([...wall(3), ...wall(-3), -50, -50, 0, 50, -50, 0, 0, 50, 0]);
    const steps = walkFor(100, corner, model, [0, 0.2, 0], [0.2, 0.03, -0.05]);
    assert.ok(steps.at(-1).place[0] > 3);
    for (const { displacement } of steps.slice(60)) assertClose(displacement, [0, 0, 0], 1e-7);
  });
}

test('bad options are refused by name', () => {
  for (const bad of [{ up: [0, 0, 0] }, { stepHeight: -1 }, { maxSlope: 45 }, { snap: -1 }]) {
    assertFails(
      () => slope(0).walk(walkers.box, [0, 0, 0], bad),
      'invalid-input',
      new RegExp(Object.keys(bad)[0]),
    );
  }
});

test('in 100,000 steps among buildings, doors and lifts, a walker passes through nothing', async () => {
  const { buildings, mesh } = await sanFrancisco();
  const random = seeded(7);
  const scene = new Scene();
  const city = scene.add(mesh);
  const door = scene.add(new BoxSet([{ min: [0, -0.05, 0], max: [3, 0.05, 9] }]));
  const lift = scene.add(new BoxSet([{ min: [-2, -2, -9], max: [2, 2, 0] }]));
  const counts = { steps: 0, walls: 0, doors: 0, rides: 0 };
  while (counts.steps < 100_000) {
    const model = counts.steps % 1000 ? walkers.box : walkers.capsule;
    const home = [
      ...plus(buildings[Math.floor(random(0, buildings.length))].sides[0][0], randomVector(random, 3, 2)),
      0,
    ];
    const nearby = buildings.filter(({ sides }) => Math.hypot(...plus(sides[0][0], home, -1)) < 300);
    if (nearby.some((building) => encloses(building, home)) || mesh.overlaps(moved(model, home))) continue;
    const middle = (place) => plus(place, [0, 0, 0.9]);
    let place = home;
    for (let step = 0; step < 500; step++, counts.steps++) {
      scene.setMatrix(
        door,
        new Matrix4().makeRotationZ(0.02 * step).setPosition(...plus(home, [1, 1, 0])).elements,
      );
      scene.setMatrix(
        lift,
        new Matrix4().makeTranslation(...plus(home, [-2.5, 0, 0.5 * Math.sin(0.03 * step)])).elements,
      );
      const wander = plus(randomVector(random, 10 ** random(-1.5, 0.7), 2), plus(home, place, -1), 0.1);
      const shape = moved(model, place);
      const { displacement, hits, ground, crushed } = scene.walk(
        shape,
        [...wander, -random(0, 0.5)],
        options,
      );
      const label = `step ${counts.steps}`;
      // A step that met nothing went straight.
      if (hits.length === 0 && Math.hypot(...displacement) > 0) {
        assert.equal(scene.raycast({ origin: middle(place), direction: displacement, far: 1 }), null, label);
      }
      place = plus(place, displacement);
      assert.ok(place[2] > -1e-6, label);
      assert.ok(crushed || !scene.overlaps(moved(model, place)), label);
      if (step % 50 === 49) assert.ok(!nearby.some((building) => encloses(building, place)), label);
      counts.walls += hits.some(({ object, normal }) => object === city && normal[2] < 0.5);
      counts.doors += hits.some(({ object }) => object === door);
      counts.rides += ground?.object === lift;
    }
  }
  assert.ok(Math.min(counts.walls, counts.doors, counts.rides) > 1000, JSON.stringify(counts));
});
