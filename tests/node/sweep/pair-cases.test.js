import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, penetration, sweep } from 'raystroke';
import { assertClose } from '../../support/assertions.js';

await init();

const cube = (x = 0, y = 0, z = 0) => ({
  min: [x - 0.5, y - 0.5, z - 0.5],
  max: [x + 0.5, y + 0.5, z + 0.5],
});
const square = { min: [0, 0], max: [1, 1] };
const floor = { min: [-100, -1], max: [100, 0] };
const rounded = (points) => points.map((point) => point.map((value) => +value.toFixed(9) + 0)).sort();

test('a vertex reaches a wall at the time that half steps only approach', () => {
  for (const face of [0, 5]) {
    const wall = { min: [face - 1, -9, -9], max: [face, 9, 9] };
    const start = [face + 7.3, 0, 0];
    for (const vertex of [{ min: start, max: start }, { center: start, radius: 0 }, { vertices: [start] }]) {
      const hit = sweep(vertex, [-10, 0, 0], wall);
      assertClose([hit.time, hit.normal, hit.contacts], [0.73, [1, 0, 0], [[face, 0, 0]]], 1e-12);
    }
  }
});

test('a fast box does not tunnel through a thin wall', () => {
  const { contacts, ...hit } = sweep(cube(), [1000, 0, 0], { min: [500, -50, -50], max: [500.01, 50, 50] });
  assert.deepEqual(hit, { status: 'hit', time: 0.4995, normal: [-1, 0, 0], point: [500, 0, 0], depth: 0 });
  assert.deepEqual(contacts, [
    [500, -0.5, -0.5],
    [500, -0.5, 0.5],
    [500, 0.5, 0.5],
    [500, 0.5, -0.5],
  ]);
});

test('a post that passes between the corners is hit', () => {
  const hit = sweep(cube(), [1000, 0, 0], { min: [500, -0.1, -0.1], max: [500.01, 0.1, 0.1] });
  assert.equal(hit.time, 0.4995);
  assert.deepEqual(rounded(hit.contacts), [
    [500, -0.1, -0.1],
    [500, -0.1, 0.1],
    [500, 0.1, -0.1],
    [500, 0.1, 0.1],
  ]);
});

test('both boxes move', () => {
  const hit = sweep(cube(-10), [100, 0, 0], cube(10), [-100, 0, 0]);
  assertClose([hit.time, hit.normal, hit.point], [0.095, [-1, 0, 0], [0, 0, 0]], 1e-14);
});

test('a resting shape of any kind is free to glide or leave, and blocked at once going in', () => {
  const shapes = [
    square,
    { center: [0, 1], radius: 1 },
    { start: [0, 0.5], end: [2, 0.5], radius: 0.5 },
    { center: [0, Math.SQRT2], halfExtents: [1, 1], rotation: Math.PI / 4 },
    {
      vertices: [
        [0, 0],
        [1, 0],
        [0, 1],
      ],
    },
    { center: [0, 0], radius: 0 },
  ];
  for (const shape of shapes) {
    for (const move of [
      [5, 0],
      [0, 1],
      [0, 0],
    ])
      assert.equal(sweep(shape, move, floor), null);
    const hit = sweep(shape, [5, -1], floor);
    assert.deepEqual([hit.status, hit.time], ['hit', 0]);
    assertClose(hit.normal, [0, 1], 1e-12);
    assert.equal(penetration(shape, floor), null);
  }
});

test('a box dropped at any slant and moved to the reported time glides freely', () => {
  const ground = { min: [-1e3, -1], max: [1e3, 0.1] };
  for (let slant = -40; slant <= 40; slant++) {
    const drop = [slant * 0.731, -3.3 - slant * 0.017];
    const { time } = sweep({ min: [0, 2.7], max: [1, 3.7] }, drop, ground);
    const [x, y] = drop.map((part) => part * time);
    assert.equal(sweep({ min: [x, 2.7 + y], max: [1 + x, 3.7 + y] }, [7, 0], ground), null);
  }
});

test('a start in overlap gives the minimum translation vector', () => {
  const wall = { min: [0.75, -5], max: [5, 5] };
  const { status, time, depth, normal } = sweep(square, [1, 0], wall);
  assert.deepEqual([status, time, depth, normal], ['overlap', 0, 0.25, [-1, 0]]);
  assert.deepEqual(penetration(square, wall), { normal: [-1, 0], depth: 0.25, point: [1, 0.5] });
});

test('a turning bar hits a post though both of its end poses are clear', () => {
  const touch = Math.acos(0.11 / 4);
  for (const spin of [Math.PI, 9 * Math.PI, 2000 * Math.PI]) {
    const flat = sweep(
      { center: [0, 0], halfExtents: [5, 0.01] },
      { translation: [0, 0], spin },
      { center: [0, 4], radius: 0.1 },
    );
    const solid = sweep(
      { center: [0, 0, 0], halfExtents: [5, 0.01, 0.01] },
      { translation: [0, 0, 0], spin: [0, 0, spin] },
      { start: [0, 4, -3], end: [0, 4, 3], radius: 0.1 },
    );
    for (const { time } of [flat, solid]) {
      assertClose(time * spin, touch, 1e-12);
      assert.ok(time * spin <= touch + 1e-15);
    }
    assert.equal(solid.contacts.length, 2);
  }
});

