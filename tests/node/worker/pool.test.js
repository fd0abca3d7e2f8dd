import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { BoxSet, buffer, Mesh, offset, stroke, Terrain, triangulate } from 'raystroke';
import { Elevation, buffer as geoBuffer } from 'raystroke/geo';
import { createPool } from 'raystroke/worker';
import { runExample } from '../../support/examples.js';
import { flatten, track } from '../../support/lines.js';
import { seeded } from '../../support/random.js';

const pool = await createPool({ size: 2 });
after(() => pool.dispose());

const random = seeded(5);
const numbers = (count) => Float64Array.from({ length: count }, () => random(-10, 10));
const lines = Array.from({ length: 300 }, (_, seed) => track(8, seed));
const slowStroke = (on, control) =>
  on.stroke(track(200_000), { width: 40, overlap: 'once', join: 'round' }, control);
const failure = (code, message) => ({ name: 'RaystrokeError', code, message });

test('strokes and buffers are the same as direct ones', async () => {
  const style = { width: 3, overlap: 'once-per-line' };
  assert.deepEqual(await pool.stroke(lines, style), stroke(lines, style));
  for (const input of [lines, flatten(lines)]) {
    for (const dissolve of [true, false])
      assert.deepEqual(await pool.buffer(input, 2, { dissolve }), buffer(input, 2, { dissolve }));
  }
  const features = lines.map((coordinates, id) => ({
    type: 'Feature',
    properties: { id },
    geometry: { type: 'Point', coordinates: coordinates[7] },
  }));
  const places = { type: 'FeatureCollection', features };
  assert.deepEqual(await pool.geoBuffer(places, 5), geoBuffer(places, 5));
  assert.deepEqual(await pool.geoBuffer(JSON.stringify(places), 5), geoBuffer(places, 5));
  await assert.rejects(pool.geoArea('{"type":'), failure('invalid-input', /^area: the text .* is not JSON/));
});

test('offsets, triangles and single queries are the same as direct ones, and take a control last', async () => {
  assert.deepEqual(await pool.offset(lines, 2), offset(lines, 2));
  assert.deepEqual(await pool.triangulate(buffer(lines, 2)), triangulate(buffer(lines, 2)));

  const positions = numbers(9 * 200);
  const ray = { origin: [-20, 0, 0], direction: [1, 0.1, 0] };
  const move = [{ center: [-20, 0, 0], radius: 1 }, [40, 1, 0], {}];
  const grid = { heights: numbers(64), columns: 8, rows: 8, origin: [7, 46], spacing: 0.01 };
  const ends = [
    [7.01, 46.01, 30],
    [7.06, 46.05, 2],
  ];
  const meshQueries = {
    raycast: [ray, { side: 'back' }],
    raycastAll: [ray, {}],
    closestPoint: [[1, 2, 30]],
    contains: [[1, 2, 3]],
    sweep: move,
    slide: move,
  };
  const elevationQueries = {
    heightAt: [[7.02, 46.02]],
    profile: [ends],
    lineOfSight: [...ends, { refraction: 0.25 }],
    link: [...ends, { frequency: 2.4e9 }],
    clearance: [ends, { radius: 100 }],
    viewshed: [ends[0], { radius: 3000 }],
  };
  for (const [pooled, direct, queries] of [
    [await pool.mesh(positions), new Mesh(positions), meshQueries],
    [await pool.elevation(grid), Elevation.fromGrid(grid), elevationQueries],
  ]) {
    for (const [name, given] of Object.entries(queries)) {
      await assert.rejects(pooled[name](...given, { signal: AbortSignal.abort() }), { name: 'AbortError' });
      assert.notEqual(direct[name](...given), null);
      assert.deepEqual(await pooled[name](...given), direct[name](...given), name);
    }
    const [[name, given]] = Object.entries(queries);
    await assert.rejects(pooled[name]('here'), { code: 'invalid-input' });
    for (const world of [pooled, direct]) world.dispose();
    await assert.rejects(pooled[name](...given), { code: 'disposed' });
  }
});

