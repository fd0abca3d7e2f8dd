import { after, before } from 'node:test';
import { testPlacement } from './both-libraries.js';
import { testMapLibre } from './maplibre-only.js';
import { openMap } from './support.js';

let map;
before(async () => {
  map = await openMap('maplibre5');
});
after(() => map.close());

for (const suite of [testPlacement, testMapLibre]) suite(() => map);
