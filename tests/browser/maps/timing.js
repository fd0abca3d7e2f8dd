// Runs in the browser, after page.js: the measurements behind tests/bench/rows/maps.js.

import { seeded } from '../../support/random.js';

const empty = { type: 'FeatureCollection', features: [] };
const width = 4;
const rest = () => new Promise((resolve) => setTimeout(resolve, 250));
let data;

/** Reading a pixel back waits for the drawing, which is otherwise still under way when the script returns. */
const finish = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

const ramp = (color) => [
  [-1, color],
  [0, 'yellow'],
  [1, 'red'],
];

async function finishBuilding() {
  const isBuilding = ({ scene }) =>
    [...(scene.shown?.batches.values() ?? [])].some((batch) => batch.isBuilding);
  while (layers.some(isBuilding)) await rest();
  await Promise.all(layers.map((each) => each.setStyle({}).ready()));
}

function ours(style) {
  const layer = add(empty, { width, ...style });
  return async (next) => {
    await layer.setData(next).ready();
    finish(layer.scene.renderer.gl);
  };
}

function mapLibreLines() {
  // A buffer of 8 px is enough for this width, and quicker than the default 128.
  map.addSource('peer', { type: 'geojson', data: empty, buffer: 8 });
  const layout = { 'line-join': 'round', 'line-cap': 'round' };
  map.addLayer({ id: 'peer', type: 'line', source: 'peer', layout, paint: { 'line-width': width } });
  return async (next) => {
    map.getSource('peer').setData(next);
    await map.once('idle');
    finish(map.getCanvas().getContext('webgl2'));
  };
}

function leafletCanvas() {
  const renderer = library.canvas().addTo(map);
  const canvas = [...map.getPane('overlayPane').children].at(-1);
  const group = library
    .geoJSON(empty, { renderer, color: '#000', weight: width, interactive: false })
    .addTo(map);
  return async (next) => {
    group.clearLayers().addData(next);
    await new Promise(requestAnimationFrame);
    canvas.getContext('2d').getImageData(0, 0, 1, 1);
  };
}

let contenders;

/** `tolerance` is the peer's own, in pixels. */
export async function prepare(tolerance) {
  data = await (await fetch('/borders.json')).json();
  jump([0, 20], 1);
  contenders = {
    peer: map.getCanvas ? mapLibreLines() : leafletCanvas(),
    opaque: ours({}),
    alike: ours({ tolerance }),
    translucent: ours({ opacity: 0.5 }),
  };
}

/** Milliseconds from handing over the data to the finished picture, which stays on the screen. */
export async function timeSetData(name) {
  await rest();
  const start = performance.now();
  await contenders[name](data);
  return performance.now() - start;
}

export const blank = (name) => contenders[name](empty);

/** The same borders in one colour and by a value for each vertex: a smooth one, and noise. */
export function prepareValues() {
  const random = seeded(1);
  for (const { geometry, properties } of data.features) {
    properties.smooth = geometry.coordinates.map(([x, y]) => Math.sin(x / 3) * Math.cos(y / 3));
    properties.noise = geometry.coordinates.map(() => random(-1, 1));
  }
  for (const name of ['smooth', 'noise']) {
    contenders[name] = ours({ values: ({ properties }) => properties[name], ramp: ramp('blue') });
  }
}

/** Milliseconds for each frame of a slow pan, with the drawing finished, and the name of what drew them. */
export async function timeFrames(name, zoom, frames) {
  jump([10, 50], zoom);
  await contenders[name](data);
  await finishBuilding();
  const gl = map.getCanvas().getContext('webgl2');
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    panBy(frame % 2 ? 3 : -3, 0);
    const start = performance.now();
    map.redraw();
    finish(gl);
    times.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  await blank(name);
  return {
    times,
    renderer: gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
  };
}