test('batches on every kind of world are the same as direct ones, with rising progress', async () => {
  const positions = numbers(9 * 20);
  const grid = { heights: numbers(64), columns: 8, rows: 8 };
  const squares = [
    { min: [0, 0], max: [1, 1] },
    { min: [3, -4], max: [5, 2] },
  ];
  const pairs = [
    [await pool.mesh(positions), new Mesh(positions)],
    [await pool.terrain(grid), new Terrain(grid)],
    [await pool.boxSet(squares), new BoxSet(squares)],
  ];
  for (const [pooled, direct] of pairs) {
    const batch = numbers(2 * direct.dimensions * 9000);
    const ball = { center: Array(direct.dimensions).fill(0), radius: 0.5 };
    const progress = [];
    const onProgress = (done, total) => progress.push(done / total);
    assert.deepEqual(
      await pooled.raycastMany(batch, { far: 2 }, { onProgress }),
      direct.raycastMany(batch, { far: 2 }),
    );
    assert.deepEqual(await pooled.occludedMany(batch), direct.occludedMany(batch));
    assert.deepEqual(await pooled.sweepMany(ball, batch), direct.sweepMany(ball, batch));
    assert.deepEqual([progress.length, progress[0], progress.at(-1)], [4, 0, 1]);
    assert.deepEqual(progress, progress.toSorted());
    pooled.dispose();
    await assert.rejects(pooled.raycastMany(batch), failure('disposed', /disposed/));
  }
});

test('input is emptied only when asked to transfer', async () => {
  const input = flatten(lines);
  const copied = await pool.stroke(input, { width: 1 });
  assert.equal(input.coords.length, 4800);
  assert.deepEqual(await pool.stroke(input, { width: 1 }, { transfer: true }), copied);
  assert.equal(input.coords.length, 0);
});

test('a call on an array that was already transferred rejects, and the pool goes on', async () => {
  const single = await createPool({ size: 1 });
  const line = () => ({ coords: Float64Array.of(0, 0, 10, 0) });
  const style = { width: 1 };
  for (const control of [{ transfer: true }, {}]) {
    const input = line();
    const first = single.stroke(input, style, { transfer: true });
    const refused = failure('invalid-input', /transferred|detached/);
    await assert.rejects(single.stroke(input, style, control), refused);
    assert.deepEqual(await first, stroke(line(), style));
    // A worker whose very first request is refused must still get the wasm.
    const fresh = await createPool({ size: 1 });
    await assert.rejects(fresh.stroke(input, style, control), refused);
    assert.deepEqual(await fresh.stroke(line(), style), await first);
    fresh.dispose();
  }
  assert.deepEqual(await single.stroke(line(), style), stroke(line(), style));
  single.dispose();
});

test("an error names the index in the caller's input, not in a part of it", async () => {
  const faulty = lines.with(250, [
    [0, 0],
    [NaN, 1],
  ]);
  await assert.rejects(
    pool.buffer(faulty, 1, { dissolve: false }),
    failure('invalid-input', /\[250\]\[1\] is NaN/),
  );
  await assert.rejects(pool.mesh([0, 0, 0], [0, 1, 2]), failure('invalid-input', /indices\[1\]/));
  await assert.rejects(pool.stroke(lines, { width: () => 1 }), failure('invalid-input', /worker/));
  await assert.rejects(createPool({ size: 0 }), failure('invalid-input', /size is 0/));
});

test('an abort rejects waiting and running calls, and the pool goes on', async () => {
  const controller = new AbortController();
  const calls = [1, 2, 3].map(() => slowStroke(pool, { signal: controller.signal }));
  controller.abort();
  await Promise.all(
    [...calls, slowStroke(pool, { signal: controller.signal })].map((call) =>
      assert.rejects(call, { name: 'AbortError' }),
    ),
  );
  assert.deepEqual(await pool.buffer(lines[0], 1), buffer(lines[0], 1));
});

test('a worker that dies rejects its call and is replaced, worlds and all', async () => {
  const single = await createPool({ size: 1 });
  const started = new Promise((resolve) => process.once('worker', resolve));
  const mesh = await single.mesh([-1, -1, 0, 1, -1, 0, 0, 1, 0]);
  const worker = await started;
  const doomed = slowStroke(single);
  const queued = mesh.raycastMany([0, 0, 5, 0, 0, -1]);
  worker.terminate();
  await assert.rejects(doomed, failure('disposed', /stroke: its worker died/));
  assert.deepEqual([...(await queued).t], [5]);

  const unfinished = slowStroke(single);
  single.dispose();
  await assert.rejects(unfinished, failure('disposed', /pool was disposed/));
  await assert.rejects(single.buffer(lines, 1), failure('disposed', /pool was disposed/));
});

test('an idle pool lets the process end', { timeout: 60_000 }, () =>
  runExample(`
    import { createPool } from 'raystroke/worker';
    const pool = await createPool();
    console.log((await pool.stroke([[0, 0], [1, 0]], { width: 1 })).indices.length); // 6
  `),
);
