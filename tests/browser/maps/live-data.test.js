import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineMap } from './engine-support.js';
import { addRidge, line, near, ridgeHeight, withMap } from './support.js';

const map = engineMap();

test('after any run of updates, the picture and the picks are those of setData', async () => {
  const rounds = await map.run(async () => {
    const random = (await import('/tests/support/random.js')).seeded(7);
    const whole = (below) => Math.floor(random(0, below));
    const track = (id) =>
      onScreen(
        Array.from({ length: 2 + whole(4) }, () => [random(0, 400), random(0, 300)]),
        { hue: whole(360) },
        id,
      );
    const style = { width: 9, opacity: 0.7, color: ({ properties }) => `hsl(${properties.hue} 90% 40%)` };
    const model = new Map(Array.from({ length: 40 }, (_, id) => [id, track(id)]));
    const updated = create(all(...model.values()), style);
    const look = async () => {
      const picks = Array.from({ length: 60 }, (_, step) => layers[0].pick({ x: 6 * step, y: 5 * step }));
      return {
        picks: picks.map((hit) => hit && [hit.featureIndex, hit.feature.id, hit.distance]).join(),
        bounds: layers[0].getBounds().join(),
        ...(await snapshot()),
      };
    };
    const rounds = [];
    for (let round = 0; round < 4; round++) {
      clear();
      layers.push(updated.addTo(map));
      for (let step = 0; step < 12; step++) {
        const [remove, add] = [whole(2), whole(4)].map((count) =>
          Array.from({ length: count }, () => whole(50)),
        );
        const added = add.map(track);
        for (const id of remove) model.delete(id);
        // Of added features that share an id, the last counts.
        for (const each of added)
          if (added.findLast(({ id }) => id === each.id) === each) model.set(each.id, each);
        updated.updateData({ add: added, remove });
        await (step % 4 ? new Promise((resolve) => setTimeout(resolve)) : updated.ready());
      }
      await updated.ready();
      const got = await look();
      await show(all(...model.values()), style);
      const wanted = await look();
      rounds.push([
        greatestDifference(got, wanted),
        got.picks === wanted.picks,
        got.bounds === wanted.bounds,
      ]);
    }
    return rounds;
  });
  assert.deepEqual(rounds, Array(4).fill([0, true, true]));
});

test('an update reads, styles and uploads only its own features, and the highlight stays on its own', async () => {
  const result = await map.run(async () => {
    const track = (id, y = 10 + id / 2) =>
      onScreen(
        Array.from({ length: 30 }, (_, x) => [13 * x, y]),
        {},
        id,
      );
    const styled = [];
    await draw(all(...Array.from({ length: 500 }, (_, id) => track(id))), {
      width: ({ id }) => styled.push(id) && 1,
      tolerance: 0,
    });
    layer.setHighlight(499, { color: 'red', width: 6 });
    styled.length = 0;
    const gl = map.getCanvas().getContext('webgl2');
    let bytes = 0;
    gl.texSubImage2D = (...args) => {
      bytes += args.at(-1).byteLength;
      WebGL2RenderingContext.prototype.texSubImage2D.apply(gl, args);
    };
    const broken = feature([[0, 100]], {}, 'new');
    const picture = await layer
      .updateData({ add: [track(7, 290.5), broken], remove: [3, 'none'] })
      .ready()
      .then(snapshot);
    delete gl.texSubImage2D;
    const faults = problems.map(({ featureIndex, feature }) => [featureIndex, feature.id]);
    return {
      styled,
      bytes,
      faults,
      moved: layer.pick({ x: 99, y: 290 }).featureIndex,
      colors: [picture.rgb(99, 290), picture.rgb(99, 260)],
    };
  });
  const colors = [
    [0, 0, 0],
    [255, 0, 0],
  ];
  assert.deepEqual(result, { styled: [7], bytes: 30 * 32, faults: [[499, 'new']], moved: 6, colors });
});

