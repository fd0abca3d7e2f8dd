import assert from 'node:assert/strict';
import { buffer, Mesh } from 'raystroke';
import { createPool } from 'raystroke/worker';
import { loadDragon, scatteredRays } from '../../support/dragon.js';
import { borders, flatten } from '../../support/lines.js';
import { medianMilliseconds, summarise } from '../timing.js';

/** `prepare(pool)` gives the direct call and the pooled one. */
function speedUp(name, title, prepare) {
  const observe = async () => {
    const pool = await createPool({ size: 2 });
    const [direct, pooled] = await prepare(pool);
    assert.deepEqual(await pooled(), direct());
    const ratios = [];
    for (let round = 0; round < 7; round++) {
      const alone = medianMilliseconds(direct, 1);
      const start = performance.now();
      await pooled();
      ratios.push(alone / (performance.now() - start));
    }
    pool.dispose();
    return summarise(ratios);
  };
  return { name, title: `Speed-up of two workers: ${title}`, unit: 'x', observe };
}

export default [
  speedUp('workers-rays', 'a million scattered rays', async (pool) => {
    const { positions, indices, bounds } = await loadDragon();
    const rays = scatteredRays(bounds, 1e6);
    const meshes = [new Mesh(positions, indices), await pool.mesh(positions, indices)];
    return meshes.map((mesh) => () => mesh.raycastMany(rays));
  }),
  speedUp('workers-buffer', 'buffering each of the dense borders', async (pool) => {
    const lines = flatten(await borders('10m'));
    return [buffer, pool.buffer].map((call) => () => call(lines, 2, { tolerance: 0.1, dissolve: false }));
  }),
];
