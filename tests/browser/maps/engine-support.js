import { after, before } from 'node:test';
import { openMap } from './support.js';

/** One MapLibre 6 page for a test file, with the exports of engine.js on its window. `run` starts from a flat view. */
export function engineMap() {
  let opened;
  before(async () => {
    opened = await openMap('maplibre6');
    await opened.run(async () => void Object.assign(window, await import('/tests/browser/maps/engine.js')));
  });
  after(() => opened.close());
  return {
    look: (name) => opened.look(name),
    async run(work, argument) {
      await opened.run(() => {
        clear();
        map.setProjection({ type: 'mercator' });
        jump([10, 45], 10);
      });
      return opened.run(work, argument);
    },
  };
}
