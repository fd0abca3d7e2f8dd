import { memoryUsage, Terrain } from 'raystroke';
import { readAsset } from '../../support/assets.js';
import { scatteredRays } from '../../support/dragon.js';
import { seeded } from '../../support/random.js';
import { fractalGrid, gridMesh, gridOf } from '../../support/terrain.js';
import { medianMilliseconds } from '../timing.js';

async function volcano() {
  const bytes = await readAsset('node_modules/vega-datasets/data/volcano.json');
  const { width, height, values } = JSON.parse(new TextDecoder().decode(bytes));
  return { heights: Float32Array.from(values), columns: width, rows: height, spacing: 10 };
}

function expectSame(ours, theirs, tolerance) {
  const index = ours.findIndex(
    (value, at) => value !== theirs[at] && !(Math.abs(value - theirs[at]) <= tolerance),
  );
  if (index >= 0) throw new Error(`answer ${index} is ${ours[index]}; the peer has ${theirs[index]}`);
}

async function prepareRays(grid) {
  const { buildPeerTree, peerRaycastMany } = await import('../../peers/three-mesh-bvh.js');
  const { positions, indices, bounds } = gridMesh(grid);
  const count = 20_000;
  const rays = scatteredRays(bounds, count);
  const terrain = new Terrain(grid);
  const tree = buildPeerTree(positions, indices);
  const distances = new Float64Array(count);
  const out = { t: new Float64Array(count), index: new Int32Array(count) };
  return {
    ours: () => terrain.raycastMany(rays, { out }).t,
    peers: { 'three-mesh-bvh': () => peerRaycastMany(tree, rays, distances) },
    agree: (ours, theirs) => expectSame(ours, theirs, 1e-4),
    items: count,
    unit: 'rays',
    dispose: () => terrain.dispose(),
  };
}

/** What a careful user would write instead: the same two triangles a cell, with a bounds check. */
function lookUp({ heights, columns, rows, spacing }, points, out) {
  const scale = 1 / spacing;
  for (let index = 0; index < out.length; index++) {
    const x = points[2 * index] * scale;
    const y = points[2 * index + 1] * scale;
    if (!(x >= 0 && y >= 0 && x <= columns - 1 && y <= rows - 1)) {
      out[index] = NaN;
      continue;
    }
    const column = Math.min(x | 0, columns - 2);
    const row = Math.min(y | 0, rows - 2);
    const u = x - column;
    const v = y - row;
    const at = row * columns + column;
    const first = heights[at];
    const last = heights[at + columns + 1];
    out[index] =
      u >= v
        ? first + u * (heights[at + 1] - first) + v * (last - heights[at + 1])
        : first + v * (heights[at + columns] - first) + u * (last - heights[at + columns]);
  }
  return out;
}

function prepareHeights(grid) {
  const random = seeded(2);
  const count = 500_000;
  const extent = [grid.columns - 1, grid.rows - 1];
  const points = new Float64Array(2 * count).map((_, at) => random(0, extent[at % 2] * grid.spacing));
  const terrain = new Terrain(grid);
  const [out, peerOut] = [new Float64Array(count), new Float64Array(count)];
  return {
    ours: () => terrain.heightsAt(points, { out }),
    peers: { 'plain JavaScript': () => lookUp(grid, points, peerOut) },
    agree: (ours, theirs) => expectSame(ours, theirs, 1e-6),
    items: count,
    unit: 'heights',
    dispose: () => terrain.dispose(),
  };
}

function timeViewshed(grid) {
  const terrain = new Terrain(grid);
  const middle = 600.3 * grid.spacing;
  const eye = [middle, middle, terrain.heightAt(middle, middle) + 30];
  const milliseconds = medianMilliseconds(() => terrain.viewshed(eye));
  terrain.dispose();
  return milliseconds;
}

export default [
  {
    name: 'terrain-rays-513',
    title: 'Terrain rays, fractal 513²',
    target: 10,
    prepare: () => prepareRays(fractalGrid(513)),
  },
  {
    name: 'terrain-rays-1025',
    title: 'Terrain rays, fractal 1025²',
    target: 10,
    prepare: () => prepareRays(fractalGrid(1025)),
  },
  {
    name: 'terrain-rays-volcano',
    title: 'Terrain rays, Maunga Whau',
    target: 10,
    secondary: true,
    prepare: async () => prepareRays(await volcano()),
  },
  {
    name: 'terrain-heights',
    title: 'Terrain heights with out, fractal 1025²',
    target: 1,
    prepare: () => prepareHeights(fractalGrid(1025)),
  },
  {
    name: 'terrain-heights-volcano',
    title: 'Terrain heights with out, Maunga Whau',
    target: 1,
    secondary: true,
    prepare: async () => prepareHeights(await volcano()),
  },
  {
    name: 'terrain-memory',
    title: 'Terrain memory, 1025²',
    atMost: 8,
    unit: 'bytes a sample',
    observe() {
      const before = memoryUsage().liveBytes;
      const terrain = new Terrain(fractalGrid(1025));
      const bytes = memoryUsage().liveBytes - before;
      terrain.dispose();
      return bytes / 1025 ** 2;
    },
  },
  {
    name: 'terrain-load',
    title: 'Loading a 3601² grid of int16',
    atMost: 1000,
    unit: 'ms',
    observe() {
      const grid = fractalGrid(3601);
      grid.heights = new Int16Array(grid.heights);
      return medianMilliseconds(() => new Terrain(grid).dispose());
    },
  },
  {
    name: 'terrain-viewshed',
    title: 'Viewshed, fractal 1201²',
    atMost: 2000,
    unit: 'ms',
    observe: () => timeViewshed(fractalGrid(1201)),
  },
  {
    name: 'terrain-viewshed-bowl',
    title: 'Viewshed, a 1201² bowl that is all in sight',
    atMost: 2000,
    unit: 'ms',
    secondary: true,
    observe: () =>
      timeViewshed(gridOf(1201, 1201, (c, r) => ((c - 500) ** 2 + (r - 650) ** 2) / 400, { spacing: 30 })),
  },
];