/** A seeded walk of `points` fixes, a second apart. */
function track(id, seed, points) {
  const random = seeded(seed);
  let [x, y, heading] = [random(9.8, 10.2), random(49.9, 50.1), random(0, 7)];
  const coordinates = Array.from({ length: points }, () => {
    heading += random(-0.4, 0.4);
    [x, y] = [x + 2e-4 * Math.cos(heading), y + 2e-4 * Math.sin(heading)];
    return [x, y];
  });
  const properties = { seconds: coordinates.map((_, fix) => fix) };
  return { type: 'Feature', id, properties, geometry: { type: 'LineString', coordinates } };
}

async function showFleet(tracks, points, style) {
  const features = Array.from({ length: tracks }, (_, id) => track(id, id, points));
  jump([10, 50], 10);
  await show({ type: 'FeatureCollection', features }, style);
  await finishBuilding();
  return features;
}

/** The main thread's time for a call and for the work that it queues, which is all in microtasks. */
async function timeScript(call) {
  const start = performance.now();
  call();
  for (let turn = 0; turn < 50; turn++) await null;
  const milliseconds = performance.now() - start;
  await layer.ready();
  // Software drawing would otherwise share the processor with the next call.
  finish(layer.scene.renderer.gl);
  return milliseconds;
}

/** Mean script milliseconds for replacing one track after another, and for handing over all of them each time. */
export async function timeUpdates(tracks, points, rounds) {
  const features = await showFleet(tracks, points, { width: 2 });
  const means = { update: 0, all: 0 };
  for (let round = 0; round < rounds; round++) {
    const id = (37 * round) % tracks;
    features[id] = track(id, tracks + round, points);
    means.update += (await timeScript(() => layer.updateData({ add: [features[id]] }))) / rounds;
  }
  for (let round = 0; round < 5; round++) {
    means.all += (await timeScript(() => layer.setData({ type: 'FeatureCollection', features }))) / 5;
  }
  return means;
}

/** The bytes of textures that each kind of change uploads. */
export async function countUploads() {
  const seconds = ({ properties }) => properties.seconds;
  const offset = {
    stops: [
      [9, 1],
      [12, 6],
    ],
  };
  await showFleet(100, 200, { values: seconds, times: seconds, ramp: ramp('blue'), window: [0, 50], offset });
  const changes = {
    window: () => layer.setStyle({ window: [60, 150], fade: true }),
    ramp: () => layer.setStyle({ ramp: ramp('green') }),
    highlight: () => layer.setHighlight(7, { color: 'red' }),
    zoom: () => jump([10, 50], 12),
  };
  const gl = layer.scene.renderer.gl;
  const bytes = {};
  for (const [name, change] of Object.entries(changes)) {
    bytes[name] = 0;
    gl.texSubImage2D = (...args) => {
      bytes[name] += args.at(-1).byteLength;
      WebGL2RenderingContext.prototype.texSubImage2D.apply(gl, args);
    };
    change();
    await layer.ready();
  }
  return bytes;
}

/** Our script's milliseconds, draw calls and uploaded bytes for each frame that is drawn in a pan. */
export async function timePanning(zoom, frames) {
  jump([10, 50], zoom);
  await contenders.translucent(data);
  await finishBuilding();
  finish(layer.scene.renderer.gl);
  const counts = watchGl();
  const total = { milliseconds: 0, draws: 0, bytes: 0 };
  const samples = [];
  const watch = (owner, method) => {
    const original = owner[method];
    owner[method] = (...args) => {
      const [start, { draws, uploadedBytes }] = [performance.now(), counts];
      const result = original.apply(owner, args);
      total.milliseconds += performance.now() - start;
      total.draws += counts.draws - draws;
      total.bytes += counts.uploadedBytes - uploadedBytes;
      return result;
    };
  };
  for (const method of map.getCanvas ? ['prerender', 'render'] : ['drawFrame', 'follow'])
    watch(layer, method);
  for (let frame = 0; frame < frames; frame++) {
    Object.assign(total, { milliseconds: 0, draws: 0, bytes: 0 });
    // Far enough that Leaflet's picture runs out, so that every frame draws.
    panBy(frame % 10 < 5 ? 110 : -110, 3);
    await layer.ready();
    samples.push({ ...total });
    finish(layer.scene.renderer.gl);
  }
  return samples;
}
