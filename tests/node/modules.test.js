// Which module serves is a matter for the whole process, so each case has a process of its own.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { root } from '../support/browser.js';

const prelude = `
  import assert from 'node:assert/strict';
  import { readFileSync } from 'node:fs';
  import * as full from 'raystroke';
  import * as geo from 'raystroke/geo';
  import * as lines from 'raystroke/lines';
  import * as space from 'raystroke/space';

  let instances = 0;
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (...given) => (instances++, instantiate(...given));
  const compiled = (name) => new WebAssembly.Module(readFileSync('dist/' + name + '.wasm'));

  const checkLines = () => {
    assert.equal(lines.stroke([[0, 0], [9, 0]], { width: 2 }).indices.length, 6);
    assert.deepEqual([...lines.offset([[0, 0], [9, 0]], 1).coords], [0, 1, 9, 1]);
    assert.equal(lines.triangulate(lines.buffer([[0, 0], [9, 0]], 1, { cap: 'butt' })).indices.length, 6);
  };
  const newGround = () => new space.Terrain({ heights: [1, 1, 1, 1], columns: 2, rows: 2 });
  const checkSpace = (ground = newGround()) => {
    assert.equal(ground.raycast({ origin: [0.5, 0.2, 5], direction: [0, 0, -1] }).t, 4);
    assert.ok(Math.abs(ground.sweep({ center: [0.5, 0.5, 4], radius: 1 }, [0, 0, -4]).time - 0.5) < 1e-9);
    assert.deepEqual([...ground.drape([[0, 0], [1, 0]]).coords], [0, 0, 1, 1, 0, 1]);
  };
  const checkGeo = () => assert.equal(geo.buffer({ type: 'Point', coordinates: [0, 0] }, 1).geometry.type, 'Polygon');
  const unserved = (check) => assert.throws(check, { code: 'not-initialized', message: /slim entry/ });
`;

const cases = {
  'raystroke/lines works alone': `
    await lines.init();
    checkLines();
    unserved(checkSpace);
    unserved(checkGeo);`,
  'raystroke/space works alone': `
    await space.init();
    checkSpace();
    unserved(checkLines);`,
  'the two work together, and memoryUsage gives their sum': `
    await lines.init();
    const alone = lines.memoryUsage().heapBytes;
    await Promise.all([space.init(), space.init(), lines.init()]);
    checkLines();
    checkSpace();
    assert.equal(instances, 2);
    assert.ok(space.memoryUsage().heapBytes > alone);`,
  'once the full module is asked for, it serves every entry and nothing else is loaded': `
    const asked = full.init();
    await Promise.all([lines.init(), space.init()]);
    checkLines();
    checkSpace();
    checkGeo();
    await asked;
    assert.equal(instances, 1);`,
  'objects of a slim module outlive the arrival of the full one': `
    await space.init();
    const ground = newGround();
    await full.init();
    checkSpace(ground);
    checkLines();
    checkGeo();
    assert.ok(ground instanceof full.Terrain);`,
  'a slim module loads where the full one failed': `
    const failed = assert.rejects(full.init({ wasm: 'no-such.wasm' }), { code: 'invalid-input' });
    await lines.init();
    await failed;
    checkLines();`,
  'raystroke/geo compiles nothing beyond a precompiled module': `
    await full.init({ wasm: compiled('raystroke') });
    WebAssembly.Module = WebAssembly.compile = WebAssembly.Instance = undefined;
    checkGeo();`,
  "another entry's wasm is refused, and the right one then works": `
    const entries = { 'raystroke-lines': lines, 'raystroke-space': space, raystroke: full };
    for (const [own, entry] of Object.entries(entries)) {
      for (const other of [...Object.keys(entries), 'raystroke-explain'].filter((name) => name !== own)) {
        await assert.rejects(entry.init({ wasm: compiled(other) }), { code: 'invalid-input', message: RegExp(own + '.wasm') });
      }
      await entry.init({ wasm: compiled(own) });
    }
    checkLines();
    checkSpace();
    checkGeo();`,
  'every entry throws the same RaystrokeError': `
    assert.ok(lines.RaystrokeError === full.RaystrokeError && space.RaystrokeError === full.RaystrokeError);
    await lines.init();
    assert.throws(() => lines.stroke([[0, 0]], { width: -1 }), full.RaystrokeError);`,
};

for (const [name, source] of Object.entries(cases)) {
  test(name, async () => {
    const program = `${prelude}${source}\nconsole.log('passed');`;
    const options = { cwd: root, env: { PATH: process.env.PATH } };
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--input-type=module', '--eval', program],
      options,
    );
    assert.equal(stdout, 'passed\n');
  });
}
