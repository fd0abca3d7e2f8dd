// How far the wasm is from the same source, built by the system's compiler with CMake's Release flags.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Mesh, stroke } from 'raystroke';
import { root } from '../../support/browser.js';
import { cameraRays, loadDragon, scatteredRays } from '../../support/dragon.js';
import { borders, flatten } from '../../support/lines.js';
import { medianMilliseconds, summarise } from '../timing.js';

const folder = join(root, 'build/native-bench');

function buildProgram() {
  const cmake = (...parameters) => execFileSync(process.env.CMAKE ?? 'cmake', parameters);
  cmake('-S', join(root, 'tests/bench/native'), '-B', folder, '-DCMAKE_BUILD_TYPE=Release');
  cmake('--build', folder, '--parallel', '2');
  return join(folder, 'time_job');
}

async function strokes(options) {
  const lines = flatten(await borders('50m'));
  let out;
  const work = () => {
    out = stroke(lines, { width: 4, tolerance: 0.1, out, ...options });
    return out.indices.length;
  };
  return { arrays: [lines.coords, lines.offsets], work };
}

async function queries(makeRays, ask = (mesh, rays) => mesh.raycastMany(rays)) {
  const { positions, indices, bounds } = await loadDragon();
  const [mesh, rays] = [new Mesh(positions, indices), makeRays(bounds)];
  const work = () => {
    let hits = 0;
    const { index } = ask(mesh, rays);
    for (let at = 0; at < index.length; at++) hits += index[at] >= 0;
    return hits;
  };
  return { arrays: [positions, indices, rays], work };
}

const jobs = {
  miter: ['miter strokes', () => strokes({})],
  once: ['covered once', () => strokes({ join: 'round', cap: 'round', overlap: 'once-per-line' })],
  camera: ['camera rays', () => queries(cameraRays)],
  scattered: ['scattered rays', () => queries((bounds) => scatteredRays(bounds, 100_000))],
  sweeps: [
    'sphere sweeps',
    () =>
      queries(
        (bounds) => scatteredRays(bounds, 2000).map((value, at) => (at % 6 < 3 ? value : 400 * value)),
        (mesh, moves) => mesh.sweepMany({ center: [0, 0, 0], radius: 2 }, moves),
      ),
  ],
};

export default Object.entries(jobs).map(([job, [title, prepare]]) => ({
  name: `native-${job}`,
  title: `Time in wasm over native time: ${title}`,
  unit: 'x',
  async observe() {
    const program = buildProgram();
    const { arrays, work } = await prepare();
    const files = arrays.map((_, index) => join(folder, `array-${index}`));
    for (const [index, file] of files.entries()) writeFileSync(file, arrays[index]);
    const ratios = Array.from({ length: 5 }, () => {
      const [milliseconds, count] = JSON.parse(execFileSync(program, [job, ...files]));
      assert.equal(work(), count);
      return medianMilliseconds(work, 15) / milliseconds;
    });
    return summarise(ratios);
  },
}));
