import { after, before } from 'node:test';
import { testLifetime, testPlacement, testShapes } from './both-libraries.js';
import { testMapLibre } from './maplibre-only.js';
import { openMap } from './support.js';

let map;
before(async () => {
  map = await openMap('maplibre6');
});
after(() => map.close());

for (const suite of [testPlacement, testShapes, testLifetime, testMapLibre]) suite(() => map);