test('a box spins freely on a floor, and cannot tip into it', () => {
  const ground = { min: [-9, -9, -2], max: [9, 9, -0.5] };
  assert.equal(sweep(cube(), { translation: [3, 1, 0], spin: [0, 0, 500] }, ground), null);
  assert.equal(sweep(cube(), { translation: [0, 0, 0], spin: [1, 0, 0] }, ground).time, 0);
});

test('a motion that ends in a touch is a hit at time 1, and a graze is none', () => {
  assert.equal(sweep(cube(), [2, 0, 0], cube(3)).time, 1);
  assert.equal(sweep(cube(), [1.9999, 0, 0], cube(3)), null);
  assert.equal(sweep(cube(), [9, 0, 0], cube(3, 1)), null);
  assert.equal(sweep({ center: [0, 0], radius: 1 }, [9, 0], { center: [4, 2], radius: 1 }), null);
});

test('the patch is a vertex, an edge or the clipped face', () => {
  const about = (axis, angle) => [...axis.map((part) => part * Math.sin(angle / 2)), Math.cos(angle / 2)];
  const drop = (rotation) =>
    sweep({ center: [0, 0, 5], halfExtents: [0.5, 0.5, 0.5], rotation }, [0, 0, -9], cube());
  assert.equal(drop([0.3, 0.2, 0.1, 1]).contacts.length, 1);
  assert.deepEqual(rounded(drop(about([1, 0, 0], Math.PI / 4)).contacts), [
    [-0.5, 0, 0.5],
    [0.5, 0, 0.5],
  ]);

  const octagon = drop(about([0, 0, 1], Math.PI / 4));
  assert.equal(octagon.contacts.length, 8);
  for (const [x, y, z] of octagon.contacts)
    assertClose([Math.hypot(x, y), z], [0.5 / Math.cos(Math.PI / 8), 0.5]);
  assertClose(octagon.point, [0, 0, 0.5]);

  const rod = { start: [-3, 0, 5], end: [3, 0, 5], radius: 0.5 };
  assert.deepEqual(rounded(sweep(rod, [0, 0, -9], cube()).contacts), [
    [-0.5, 0, 0.5],
    [0.5, 0, 0.5],
  ]);
  const across = { start: [1, -3, 0], end: [1, 3, 0], radius: 1 };
  assert.deepEqual(rounded(sweep(rod, [0, 0, -9], across).contacts), [[1, 0, 1]]);
});

test('a patch of hundreds of corners comes back whole', () => {
  const rim = Array.from({ length: 300 }, (_, index) => [
    Math.cos((index * Math.PI) / 150),
    Math.sin((index * Math.PI) / 150),
    1,
  ]);
  const hit = sweep({ vertices: [...rim, [0, 0, 4]] }, [0, 0, -2], { min: [-5, -5, -1], max: [5, 5, 0] });
  assertClose([hit.time, hit.point], [0.5, [0, 0, 0]]);
  assert.equal(hit.contacts.length, 300);
});

test('shapes with no thickness do not pass through each other', () => {
  const sheet = {
    vertices: [
      [2, -1, -1],
      [2, 1, -1],
      [2, 0, 1],
    ],
  };
  assertClose(sweep({ center: [0, 0, 0], radius: 0 }, [4, 0, 0], sheet).time, 0.5);
  assertClose(sweep({ min: [0, 0], max: [0, 1] }, [4, 0], { min: [1, 0], max: [1, 1] }).time, 0.25);
  const wire = (start, end) => ({ start, end, radius: 0 });
  assertClose(sweep(wire([0, -1, 0], [0, 1, 0]), [4, 0, 0], wire([3, 0, -1], [3, 0, 1])).time, 0.75);
});

test('a vast aligned floor costs no precision', () => {
  const hit = sweep({ min: [0, 1.1], max: [1, 2] }, [0, -4], { min: [-1e30, -1e30], max: [1e30, 0.1] });
  assertClose(
    [hit.time, hit.contacts],
    [
      0.25,
      [
        [0, 0.1],
        [1, 0.1],
      ],
    ],
    1e-15,
  );
});

test('concentric and crossing cores have a depth and a unit normal', () => {
  const ball = { center: [1, 2, 3], radius: 2 };
  const rod = (start, end) => ({ start, end, radius: 0.5 });
  for (const [a, b, depth] of [
    [ball, ball, 4],
    [rod([-1, 0, 0], [1, 0, 0]), rod([0, -1, 0], [0, 1, 0]), 1],
    [ball, cube(1, 2, 3), 2.5],
  ]) {
    const found = penetration(a, b);
    assertClose([found.depth, Math.hypot(...found.normal)], [depth, 1]);
  }
});
