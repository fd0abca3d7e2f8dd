// The checker behind "Write it yourself": right functions pass, and each wrong one is caught on a simple case.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'raystroke';
import { seeds } from '../../support/random.js';
import { importPlayground } from './modules.js';

await init();
const { check, seededCases, seededCount } = await importPlayground('exercise/check');
const { pointsOf, tryCase } = await importPlayground('exercise/task');
const { isInRange, simplerCases } = await importPlayground('exercise/shrink');
const { miterTask } = await importPlayground('exercise/tasks/miter');
const { rayTriangleTask } = await importPlayground('exercise/tasks/ray-triangle');
const { rayBoxTask } = await importPlayground('exercise/tasks/ray-box');
const { movingBoxesTask } = await importPlayground('exercise/tasks/moving-boxes');
const explain = await import('raystroke/explain');
await explain.init();

const compile = (task, code) => new Function(`${code}; return ${task.name};`)();
const caller = (written) => async (parameters) => ({
  logs: [],
  value: written(...structuredClone(parameters)),
});
const checkCode = (task, code) => check(task, caller(compile(task, code)));
const failed = ({ hard }) => hard.flatMap(({ name, passed }) => (passed ? [] : name));

/** For each task: the hard cases that the textbook fails, and slips in the worked answer with the fault of each. */
const tasks = [
  [
    miterTask,
    ['A sharp corner', 'Doubling back', 'A repeated point', 'A short arm', 'Standing still'],
    [
      ['limit = 4', 'limit = 5', 'spill'],
      ['limit = 4', 'limit = 3.9', 'gap'],
      ['? -r : r', '? -r : -r', 'gap'],
      ['triangles.push([p, from, to]);', '', 'gap'],
      ['p[0] === q[0] && p[1] === q[1]', 'false', 'NaN'],
      ['p[0] === q[0] && p[1] === q[1]', 'p[0] === q[0]', 'gap'],
      ['width / 2', '0.5', 'spill'],
    ],
  ],
  [
    rayTriangleTask,
    ['Wound the other way', 'Very small', 'Just outside'],
    [
      ['det === 0', 'Math.abs(det) < 1e-30', 'false miss'],
      ['u < 0 ||', 'u <= 0 ||', 'false miss'],
      ['v < 0 ||', 'v < -1e-9 * Math.abs(det) ||', 'false hit'],
      ['t >= 0', 't > 0', 'false miss'],
      ['t >= 0', 't >= 0 && t <= 1', 'false miss'],
      ['t >= 0', 'true', 'false hit'],
    ],
  ],
  [
    rayBoxTask,
    ['The box behind', 'Along a face'],
    [
      ['low > 0', 'low >= 0', 'false miss'],
      ['enter <= exit', 'enter < exit', 'false miss'],
      ['let enter = 0', 'let enter = -Infinity', 'false hit'],
      ['? enter :', '? exit :', 'wrong time'],
      ['direction[axis] === 0', 'false', 'false miss'],
    ],
  ],
  [
    movingBoxesTask,
    ['Fast', 'Across a corner', 'Touching, and pressing', 'Overlapping already'],
    [
      ['low >= 0', 'low > 0', 'false hit'],
      ['exit <= 0', 'exit < 0', 'false hit'],
      [' || enter > 1', '', 'false hit'],
      ['Math.max(enter, 0)', 'enter', 'wrong time'],
    ],
  ],
];

for (const [task, textbookFaults, slips] of tasks) {
  test(`${task.name}: the worked answer passes, on other seeds too`, async () => {
    const report = await checkCode(task, task.worked);
    assert.deepEqual([report.failure, failed(report), report.seeded], [undefined, [], seededCount]);
    const call = caller(compile(task, task.worked));
    for (const seed of seeds(2)) {
      for (const state of seededCases(task, 500, 1 + seed))
        assert.equal((await tryCase(task, state, call)).fault, undefined, JSON.stringify(state));
    }
  });

  test(`${task.name}: the textbook's fault is found first, on a case that cannot be made simpler`, async () => {
    const report = await checkCode(task, task.starter);
    assert.deepEqual(failed(report), textbookFaults);
    const { name, trial } = report.failure;
    assert.equal(name, textbookFaults[0]);
    assert.ok(isInRange(task.inputs, trial.state));
    for (const value of pointsOf(task.inputs, trial.state).flat()) assert.ok(Number.isInteger(value));
    const call = caller(compile(task, task.starter));
    const traits = task.traits(trial.state);
    for (const other of simplerCases(task.inputs, trial.state)) {
      const again = await tryCase(task, other, call).catch(() => undefined);
      if (again?.fault?.kind !== trial.fault.kind) continue;
      assert.ok(
        task.traits(other).some((trait) => !traits.includes(trait)),
        JSON.stringify(other),
      );
    }
  });

  test(`${task.name}: each slip in the worked answer is caught`, async () => {
    for (const [right, wrong, kind] of slips) {
      assert.ok(task.worked.includes(right), right);
      const { failure } = await checkCode(task, task.worked.replace(right, wrong));
      assert.equal(failure?.trial.fault.kind, kind, `${right} as ${wrong}`);
    }
  });

  test(`${task.name}: an answer of another form is named, not judged`, async () => {
    for (const value of [
      undefined,
      Number.NaN,
      true,
      '1',
      {},
      [[1, 2]],
      [
        [
          [0, 0],
          [1, 0],
        ],
      ],
      Array(3),
    ]) {
      const { failure } = await check(
        task,
        caller(() => value),
      );
      assert.match(
        failure.trial.fault.says,
        /^returns (nothing|NaN|the wrong kind of value)\. It should return a/,
      );
    }
  });
}

