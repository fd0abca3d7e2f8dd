// The map plugins on the dense borders, the whole world in 1024 x 768, in Chromium with software WebGL.

import { median, summarise } from '../timing.js';

/** How far each peer's thinned lines stray by default, in pixels. Ours stray 0.3. */
const peerTolerance = { maplibre6: 0.375, leaflet: 1 };

const inPage = (map, name, ...args) =>
  map.run(
    async ([name, args]) => (await import('/tests/browser/maps/timing.js'))[name](...args),
    [name, args],
  );

/** A feature for each arc. Longitudes run on past the antimeridian, which the peers would not cross by themselves. */
async function bordersAsGeoJson() {
  const { borderArcs } = await import('../../support/lines.js');
  const features = (await borderArcs('10m')).map((coordinates) => {
    for (let at = 1; at < coordinates.length; at++) {
      coordinates[at][0] -= 360 * Math.round((coordinates[at][0] - coordinates[at - 1][0]) / 360);
    }
    return { type: 'Feature', properties: {}, geometry: { type: 'LineString', coordinates } };
  });
  return JSON.stringify({ type: 'FeatureCollection', features });
}

async function withPage(library, route, work) {
  // By a computed name, so that a bundle of the rows for the browser leaves the driver out.
  const { withMap } = await import(new URL('../../browser/maps/support.js', import.meta.url).href);
  return withMap(library, { route, viewport: { width: 1024, height: 768 } }, work);
}

async function withBorders(library, work) {
  const json = await bordersAsGeoJson();
  const route = (path) => (path === '/borders.json' ? json : undefined);
  return withPage(library, route, async (map) => {
    await inPage(map, 'prepare', peerTolerance[library]);
    return work(map);
  });
}

/** The first round warms each contender up, and shows that ours draws the peer's picture. */
async function checkPictures(map, names) {
  const pictures = [];
  for (const name of names) {
    await inPage(map, 'timeSetData', name);
    pictures.push(await map.look(`bench-${name}`));
    await inPage(map, 'blank', name);
  }
  const [peer, ours] = pictures;
  let difference = 0;
  for (const [x, y, ink] of peer.pixels()) difference += Math.abs(ink - ours.ink(x, y));
  if (!(difference < 0.25 * peer.totalInk))
    throw new Error(`The pictures differ by ${difference / peer.totalInk}.`);
}

const setData = (library) => () =>
  withBorders(library, async (map) => {
    const times = { peer: [], opaque: [], alike: [], translucent: [] };
    await checkPictures(map, Object.keys(times));
    for (let round = 0; round < 5; round++) {
      for (const name of Object.keys(times)) {
        times[name].push(await inPage(map, 'timeSetData', name));
        await inPage(map, 'blank', name);
      }
    }
    const [ratios, alikeRatios] = [times.opaque, times.alike].map((list) =>
      list.map((time, round) => times.peer[round] / time),
    );
    const [peer, opaque, alike, translucent] = Object.values(times).map((list) => Math.round(median(list)));
    return {
      ...summarise(ratios),
      note: [
        `ours ${opaque} ms, the peer ${peer} ms`,
        `at the peer's tolerance of ${peerTolerance[library]} px ${alike} ms, or ${median(alikeRatios).toFixed(1)}×`,
        `translucent and covered once ${translucent} ms`,
      ].join('; '),
    };
  });

const panning = (library) => () =>
  withBorders(library, async (map) => {
    const frames = await inPage(map, 'timePanning', 4, 30);
    const [times, draws, bytes] = ['milliseconds', 'draws', 'bytes'].map((key) =>
      frames.map((frame) => frame[key]),
    );
    if (draws.includes(0)) throw new Error('A frame drew nothing.');
    return {
      ...summarise(times),
      note: `${median(draws)} draw calls and at most ${Math.max(...bytes)} bytes uploaded a frame`,
    };
  });

const values = () =>
  withBorders('maplibre6', async (map) => {
    await inPage(map, 'prepareValues');
    const times = { opaque: [], translucent: [], smooth: [], noise: [] };
    // The first round warms up.
    for (let round = 0; round < 6; round++) {
      for (const name of Object.keys(times)) {
        const time = await inPage(map, 'timeSetData', name);
        if (round > 0) times[name].push(time);
        await inPage(map, 'blank', name);
      }
    }
    const [opaque, translucent, smooth, noise] = Object.values(times).map((list) => Math.round(median(list)));
    return {
      ...summarise(times.smooth.map((time, round) => time / times.opaque[round])),
      note: `${smooth} ms, or ${noise} ms with noise for values; one colour ${opaque} ms, or ${translucent} ms translucent`,
    };
  });

const frames = () =>
  withBorders('maplibre6', async (map) => {
    const results = {};
    for (const name of ['peer', 'opaque', 'translucent'])
      results[name] = await inPage(map, 'timeFrames', name, 4, 15);
    const [peer, opaque, translucent] = Object.values(results).map(({ times }) => median(times));
    const [ours, theirs, covered] = [opaque, peer, translucent].map((time) => time.toFixed(1));
    return {
      ...summarise(results.opaque.times.map((time) => peer / time)),
      note: `ours ${ours} ms, the peer ${theirs} ms; translucent and covered once ${covered} ms; drawn by ${results.peer.renderer}`,
    };
  });

const updates = () =>
  withPage('maplibre6', undefined, async (map) => {
    const { update, all } = await inPage(map, 'timeUpdates', 500, 400, 40);
    return {
      value: all / update,
      note: `${update.toFixed(2)} ms against ${all.toFixed(1)} ms, which leaves out its worker's time`,
    };
  });

const uploads = () =>
  withPage('maplibre6', undefined, async (map) => {
    const { zoom, ...rest } = await inPage(map, 'countUploads');
    return {
      value: Object.values(rest).reduce((sum, bytes) => sum + bytes, zoom),
      note: `${zoom} of them for the zoom`,
    };
  });

const row = (name, title, goal, observe) => ({ name, title, ...goal, needsBrowser: true, observe });

export default [
  row(
    'maplibre-set-data',
    "setData on the dense borders, against MapLibre's line layer",
    { target: 10, unit: 'x' },
    setData('maplibre6'),
  ),
  row(
    'leaflet-set-data',
    "setData on the dense borders, against Leaflet's canvas",
    { target: 3, unit: 'x' },
    setData('leaflet'),
  ),
  row(
    'maplibre-pan',
    'Script time a frame while panning, MapLibre',
    { atMost: 2, unit: 'ms' },
    panning('maplibre6'),
  ),
  row(
    'leaflet-pan',
    'Script time a frame while panning, Leaflet',
    { atMost: 2, unit: 'ms' },
    panning('leaflet'),
  ),
  row(
    'maplibre-frame',
    "A frame of the dense borders at zoom 4, against MapLibre's line layer",
    { unit: 'x' },
    frames,
  ),
  row(
    'map-update-data',
    'updateData of one track among 500, against setData of all, in script time',
    { target: 30, unit: 'x' },
    updates,
  ),
  row(
    'map-values',
    'setData with a value for each vertex, over its time with one colour',
    { atMost: 1.5, unit: 'times' },
    values,
  ),
  row(
    'map-uploads',
    'Uploaded for a new window, ramp, highlight and zoom',
    { atMost: 0, unit: 'bytes' },
    uploads,
  ),
];
