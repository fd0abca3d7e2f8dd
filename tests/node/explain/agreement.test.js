// The recording module is compiled separately, with other optimisations, and must give the same bytes.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as raystroke from 'raystroke';
import { init, record } from 'raystroke/explain';
import { seeded } from '../../support/random.js';

await Promise.all([raystroke.init(), init()]);

const list = (count, make) => Array.from({ length: count }, make);

function makers(seed) {
  const random = seeded(seed);
  // Whole numbers now and then, so that the exact paths run too.
  const vector = (size = 3, reach = 4) =>
    list(size, () => (seed % 2 ? random(-reach, reach) : Math.round(random(-reach, reach))));
  const box = (size = 3) => {
    const min = vector(size);
    return { min, max: min.map((low) => low + random(0.5, 3)) };
  };
  const ray = () => {
    const origin = [...vector(2), 9];
    return { origin, direction: vector(3, 2).map((to, axis) => to - origin[axis]) };
  };
  const shape = () =>
    [
      box(),
      { center: vector(), radius: 1 },
      { start: vector(), end: vector(), radius: 0.5 },
      { center: vector(), halfExtents: [1, 2, 0.5], rotation: [0.6, 0, 0, 0.8] },
      { vertices: list(7, () => vector()) },
    ][Math.floor(random(0, 5))];
  return { vector, box, ray, shape, line: () => list(9, () => vector(2, 9)) };
}

function queryWorld(world, { ray, vector }, more) {
  const rays = list(9, ray).flatMap(({ origin, direction }) => [...origin, ...direction]);
  const ball = { center: [...vector(2), 9], radius: 0.5 };
  const fall = [...vector(2), -15];
  const answers = [
    world.raycast(ray()),
    world.raycastMany(rays),
    world.occludedMany(rays),
    world.sweep(ball, fall),
    world.sweepMany(ball, rays),
    world.slide(ball, fall),
    more(world),
  ];
  world.dispose();
  return answers;
}

/** For each kernel: a step that it must report, and some work. */
const kernels = {
  stroke: [
    'stroke.corner',
    ({ line }) =>
      ['miter', 'round', 'bevel'].flatMap((join) => [
        raystroke.stroke(line(), { width: 2, join }),
        raystroke.stroke(line(), { width: 2, join, cap: 'round', dash: [9, 1], attributes: ['distances'] }),
      ]),
  ],
  'covered-once stroke, offset, buffer and triangulate': [
    'planar.swap',
    ({ line }) => [
      raystroke.stroke(line(), { width: 2, overlap: 'once' }),
      raystroke.offset(line(), 1),
      raystroke.triangulate(raystroke.buffer(line(), 1)),
    ],
  ],
  intersectTriangle: [
    'triangle.t',
    ({ ray, vector }) => list(9, () => raystroke.intersectTriangle(ray(), vector(), vector(), vector())),
  ],
  intersectBox: ['box.verdict', ({ ray, box }) => list(9, () => raystroke.intersectBox(ray(), box()))],
  Mesh: [
    'bvh.hit',
    (make) =>
      queryWorld(new raystroke.Mesh(make.vector(9 * 40)), make, (mesh) => [
        mesh.raycastAll(make.ray()),
        mesh.closestPoint(make.vector()),
        mesh.overlapping(make.shape()),
      ]),
  ],
  BoxSet: [
    'slide.leg',
    (make) =>
      queryWorld(new raystroke.BoxSet(list(30, () => make.box())), make, (set) =>
        set.overlapping(make.shape()),
      ),
  ],
  Terrain: [
    'terrain.drape',
    (make) =>
      queryWorld(
        new raystroke.Terrain({ heights: make.vector(121), columns: 11, rows: 11, origin: [-5, -5] }),
        make,
        (terrain) => [
          terrain.heightAt(...make.vector(2)),
          terrain.drape(make.line()),
          terrain.viewshed([0, 0, 6]),
          terrain.lineOfSight(make.vector(), make.vector()),
        ],
      ),
  ],
  sweep: [
    'sweep.advance',
    ({ shape, vector }) => [
      raystroke.sweep(shape(), vector(), shape(), vector()),
      raystroke.sweep(shape(), { translation: vector(), spin: vector() }, shape()),
    ],
  ],
  penetration: [
    'penetration.axis',
    ({ shape, box }) => [raystroke.penetration(shape(), shape()), raystroke.penetration(box(2), box(2))],
  ],
};

for (const [kernel, [expected, work]] of Object.entries(kernels)) {
  test(`${kernel}: traced and untraced calls agree`, () => {
    const places = new Map();
    for (let seed = 0; seed < 40; seed++) {
      const { result, steps } = record(() => work(makers(seed)));
      assert.deepEqual(result, work(makers(seed)), `seed ${seed}`);
      for (const step of steps) places.set(step.name, step);
    }
    assert.ok(places.has(expected), `only ${[...places.keys()]} were reported`);
    for (const { name, file, line } of places.values()) {
      const source = readFileSync(new URL(`../../../${file}`, import.meta.url), 'utf8').split('\n');
      assert.match(
        source.slice(Math.max(0, line - 5), line + 1).join(''),
        new RegExp(`OBSERVE\\(.*"${name}"`),
      );
    }
  });
}

test('a mesh made outside a recording answers inside one, and reports no steps', () => {
  const mesh = new raystroke.Mesh([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const { result, steps } = record(() => mesh.heightAt(0.2, 0.2));
  assert.deepEqual([result, steps], [0, []]);
  mesh.dispose();
});
