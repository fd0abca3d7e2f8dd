// Each capability at a usual size and at ten times that. The largest are the sizes that the limits promise.

import { buffer, Mesh, memoryUsage, offset, stroke, Terrain, triangulate } from 'raystroke';
import { buffer as bufferOnGlobe } from 'raystroke/geo';
import { scatteredRays } from '../../support/dragon.js';
import { flatten, track } from '../../support/lines.js';
import { fractalGrid, gridMesh } from '../../support/terrain.js';
import { medianMilliseconds } from '../timing.js';

const flatTrack = (count) => ({ coords: flatten([track(count)]).coords });
const gridWith = (samples) => fractalGrid(Math.round(Math.sqrt(samples)) + 1);

function queries(ask) {
  return (count) => {
    const { positions, indices, bounds } = gridMesh(gridWith(100_000));
    const mesh = new Mesh(positions, indices);
    const rays = scatteredRays(bounds, count).map((value, at) => (at % 6 < 3 ? value : 2e4 * value));
    return () => ask(mesh, rays);
  };
}

function onTrack(call) {
  return (count) => {
    const line = flatTrack(count);
    return () => call(line);
  };
}

/** The usual size, its unit, and what makes the timed call for a size. */
const jobs = {
  stroke: [1e6, 'points', onTrack((line) => stroke(line, { width: 12 }))],
  buffer: [5e4, 'points', onTrack((line) => buffer(line, 6))],
  offset: [5e4, 'points', onTrack((line) => offset(line, 6))],
  triangulate: [
    5e4,
    'track points',
    (count) => {
      const polygons = buffer(flatTrack(count), 6);
      return () => triangulate(polygons);
    },
  ],
  'globe buffer': [
    1e4,
    'points',
    (count) => {
      const coordinates = track(count).map(([x, y]) => [x / 1e5, 45 + y / 1e5]);
      return () => bufferOnGlobe({ type: 'LineString', coordinates }, 6, { units: 'meters' });
    },
  ],
  'mesh build': [
    1e6,
    'triangles',
    (count) => {
      const { positions, indices } = gridMesh(gridWith(count / 2));
      return () => new Mesh(positions, indices).dispose();
    },
  ],
  rays: [1e5, 'rays', queries((mesh, rays) => mesh.raycastMany(rays))],
  sweeps: [1e4, 'sweeps', queries((mesh, moves) => mesh.sweepMany({ center: [0, 0, 0], radius: 20 }, moves))],
  'terrain and viewshed': [
    1e6,
    'samples',
    (count) => {
      const grid = gridWith(count);
      const middle = (grid.columns * grid.spacing) / 2;
      return () => {
        const terrain = new Terrain(grid);
        terrain.viewshed([middle, middle, terrain.heightAt(middle, middle) + 30]);
        terrain.dispose();
      };
    },
  ],
};

export default Object.entries(jobs).map(([name, [size, unit, prepare]]) => ({
  name: `growth-${name.replaceAll(' ', '-')}`,
  title: `Time for 10 times the work: ${name}, from ${size.toLocaleString('en')} ${unit}`,
  atMost: 15,
  unit: 'times',
  observe() {
    const [small, large] = [size, 10 * size].map((count) => ({
      milliseconds: medianMilliseconds(prepare(count), count === size ? 7 : 3),
      megabytes: memoryUsage().heapBytes / 1e6,
    }));
    const both = (key) => `${Math.round(small[key])} to ${Math.round(large[key])}`;
    return {
      value: large.milliseconds / small.milliseconds,
      note: `${both('milliseconds')} ms; heap ${both('megabytes')} MB`,
    };
  },
}));
