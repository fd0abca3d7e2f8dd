// Runs in the browser, after page.js: the measurements behind tests/bench/rows/maps.js.

const empty = { type: 'FeatureCollection', features: [] };
const width = 4;
const rest = () => new Promise((resolve) => setTimeout(resolve, 250));
let data;

/** Reading a pixel back waits for the drawing, which is otherwise still under way when the script returns. */
const finish = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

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

/** Our script's milliseconds, draw calls and uploaded bytes for each frame that is drawn in a pan. */
export async function timePanning(zoom, frames) {
  jump([10, 50], zoom);
  await contenders.translucent(data);
  while ([...layer.scene.shown.batches.values()].some((batch) => batch.isBuilding)) await rest();
  await layer.setStyle({}).ready();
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
