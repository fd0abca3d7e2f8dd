// The calls of fingerprint.cpp, through the wasm. It runs in Node and in browsers.

import { buffer as bufferOnGlobe } from '../../../dist/geo.js';
import { buffer, init, Mesh, offset, stroke, sweep, Terrain, triangulate } from '../../../dist/index.js';

export async function fingerprint() {
  await init();
  let state = 1;
  const numbers = (count, reach) =>
    Float64Array.from({ length: count }, () => {
      state = (state * 48271) % 2147483647;
      return (state / 2 ** 30 - 1) * reach;
    });
  let text = '';
  const print = (name, items) => {
    const bytes = new Uint8Array(items.buffer, items.byteOffset, items.byteLength);
    const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261);
    text += `${name} ${items.length} ${hash >>> 0}\n`;
  };
  const printQueries = (world) => {
    const rays = numbers(1200, 60);
    const { t, index } = world.raycastMany(rays);
    print('rays', t);
    print('triangles', index);
    for (const shape of [
      { center: [0, 0, 0], radius: 0.5 },
      { center: [0, 0, 0], halfExtents: [0.5, 0.2, 0.1], rotation: [1, 2, 3, 4] },
      { start: [0, 0, 0], end: [1, 0, 0], radius: 0.25 },
    ]) {
      print('sweeps', world.sweepMany(shape, rays).t);
    }
  };

  const line = { coords: numbers(400, 50) };
  for (const overlap of ['allow', 'once']) {
    const { positions, indices } = stroke(line, { width: 3, join: 'round', overlap });
    print('stroke', positions);
    print('indices', indices);
  }
  const polygons = buffer(line, 0.5);
  print('buffer', polygons.coords);
  print('triangulate', triangulate(polygons).indices);
  print('offset', offset(line, 0.5).coords);
  const coordinates = Array.from({ length: 10 }, (_, at) => [...line.coords.subarray(2 * at, 2 * at + 2)]);
  const { geometry } = bufferOnGlobe({ type: 'LineString', coordinates }, 50);
  print('globe', new Float64Array(geometry.coordinates.flat(3)));

  printQueries(new Mesh(numbers(270, 50)));
  const terrain = new Terrain({
    heights: numbers(1600, 4),
    columns: 40,
    rows: 40,
    origin: [-60, -60],
    spacing: 3.1,
  });
  printQueries(terrain);
  print('drape', terrain.drape({ coords: numbers(20, 50) }).coords);
  print('viewshed', terrain.viewshed([1, 2, 15]));

  const bar = { start: [-2, 0, 0], end: [2, 0, 0], radius: 0.1 };
  const hit = sweep(bar, { translation: [9, 0.1, 0], spin: [1, 2, 7] }, { min: [5, -3, -3], max: [6, 3, 3] });
  print('turning', Float64Array.of(hit.time, ...hit.point));
  return text;
}