test('the starting points answer as the recipes in C++ do', () => {
  const recipes = [
    [
      rayTriangleTask,
      (origin, direction, ...corners) => explain.mollerTrumbore({ origin, direction }, ...corners),
    ],
    [rayBoxTask, (origin, direction, min, max) => explain.clampedSlabs({ origin, direction }, { min, max })],
    [movingBoxesTask, explain.overlapAtEnd],
  ];
  for (const [task, recipe] of recipes) {
    const starter = compile(task, task.starter);
    for (const state of seededCases(task)) {
      const parameters = task.argumentsOf(state);
      assert.equal(
        starter(...parameters) !== null,
        Boolean(recipe(...parameters)),
        JSON.stringify(parameters),
      );
    }
  }
  const line = [
    [-5, -1],
    [-2, 1],
    [2, -1],
    [-4, -2],
  ];
  const { positions, origin = [0, 0] } = explain.miterStrip(line, { width: 1 });
  const corners = compile(miterTask, miterTask.starter)(line, 1).flat();
  for (let at = 0; at < positions.length; at += 2) {
    const [x, y] = [origin[0] + positions[at], origin[1] + positions[at + 1]];
    assert.ok(corners.some((corner) => Math.hypot(corner[0] - x, corner[1] - y) < 1e-5));
  }
});

test('a right function by another method passes too', async () => {
  const minus = (p, q) => p.map((value, axis) => value - q[axis]);
  const volume = (p, q, r) =>
    p[0] * (q[1] * r[2] - q[2] * r[1]) -
    p[1] * (q[0] * r[2] - q[2] * r[0]) +
    p[2] * (q[0] * r[1] - q[1] * r[0]);
  const byEdgeSigns = (origin, direction, ...corners) => {
    const [a, b, c] = corners.map((corner) => minus(corner, origin));
    const sides = [volume(direction, a, b), volume(direction, b, c), volume(direction, c, a)];
    const sum = sides[0] + sides[1] + sides[2];
    if (sum === 0 || sides.some((side) => side * Math.sign(sum) < 0)) return null;
    return volume(a, b, c) / sum >= 0 ? volume(a, b, c) / sum : null;
  };
  assert.equal((await check(rayTriangleTask, caller(byEdgeSigns))).failure, undefined);

  const thicken = compile(miterTask, miterTask.worked);
  const backward = (points, width) =>
    thicken(points.toReversed(), width).map((corners) => corners.toReversed());
  assert.equal((await check(miterTask, caller(backward))).failure, undefined);
});

test('a fault that only seeded cases show is shrunk to its cause', async () => {
  const hitBox = compile(rayBoxTask, rayBoxTask.worked);
  const downwardBlind = (origin, direction, ...box) =>
    direction[0] < 0 && direction[1] < -2 ? null : hitBox(origin, direction, ...box);
  const { hard, seeded, failure } = await check(rayBoxTask, caller(downwardBlind));
  assert.ok(hard.every(({ passed }) => passed) && seeded < seededCount && failure.shrinks > 0);
  assert.deepEqual(rayBoxTask.argumentsOf(failure.trial.state)[1], [-1, -3]);
});

test('an endless loop ends the check at once', async () => {
  let calls = 0;
  const { failure } = await check(rayBoxTask, async () => ({ logs: [], timedOut: Boolean(++calls) }));
  assert.deepEqual([calls, failure.trial.fault.kind], [1, 'endless']);
});
