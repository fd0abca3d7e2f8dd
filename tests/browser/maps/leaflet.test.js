import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { testLifetime, testPlacement, testShapes } from './both-libraries.js';
import { collection, line, near, openMap, size } from './support.js';

let map;
before(async () => {
  map = await openMap('leaflet');
});
after(() => map.close());

for (const suite of [testPlacement, testShapes, testLifetime]) suite(() => map);

const road = line(
  [
    [-0.05, 0.02],
    [0.1, 0.02],
  ],
  { name: 'road' },
);
const middleOfRoad = () => map.run(() => project([0, 0.02]).y);

test('it is a Leaflet layer with bounds, in its pane', async () => {
  await map.run(() => void map.createPane('routes'));
  await map.draw(
    [[0, 0], 10],
    collection(
      road,
      line([
        [1, 2],
        [3, -4],
      ]),
    ),
    { pane: 'routes' },
  );
  const facts = await map.run(() => [
    layer instanceof library.Layer,
    layer.getBounds().toBBoxString(),
    library.featureGroup([layer]).getBounds().toBBoxString(),
    map.getPane('routes').children.length,
  ]);
  assert.deepEqual(facts, [true, '-0.05,-4,3,2', '-0.05,-4,3,2', 1]);
});

test('tooltips and popups open at the pointer, for the feature under it, on the top layer only', async () => {
  await map.draw([[0, 0], 10], road, { width: 12 });
  await map.run(async (data) => {
    layer.bindPopup('below').bindTooltip('below');
    add(data, { width: 12 })
      .bindPopup(({ feature }) => `popup ${feature.properties.name}`)
      .bindTooltip(({ feature }) => `tooltip ${feature.properties.name}`);
    await settle();
  }, road);
  const y = await middleOfRoad();
  await map.page.mouse.click(250, y);
  assert.deepEqual(await map.page.locator('.leaflet-popup-content, .leaflet-tooltip').allTextContents(), [
    'tooltip road',
    'popup road',
  ]);
  near(
    await map.run(() => map.latLngToContainerPoint(layer.getPopup().getLatLng()).x),
    250,
    1,
    "the popup's x",
  );
  await map.look('popup');
  await map.page.mouse.click(20, 280);
  assert.equal(await map.run(() => layer.isPopupOpen() || layer.isTooltipOpen()), false);
});

test('the picture follows a zoom animation, then is drawn again at its own width', async () => {
  await map.draw([[0, 0], 10], road, { width: 12, opacity: 0.5 });
  const [stretched, expected] = await map.run(async () => {
    panBy(13, 7);
    await layer.setStyle({}).ready();
    const canvas = document.querySelector('.raystroke-layer');
    const before = canvas.getBoundingClientRect();
    const corner = map.containerPointToLatLng([before.x, before.y]);
    const during = new Promise((resolve) =>
      map.once('zoomanim', () => resolve(new DOMMatrix(canvas.style.transform))),
    );
    const ended = new Promise((resolve) => map.once('moveend', resolve));
    map.setZoomAround(library.point(150, 130), 12, { animate: true });
    const { a, e, f } = await during;
    await ended;
    await settle();
    const { x, y } = map.latLngToLayerPoint(corner);
    return [
      [a, e, f],
      [2, x, y],
    ];
  });
  for (const [index, value] of stretched.entries())
    near(value, expected[index], index ? 1 : 0, 'the transform');
  const column = (await map.look()).column(300);
  near(column.total, 6, 0.05, 'the ink');
  near(column.middle, await middleOfRoad(), 0.1, 'the middle');
});

test('it fills the map after a resize and a long pan', async () => {
  await map.draw(
    [[0, 0], 10],
    line([
      [-5, 0],
      [5, 0],
    ]),
    { width: 10 },
  );
  await map.page.setViewportSize({ width: 600, height: 200 });
  await map.run(async () => {
    map.invalidateSize();
    panBy(900, 0);
    await settle();
  });
  near((await map.look()).totalInk, 6000, 10, 'the ink');
  await map.page.setViewportSize(size);
  await map.run(() => void map.invalidateSize());
});

test('it draws where an OffscreenCanvas has no WebGL2, as before Safari 17', async () => {
  await map.run(() => {
    clear();
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, options) {
      return kind === '2d' ? getContext.call(this, kind, options) : null;
    };
  });
  near((await map.draw([[0, 0], 10], road, { width: 12 })).column(200).total, 12, 0.05, 'the width');
});

test('twenty layers share one context, and draw on after it is lost', async () => {
  const contexts = await map.run(async (data) => {
    clear();
    jump([0, 0], 10);
    const counts = watchGl();
    for (let count = 0; count < 20; count++) add(data, { width: 10, opacity: 0.1 });
    await settle();
    const [gl, ...others] = counts.contexts;
    const lost = new Promise((resolve) => gl.canvas.addEventListener('webglcontextlost', resolve));
    gl.getExtension('WEBGL_lose_context').loseContext();
    await lost;
    await layer.setStyle({ width: 30, opacity: 0.5 }).ready();
    return 1 + others.length;
  }, road);
  assert.equal(contexts, 1);
  const [picture, y] = [await map.look(), await middleOfRoad()];
  near(picture.ink(200, y), 1 - 0.5 * 0.9 ** 19, 0.02, 'all the layers');
  near(picture.ink(200, y + 10), 0.5, 0.01, 'the top layer');
});