test('setData on every frame never starves the picture, nor ready()', async () => {
  const rows = await map.run(async () => {
    const [[west, north], [east, south]] = [at([0, 20]), at([400, 280])];
    const row = (step) =>
      feature(
        Array.from({ length: 9000 }, (_, x) => [
          west + ((east - west) * x) / 9000,
          north + ((south - north) * (step % 97)) / 97,
        ]),
      );
    await draw(row(0), { width: 4 });
    let [streaming, step] = [true, 0];
    (function frame() {
      if (!streaming) return;
      layer.setData(row(++step));
      requestAnimationFrame(frame);
    })();
    const rows = [];
    while (rows.length < 4) rows.push((await snapshot()).middle(200));
    streaming = false;
    return rows;
  });
  assert.ok(rows.every(Number.isFinite) && new Set(rows).size === 4, String(rows));
});

test('the full module serves the layers and their worker, and no other is fetched', () =>
  withMap('leaflet', {}, async (map) => {
    const fetched = [];
    map.page.context().on('request', (request) => fetched.push(request.url().split('/').at(-1)));
    await map.run(async () => {
      window.levels = 0;
      window.Worker = class extends Worker {
        constructor(...args) {
          super(...args);
          this.addEventListener('message', ({ data }) => data.result?.places && levels++);
        }
      };
      await (await import('raystroke')).init({
        wasm: await (await fetch('/dist/raystroke.wasm')).arrayBuffer(),
      });
    });
    const long = line(Array.from({ length: 9000 }, (_, at) => [at / 9000 - 0.5, 0]));
    near((await map.draw([[0, 0], 10], long, { width: 8 })).column(100).total, 8, 0.05, 'the width');
    assert.ok((await map.run(() => levels)) > 0);
    assert.deepEqual(
      fetched.filter((file) => file.endsWith('.wasm')),
      ['raystroke.wasm'],
    );
  }));

test("Leaflet's layer counts zooms as Leaflet does, and takes updates and a highlight", () =>
  withMap('leaflet', {}, async (map) => {
    const road = (id, latitude) => ({
      ...line([
        [-1, latitude],
        [1, latitude],
      ]),
      id,
    });
    const stops = [
      [10, 0],
      [12, 20],
    ];
    const { total, middle } = (
      await map.draw([[0, 0], 10], road('a', 0), { width: { stops }, offset: { stops } })
    ).column(200);
    near(total, 10, 0.05, 'the width');
    near(middle, 160, 0.05, 'the middle');
    await map.run(
      (add) =>
        layer
          .updateData({ add, remove: ['a'] })
          .setHighlight(0, { width: 4 })
          .ready(),
      [road('b', 0.01)],
    );
    near((await map.look()).column(200).total, 4, 0.05, 'the highlight');
  }));

test('on terrain, a relative line flies above the ground as it is drawn, and a draped one keeps its styles', () =>
  withMap('maplibre6', {}, async (map) => {
    const view = [[0.04, -0.01], 11, { pitch: 60 }];
    await addRidge(map, view, { exaggeration: 2 });
    const flight = (height) =>
      line([
        [0.01, -0.01, height],
        [0.07, -0.01, height],
      ]);
    const middleOf = async (height, altitude) =>
      (await map.draw(view, flight(height), { width: 4, altitude })).column(200).middle;
    const ground = await map.run(() => map.queryTerrainElevation([0.04, -0.01]));
    near(ground, 2 * ridgeHeight(-0.01), 80, 'the exaggerated ground');
    const absolute = await middleOf(ground + 400, 'absolute');
    near(await middleOf(400, 'relative'), absolute, 0.3, 'the relative line');
    assert.equal(await map.run((y) => layer.pick({ x: 200, y })?.featureIndex, absolute), 0);

    const [ahead, behind] = await map.run(async (data) => {
      const lengths = { widthUnits: 'meters', width: 300, offset: 500, casing: { width: 50, color: 'red' } };
      await show(data, { ...lengths, opacity: 0.5, times: () => [0, 60], window: [0, 30] });
      return [0.05, 0.03].map((longitude) => project([longitude, -0.0145]));
    }, flight(0));
    const picture = await map.look('draped-styles');
    near(picture.ink(behind.x, behind.y), 0.5, 0.03, 'the stretch in the window');
    near(picture.ink(ahead.x, ahead.y), 0, 0.01, 'the stretch to come');
    assert.deepEqual(
      await map.run((points) => points.map((point) => Boolean(layer.pick(point))), [ahead, behind]),
      [false, true],
    );
  }));
