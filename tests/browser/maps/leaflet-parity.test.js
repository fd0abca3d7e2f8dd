// Each scene is played twice, with Leaflet's own polyline and with our layer, and must come out the same.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { seeded } from '../../support/random.js';
import { collection, line, openMap } from './support.js';

let map;
before(async () => {
  map = await openMap('leaflet', { hasTouch: true });
  await map.run(setUp);
});
after(() => map.close());

/** In the page. Places are pixels of the container; the line runs along y = 150, and is 20 px wide. */
function setUp() {
  const L = library;
  const at = (x, y) => map.containerPointToLatLng([x, y]);
  map.createPane('high').style.zIndex = 450;
  map.createPane('low').style.zIndex = 350;
  map.doubleClickZoom.disable();
  addEventListener('contextmenu', (event) => log.push(event.defaultPrevented ? 'no menu' : 'menu'));
  const listening = [];
  window.reset = (kind) => {
    map.eachLayer((layer) => layer.remove());
    window.control?.remove();
    for (const args of listening.splice(0)) map.off(...args);
    jump([0, 0], 10);
    window.log = [];
    window.road = async (options, y = 150) => {
      const places = [at(50, y), at(350, y)];
      const style = { color: '#000', ...options };
      if (kind === 'polyline') return L.polyline(places, { weight: 20, ...style }).addTo(map);
      const layer = create(L.polyline(places).toGeoJSON(false), { width: 20, ...style }).addTo(map);
      await layer.ready();
      return layer;
    };
  };
  window.park = (options) =>
    L.rectangle([at(100, 100), at(200, 200)], {
      stroke: false,
      fillColor: '#0f0',
      fillOpacity: 1,
      ...options,
    }).addTo(map);
  window.pin = () => L.marker(at(270, 150), { icon: L.divIcon({ iconSize: [30, 50] }) }).addTo(map);
  window.panel = () => {
    window.control = L.control({ position: 'topright' });
    const element = document.createElement('div');
    element.style.cssText = 'width: 80px; height: 200px; background: #ccc';
    control.onAdd = () => element;
    control.addTo(map);
  };
  window.hear = (target, name, types) => {
    const listener = ({ type }) => log.push(`${name} ${type}`);
    if (target === map) listening.push([types, listener]);
    return target.on(types, listener);
  };
}

function sideBySide(title, expected, play) {
  test(title, async () => {
    const outcomes = {};
    for (const kind of ['polyline', 'strokeLayer']) {
      await map.page.mouse.move(5, 295);
      await map.run((kind) => reset(kind), kind);
      outcomes[kind] = await play(map.page.mouse);
    }
    if (typeof expected === 'function') expected(outcomes.polyline);
    else assert.deepEqual(outcomes.polyline, expected, "Leaflet's own");
    assert.deepEqual(outcomes.strokeLayer, outcomes.polyline);
    assert.deepEqual(map.page.errors.splice(0), []);
  });
}

const heard = () => map.run(() => log.splice(0));
const popups = () => map.page.locator('.leaflet-popup-content').allTextContents();
const onTop = async () => ((await map.look()).ink(150, 150) > 0.5 ? 'line' : 'park');
const cursorAt = async (x, y) => {
  await map.page.mouse.move(x, y);
  return map.run(([x, y]) => getComputedStyle(document.elementFromPoint(x, y)).cursor, [x, y]);
};

sideBySide(
  "a right-click keeps the browser's menu, unless it is on a line that listens for it",
  ['menu', 'menu', 'menu', 'line contextmenu', 'no menu'],
  async (mouse) => {
    await map.run(async () => {
      window.own = hear(await road(), 'line', 'click');
    });
    for (const y of [50, 150]) await mouse.click(250, y, { button: 'right' });
    await map.run(() => void hear(own, 'line', 'contextmenu'));
    for (const y of [50, 150]) await mouse.click(250, y, { button: 'right' });
    return heard();
  },
);

for (const renderer of ['svg', 'canvas']) {
  sideBySide(
    `it lies over an earlier ${renderer} polygon, and goes to the back and the front with its events`,
    ['line', 'line click', 'park', 'park click', 'line', 'line click'],
    async (mouse) => {
      await map.run(async (renderer) => {
        map.options.renderer = library[renderer]();
        hear(park(), 'park', 'click');
        window.own = hear(await road(), 'line', 'click');
        map.options.renderer = undefined;
      }, renderer);
      const seen = [];
      for (const method of ['getBounds', 'bringToBack', 'bringToFront']) {
        await map.run(
          (method) =>
            Promise.resolve(own[method]())
              .then(idle)
              .then(() => {}),
          method,
        );
        await mouse.click(150, 150);
        seen.push(await onTop(), ...(await heard()));
      }
      return seen;
    },
  );
}

for (const [pane, popup] of Object.entries({ high: 'line', low: 'park' })) {
  sideBySide(
    `in a ${pane}er pane than a polygon, a click opens the popup of the ${popup}`,
    [popup],
    async (mouse) => {
      await map.run(async (pane) => {
        (await road({ pane })).bindPopup('line');
        park().bindPopup('park');
      }, pane);
      await mouse.click(150, 150);
      return popups();
    },
  );
}

