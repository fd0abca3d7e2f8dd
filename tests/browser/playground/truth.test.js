// What the figures print is true, at every step of every hard case and after rough use.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { checkArithmetic } from '../../support/arithmetic.js';
import { seeded } from '../../support/random.js';
import { expected } from './expected.js';
import { maul, readSteps } from './in-page.js';
import { FigureDriver, openSite, skipFrames } from './site.js';

const site = await openSite();
after(() => site.close());

const lit = ({ code }) => code.filter(({ ran }) => ran).map(({ ran }) => ran);

/** A line that jumps out was not passed on the way to a later one, and a comment does not run. */
function checkCode(step) {
  const lines = lit(step);
  assert.equal(step.codeTitle === 'The C++ that ran', lines.length > 0, `${step.codeTitle}: ${lines}`);
  for (const line of lines) assert.doesNotMatch(line, /\/\/|OBSERVE|^\}$/);
  for (const line of lines.slice(0, -1)) assert.doesNotMatch(line, /\b(return|continue|break)\b[^{]*;$/);
}

for (const name of Object.keys(expected)) {
  test(`the arithmetic and the lit C++ of ${name}`, async (t) => {
    const page = await site.visit(t, name, { prepare: skipFrames });
    const untrue = new Set();
    const tally = { steps: 0, checked: 0 };
    for (const [seed, figure] of (await FigureDriver.all(page)).entries()) {
      const check = async (label) => {
        for (const step of await figure.element.evaluate(readSteps)) {
          for (const lines of step.math) {
            const found = checkArithmetic(lines);
            for (const text of found.untrue) untrue.add(`${figure.id}, ${label}: ${text}`);
            tally.checked += found.checked;
          }
          if (step.code.length > 0) checkCode(step);
          tally.steps++;
        }
      };
      await figure.settle();
      await check('as it opens');
      for (const hardCase of await figure.find('.cases .chip').allTextContents()) {
        await figure.press(hardCase);
        await check(hardCase);
      }
      const random = seeded(100 + seed);
      for (let round = 0; round < 3; round++) {
        const rolls = Array.from({ length: 3 }, () => Array.from({ length: 5 }, () => random()));
        await figure.element.evaluate(maul, rolls);
        await check(await figure.link());
      }
    }
    t.diagnostic(`${tally.checked} equations and comparisons in ${tally.steps} steps`);
    assert.deepEqual([...untrue], []);
    assert.ok(tally.checked > 0);
  });
}

async function stepsOf(t, name, id, hardCase) {
  const figure = new FigureDriver(await site.visit(t, name, { prepare: skipFrames }), id);
  await figure.settle();
  if (hardCase) await figure.press(hardCase);
  return figure.element.evaluate(readSteps);
}

test('the slab test lights the branches that it takes, and no others', async (t) => {
  // From (-1, -0.3) along (1.8, 0.4): the x slab is -0.556 to 2.22, and the y slab -1.75 to 4.5, which narrows nothing.
  const [x, y] = (await stepsOf(t, 'ray-box', 'inside')).map(lit);
  const tests = ['if (direction == 0) {', 'if (from > enter) {', 'if (to < exit) {'];
  const updates = ['enter = from;', 'enterAxis = axis;', 'exit = to;', 'exitAxis = axis;'];
  assert.deepEqual(
    y.filter((line) => !line.startsWith('const double')),
    tests,
  );
  assert.deepEqual(
    x.filter((line) => !y.includes(line)),
    updates,
  );
});

test('the recipe lights its swap only for a ray that runs backward, and never its dead return', async (t) => {
  const figure = new FigureDriver(await site.visit(t, 'ray-box', { prepare: skipFrames }), 'taught');
  await figure.open({ inputs: { origin: [6, -3], aim: [4, -2] } });
  const steps = await figure.element.evaluate(readSteps);
  assert.deepEqual(
    steps.map((step) => lit(step).includes('std::swap(near, far);')),
    [true, false, false, false],
  );
  assert.ok(lit(steps[1]).includes('if (near < 0 && far < 0)'));
});

/** Words of a caption, what the formulas must show beside it, what they must not, and a line that must be lit. */
const agreements = [
  ['ray-triangle', 'taught', /Take the two edges/, /det = e_\{1\} ⋅ p = \?/, /= −/, /e1 = b - a/],
  ['terrain', 'viewshed', /Raise the horizon/, /horizon/, /\?/, /^addStrip/],
  ['ray-triangle', 'shipped', /The division can wait/, /U = s ⋅ p = /, /\//, /scaled\.u = dot\(s, p\)/],
  ['ray-triangle', 'shipped', /Divide at last/, /t = .* \/ det = 2/, /\?/, /scaled\.t \/ determinant/],
  ['strokes', 'miter', /^Push the point 1\.5 each way/, /= 1\.5$/, /1\.82/, /miterLength = halfWidth/],
  ['strokes', 'miter', /The strip is done.*1\.82 each way/, /= 1\.82$/, /\?/, /miterLength = halfWidth/],
  ['terrain', 'walk', /the hit at .* stands/, /t_\{"hit"\} = 0\.\d/, /∞/, /^return best;/],
  ['terrain', 'walk', /Test the 16 parts/, /parts met/, /g \(/, /^meets\[line\] = /],
  ['terrain', 'sight', /at one edge of this triangle/, /"enter".*"leave"/, /samples/, /before = gap\.at/],
  ['terrain', 'sight', /No triangle is left/, /"edges"\} g = −/, /enter/, /^return blocked;/],
];

test('caption, formula and code speak of the same thing', async (t) => {
  const read = new Map();
  for (const [name, id, caption, shown, absent, code] of agreements) {
    if (!read.has(id)) read.set(id, await stepsOf(t, name, id));
    const steps = read.get(id).filter((step) => caption.test(step.caption));
    assert.ok(steps.length > 0, `no step says ${caption}`);
    for (const step of steps) {
      const formulas = step.math[0].join('; ').replace(/\s+/g, ' ').trim();
      assert.match(formulas, shown);
      assert.doesNotMatch(formulas, absent);
      assert.ok(
        lit(step).some((line) => code.test(line)),
        `${code} is not lit in ${lit(step)}`,
      );
    }
  }
});
