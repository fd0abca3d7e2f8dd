// Runs in the browser: one way to drive a white map of either library. Zooms are MapLibre's, one less than Leaflet's.

const loadTag = (tag, properties) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });

export const whiteStyle = (...layers) => ({
  version: 8,
  sources: {},
  layers: [{ id: 'paper', type: 'background', paint: { 'background-color': '#fff' } }, ...layers],
});

async function mapLibre(container, version) {
  const isScript = version.startsWith('5');
  if (isScript)
    await loadTag('script', { src: `/tests/peers/node_modules/maplibre-gl-${version}/dist/maplibre-gl.js` });
  const library = isScript
    ? window.maplibregl
    : await import('/node_modules/maplibre-gl/dist/maplibre-gl.mjs');
  await loadTag('link', { rel: 'stylesheet', href: '/node_modules/maplibre-gl/dist/maplibre-gl.css' });
  const { StrokeLayer } = await import('raystroke/maplibre');
  const map = new library.Map({
    container,
    style: whiteStyle(),
    maxZoom: 24,
    maxPitch: 85,
    attributionControl: false,
  });
  await map.once('load');
  let count = 0;
  return {
    library,
    map,
    create: (data, style) => new StrokeLayer({ id: `stroke-${count++}`, data, ...style }),
    jump: (center, zoom, camera) => void map.jumpTo({ center, zoom, pitch: 0, bearing: 0, ...camera }),
    project: (place) => ({ ...map.project(place) }),
    panBy: (x, y) => void map.panBy([x, y], { animate: false }),
    idle: async () => {
      map.triggerRepaint();
      await map.once('idle');
    },
  };
}

async function leaflet(container) {
  await loadTag('link', { rel: 'stylesheet', href: '/node_modules/leaflet/dist/leaflet.css' });
  const library = await import('leaflet');
  const { strokeLayer } = await import('raystroke/leaflet');
  const options = {
    zoomControl: false,
    attributionControl: false,
    zoomSnap: 0,
    maxZoom: 25,
    fadeAnimation: false,
  };
  const map = library.map(container, options).setView([0, 0], 1);
  return {
    library,
    map,
    create: strokeLayer,
    jump: ([lng, lat], zoom) => void map.setView([lat, lng], zoom + 1, { animate: false, reset: true }),
    // Leaflet's own latLngToContainerPoint rounds to whole pixels.
    project: ([lng, lat]) => ({
      ...map.layerPointToContainerPoint(map.project([lat, lng]).subtract(map.getPixelOrigin())),
    }),
    panBy: (x, y) => void map.panBy([x, y], { animate: false }),
    idle: () => new Promise(requestAnimationFrame),
  };
}

/** Counts what the page asks of WebGL, and which of its objects are alive. */
export function watchGl() {
  const counts = { draws: 0, uploadedBytes: 0, alive: new Set(), contexts: new Set() };
  const wrap = (name, note) => {
    const original = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      const result = original.apply(this, args);
      note(args, result, this);
      return result;
    };
  };
  for (const name of ['drawArrays', 'drawElements']) {
    wrap(name, (_args, _result, gl) => {
      counts.draws++;
      counts.contexts.add(gl);
    });
  }
  for (const name of ['bufferData', 'bufferSubData', 'texImage2D', 'texSubImage2D']) {
    wrap(name, (args) => {
      counts.uploadedBytes += args.find((arg) => arg?.byteLength)?.byteLength ?? 0;
    });
  }
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'Program', 'VertexArray']) {
    wrap(`create${kind}`, (_args, object) => counts.alive.add(object));
    wrap(`delete${kind}`, ([object]) => counts.alive.delete(object));
  }
  return counts;
}

/** Puts `map`, `layers`, `show` and the rest on the window. */
export async function start(name) {
  const container = document.createElement('div');
  container.style.cssText = 'position: fixed; inset: 0; background: #fff';
  document.body.append(container);
  const driver = await (name === 'leaflet'
    ? leaflet(container)
    : mapLibre(container, name.replace('maplibre', '')));
  const [layers, problems] = [[], []];
  const add = (data, style, beforeId) => {
    window.layer = driver.create(data, { color: '#000', ...style });
    layers.push(window.layer.on('error', (problem) => problems.push(problem)).addTo(driver.map, beforeId));
    return window.layer;
  };
  const clear = () => {
    for (const layer of layers.splice(0)) layer.remove();
    problems.length = 0;
  };
  const settle = () => Promise.all(layers.map((layer) => layer.ready()));
  const show = (data, style) => {
    clear();
    return add(data, style).ready();
  };
  Object.assign(window, driver, { layers, problems, add, clear, settle, show, whiteStyle, watchGl });
}