sideBySide(
  'a click goes on to the map, unless a popup or a handler stops it',
  ['line click', 'map click', 'line click', 'line click', 'map click'],
  async (mouse) => {
    await map.run(async () => {
      hear(map, 'map', 'click');
      window.own = hear(await road(), 'line', 'click');
    });
    await mouse.click(250, 150);
    await map.run(() => void own.once('click', library.DomEvent.stopPropagation));
    await mouse.click(150, 150);
    await map.run(() => void own.bindPopup('line'));
    await mouse.click(250, 150);
    await mouse.click(250, 250);
    return heard();
  },
);

for (const holder of ['layer', 'group']) {
  sideBySide(`a second click moves the popup of a ${holder}`, [[80], [300], []], async (mouse) => {
    await map.run(async (holder) => {
      const own = await road();
      window.bound = (holder === 'layer' ? own : library.featureGroup([own]).addTo(map)).bindPopup('line');
    }, holder);
    const places = [];
    for (const point of [
      [80, 155],
      [300, 155],
      [200, 280],
    ]) {
      await mouse.click(...point);
      places.push(
        await map.run(() =>
          bound.isPopupOpen() ? [map.latLngToContainerPoint(bound.getPopup().getLatLng()).x] : [],
        ),
      );
    }
    return places;
  });
}

sideBySide(
  'a tap, which no hover precedes, goes to what is on top',
  ['line click', 'park click'],
  async () => {
    await map.run(async () => {
      hear(park(), 'park', 'click');
      hear(await road(), 'line', 'click');
    });
    for (const y of [150, 190]) await map.page.touchscreen.tap(150, y);
    await map.page.waitForFunction(() => log.length >= 2);
    return heard();
  },
);

sideBySide('a drag that starts on the line pans the map, and is no click', [true, []], async (mouse) => {
  await map.run(async () => void hear(await road(), 'line', 'click'));
  await mouse.move(200, 150);
  await mouse.down();
  await mouse.move(240, 190, { steps: 3 });
  await mouse.up();
  return [await map.run(() => map.stop().getCenter().lng < -0.01), await heard()];
});

sideBySide(
  'a marker or a control that covers the line keeps the pointer from it',
  [
    'marker mouseover',
    'marker click',
    'marker mouseout',
    'line mouseover',
    'line mouseout',
    'marker mouseover',
  ],
  async (mouse) => {
    await map.run(async () => {
      hear(await road(), 'line', 'mouseover mouseout click');
      hear(pin(), 'marker', 'mouseover mouseout click');
      panel();
    });
    await mouse.click(330, 150);
    await mouse.click(270, 150);
    await mouse.move(240, 150);
    await mouse.move(270, 150);
    return heard();
  },
);

sideBySide(
  'the cursor is a hand over a clickable line',
  ['grab', 'pointer', 'grab', 'grab', 'grab'],
  async () => {
    await map.run(async () => {
      window.own = (await road()).bindPopup('line');
      await road({ interactive: false }, 60);
    });
    const cursors = [
      await cursorAt(200, 250),
      await cursorAt(200, 150),
      await cursorAt(200, 250),
      await cursorAt(200, 60),
    ];
    await cursorAt(200, 150);
    await map.run(() => void own.remove());
    return [...cursors, await cursorAt(200, 151)];
  },
);

sideBySide('a click by script goes to its own element, wherever the line is', ['marker click'], async () => {
  await map.run(async () => {
    hear(await road(), 'line', 'click');
    const click = new MouseEvent('click', { bubbles: true, clientX: 100, clientY: 150 });
    hear(pin(), 'marker', 'click').getElement().dispatchEvent(click);
  });
  return heard();
});

sideBySide(
  'a seeded walk of the mouse over two lines, a polygon and a marker, and off the map, fires the same events',
  (events) => assert.ok(new Set(events).size >= 20, [...new Set(events)].join()),
  async (mouse) => {
    await map.run(async () => {
      const types = 'mouseover mouseout mousemove mousedown mouseup click dblclick';
      hear(map, 'map', types);
      hear(await road({ pane: 'low' }, 115), 'under', types);
      hear(park(), 'park', types);
      hear(await road(), 'over', types);
      hear(pin(), 'marker', types);
    });
    const random = seeded(17);
    const oneOf = (...values) => values[Math.floor(random() * values.length)];
    for (let step = 0; step < 90; step++) {
      await mouse.move(oneOf(70, 150, 160, 270) + (step % 7), oneOf(-20, 60, 115, 150, 150, 185));
      const action = oneOf('', '', 'click', 'dblclick');
      for (let clickCount = 1; clickCount <= ['', 'click', 'dblclick'].indexOf(action); clickCount++) {
        await mouse.down({ clickCount });
        await mouse.up({ clickCount });
      }
    }
    return heard();
  },
);

test("a group's toGeoJSON has the layer's features, as Leaflet's GeoJSON layer gives them", async () => {
  const ring = [
    [0.123456789, 0],
    [1, 1.987654321],
    [2, 0],
    [0.123456789, 0],
  ];
  const data = collection(
    { ...line([...ring.slice(0, 2), [3, 4, 120.55555555]], { name: 'road' }), id: 7 },
    { type: 'Feature', properties: {}, geometry: { type: 'Polygon', coordinates: [ring] } },
  );
  for (const given of [data, data.features[0], data.features[1].geometry]) {
    for (const precision of [undefined, 2, false]) {
      const [own, ours] = await map.run(
        ([data, precision]) =>
          [library.geoJSON(data), create(data)].map((layer) =>
            library.featureGroup([layer]).toGeoJSON(precision),
          ),
        [given, precision],
      );
      assert.ok(own.features.length > 0);
      assert.deepEqual(ours, own);
    }
  }
});
