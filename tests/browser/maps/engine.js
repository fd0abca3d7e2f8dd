// Runs in the browser, after page.js. It reads MapLibre's canvas directly, which is far quicker than a screenshot.

import { seeded } from '../../support/random.js';

export const [width, height] = [400, 300];

/** From CSS pixels to longitude and latitude, in the current view. Further numbers are kept. */
export const at = ([x, y, ...rest]) => [...map.unproject([x, y]).toArray(), ...rest];
export const pairs = (...numbers) =>
  numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]]]));
export const feature = (coordinates, properties = {}, id = undefined) => ({
  type: 'Feature',
  id,
  properties,
  geometry: { type: 'LineString', coordinates },
});
export const onScreen = (points, ...rest) => feature(points.map(at), ...rest);
export const all = (...features) => ({ type: 'FeatureCollection', features });

/** The next frame. Ink is the darkness of the green channel, from 0 to 1. */
export async function snapshot() {
  await settle();
  const gl = map.getCanvas().getContext('webgl2');
  const bytes = new Uint8Array(4 * width * height);
  await new Promise((resolve) => {
    map.once('render', () => resolve(gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes)));
    map.triggerRepaint();
  });
  const start = (x, y) => 4 * ((height - 1 - Math.floor(y)) * width + Math.floor(x));
  const ink = (x, y) => 1 - bytes[start(x, y) + 1] / 255;
  const inks = (x) => Array.from({ length: height }, (_, y) => ink(x, y));
  return {
    bytes,
    ink,
    rgb: (x, y) => [...bytes.subarray(start(x, y), start(x, y) + 3)],
    total: (x) => inks(x).reduce((sum, value) => sum + value),
    middle: (x) =>
      inks(x).reduce((sum, value, y) => sum + value * (y + 0.5), 0) / inks(x).reduce((a, b) => a + b),
  };
}

export async function draw(data, style) {
  await show(data, style);
  if (problems.length > 0) throw problems[0].error;
  return snapshot();
}

export const greatestDifference = (a, b) =>
  a.bytes.reduce((most, byte, index) => Math.max(most, Math.abs(byte - b.bytes[index])), 0);

/** Long and tiny steps, right angles, hairpins, repeated points and crossings. */
export function awkwardLine(seed) {
  const random = seeded(seed);
  const points = [[random(100, 300), random(80, 220)]];
  let heading = random(0, 7);
  while (points.length < 14) {
    const [x, y] = points.at(-1);
    const kind = Math.floor(random(0, 8));
    heading += [Math.PI / 2, 3, -2.6, 0.02][kind] ?? random(-2.5, 2.5);
    const step = kind === 7 ? 0 : random() < 0.35 ? random(0.3, 6) : random(25, 130);
    const next = [x + step * Math.cos(heading), y + step * Math.sin(heading)];
    if (Math.abs(next[0] - 200) < 165 && Math.abs(next[1] - 150) < 115) points.push(next);
  }
  return points;
}

/** How much of each pixel these triangles cover, from 0 to 255, by the browser's own canvas. */
function fill({ origin, positions, indices }) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  for (const [corner, vertex] of indices.entries()) {
    context[corner % 3 ? 'lineTo' : 'moveTo'](
      origin[0] + positions[2 * vertex],
      origin[1] + positions[2 * vertex + 1],
    );
  }
  context.fill();
  const { data } = context.getImageData(0, 0, width, height);
  return (x, y) => data[4 * (y * width + x) + 3];
}

/**
 * The pixels at which a half-transparent picture is not the triangles: with ink though all around is outside
 * them, or without its tone though all around is inside `core`, which is the same line a little thinner.
 */
export function disagreements(picture, triangles, core) {
  const [outer, inner] = [fill(triangles), fill(core)];
  const around = (x, y, test) => [-1, 0, 1].every((dy) => [-1, 0, 1].every((dx) => test(x + dx, y + dy)));
  const faults = { inside: 0, extra: [], missing: [], seams: [] };
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      const ink = picture.ink(x, y);
      if (ink > 0.51 || (ink > 0.02 && outer(x, y) === 0 && around(x, y, (...p) => outer(...p) === 0)))
        faults.extra.push([x, y]);
      if (inner(x, y) < 250 || !around(x, y, (...p) => inner(...p) >= 250)) continue;
      faults.inside++;
      if (ink < 0.49) faults[ink < 0.1 ? 'missing' : 'seams'].push([x, y]);
    }
  }
  return faults;
}

/** The pixels with ink within a radius of a point, as [x, y, ink] from that point. */
export function inkNear(ink, [middleX, middleY], radius) {
  const pixels = [];
  for (let y = Math.floor(middleY - radius) + 0.5; y < middleY + radius; y++) {
    for (let x = Math.floor(middleX - radius) + 0.5; x < middleX + radius; x++) {
      const [dx, dy] = [x - middleX, y - middleY];
      if (Math.hypot(dx, dy) < radius && ink(x, y) > 0) pixels.push([dx, dy, ink(x, y)]);
    }
  }
  return pixels;
}
