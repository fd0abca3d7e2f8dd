// The oldest MapLibre that the peer range allows.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { testMapLibre } from './maplibre-only.js';
import { line, near, openMap } from './support.js';

let map;
before(async () => {
  map = await openMap('maplibre5.0');
});
after(() => map.close());

test('this is the oldest version of the peer range', async () => {
  const { peerDependencies } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url)));
  assert.equal(peerDependencies['maplibre-gl'].match(/[\d.]+/)[0], await map.run(() => library.getVersion()));
});

// This version draws its own tiles from dead buffers after a lost context.
testMapLibre(() => map, { survivesLostContext: false });

// Mapbox GL's licence asks for an account, so a MapLibre map stands in, less the methods that Mapbox GL lacks.
test('Mapbox GL gets a typed error by either way of adding, ready() settles, and the layer still works', async () => {
  const data = line([
    [-1, 0],
    [1, 0],
  ]);
  const outcomes = await map.run(async (data) => {
    const { RaystrokeError } = await import('raystroke');
    const describe = (error) => error instanceof RaystrokeError && `${error.code}: ${error.message}`;
    clear();
    const container = document.createElement('div');
    const mapbox = new library.Map({ container, style: whiteStyle() });
    await mapbox.once('load');
    Object.assign(mapbox, { getLayersOrder: undefined, getPixelRatio: undefined });
    const outcomes = [];
    const layer = create(data, { color: '#000', width: 10 });
    layer.on('error', ({ error }) => outcomes.push(describe(error)));
    const early = layer.ready();
    try {
      layer.addTo({ getMap: () => mapbox });
    } catch (error) {
      outcomes.push(describe(error));
    }
    await Promise.all([early, layer.ready()]);
    mapbox.addLayer(layer);
    await Promise.all([layer.ready(), mapbox.once('idle')]);
    mapbox.remove();
    jump([0, 0], 8);
    await layer.addTo(map).ready();
    return outcomes;
  }, data);
  assert.equal(outcomes.length, 2);
  for (const outcome of outcomes) assert.match(outcome, /^invalid-input: .*Mapbox GL is not supported/);
  near((await map.look()).column(200).total, 10, 0.05, 'the width');
});
