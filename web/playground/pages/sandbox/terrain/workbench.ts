import type { Vec2 } from 'raystroke';
import { clamp, type State } from '../../../figure/inputs.js';
import { type Figure, figure, h, js } from '../../../kit.js';
import { Bearings, showKey } from '../bearings.js';
import { adoptDefaults } from '../fields.js';
import type { Layer } from '../lines/layer.js';
import { lengthWords } from '../measures.js';
import { type Heights, refuse } from '../read/content.js';
import { type Source, Station, type StationHost } from '../station.js';
import { geoJsonText } from '../writers.js';
import type { TerrainAnswer } from './answer.js';
import type { Block } from './block.js';
import { defaultsFor, hasProfile, terrainInputs, upgradeView } from './inputs.js';
import { Land, sceneReach } from './land.js';
import { Picture } from './picture.js';
import { answer, placed } from './queries.js';
import { type Track, trackOn } from './track.js';

const margin = 1.04;
/** A file of more points is more likely a network than a track, and is followed only on request. */
const longestTrack = 100_000;

export function terrainWorkbench(
  first: Source<Heights>,
  firstLines: Source<Layer> | undefined,
  host: StationHost,
) {
  const { pool } = host;
  const station = new Station<TerrainAnswer>(host);
  const { runner } = station;
  const bearings = new Bearings();
  const key = h('p', { class: 'picture-key' });
  const reading = h('p', { class: 'reading' });
  let source = first;
  let land = new Land(first.content, pool);
  let picture = new Picture(land);
  let lines = firstLines;
  let laid: Track | string | undefined;
  /** How far across the chart the pointer is, while it is over it. */
  let pointed: number | undefined;

  const track = () => {
    laid ??= trackOn(land, lines?.content);
    return laid;
  };
  // The map needs no block, so panning it cuts none.
  const block = (): Block =>
    picture.blockFor(bench.snapshot.inputs.look === 'map' ? undefined : bench.snapshot.camera);
  const inputs = terrainInputs(
    () => land,
    ([x, y]) => {
      const height = land.heightAt(x, y);
      return block().toScene([x, y, Number.isNaN(height) ? land.lowest : height]);
    },
  );
  const distanceRead = ({ section }: TerrainAnswer, readAt: number) => {
    if (!section) return 0;
    const [left, , right] = section.bounds;
    return pointed === undefined
      ? (section.length * readAt) / 100
      : clamp(left + pointed * (right - left), 0, section.length);
  };
  function present(): void {
    const { columns, rows } = land.grid;
    const size = land.reach.map((half) => lengthWords(2 * half * land.metres)).join(' × ');
    station.present(source, `${columns} × ${rows} samples, ${size}`);
  }
  present();

  const bench: Figure = figure({
    id: 'terrain',
    title: 'Height grids',
    hint: 'Drag the {purple|eye} and the {blue|target}, or type where they are. Open a track to lay it over the grid.',
    view: { target: [0, 0, 0], radius: 1.45 * sceneReach, tallness: 0.7, yaw: -16, pitch: 38 },
    viewFor({ look }) {
      const [x, y] = land.reach.map((half) => margin * half);
      return look === 'map' ? { bounds: [-x, -y, x, y], pan: true } : undefined;
    },
    aspect: 1.4,
    inputs,
    upgrade: (given) => upgradeView(given, land),
    extras: { head: station.head, foot: h('div', { class: 'terrain-notes' }, reading, key) },
    cases: [{ name: 'A sight line', state: { query: 'lineOfSight', targetHeight: 10 } }],
    compute(state) {
      const question = { pool, land, state, track };
      // The chart is hidden without it.
      reading.hidden = !hasProfile(state);
      return runner.ask({ ...state, look: '', readAt: 0 }, (control) => answer({ ...question, control }));
    },
    waiting: () => runner.waiting,
    draw(scene, { state, result }) {
      const distance = result ? distanceRead(result, state.readAt) : 0;
      const entries = picture.draw(scene, block(), result, result?.section?.groundAt(distance));
      showKey(key, lines && result?.query === 'track' ? [[undefined, lines.name], ...entries] : entries);
      reading.textContent = result?.section?.wordsAt(distance) ?? '';
      bearings.show(scene.lens, land.metres, true, land.northAt(scene.lens.center));
    },
    chart: {
      height: 150,
      bounds: ({ result }) => result?.section?.bounds ?? [0, 0, 1, 1],
      draw(scene, { state, result }) {
        if (hasProfile(state)) result?.section?.draw(scene, distanceRead(result, state.readAt));
      },
    },
    readout: ({ result }) => result?.words ?? station.excuse,
    code: { file: 'core/include/raystroke/elevation.hpp', find: 'class Elevation' },
    test: ({ result }) =>
      result?.check && `${js`const ground = geo.Elevation.fromGrid(${land.kernelGrid});`}\n${result.check()}`,
  });

  const chart = bench.element.querySelector('.chart') as HTMLElement;
  for (const type of ['pointermove', 'pointerleave'] as const) {
    chart.addEventListener(type, ({ offsetX }) => {
      pointed = type === 'pointermove' ? offsetX / chart.clientWidth : undefined;
      bench.refresh();
    });
  }
  station.mount(
    bench,
    {
      async geojson(settled) {
        const { features = [] } = await settled();
        return geoJsonText(
          features.length > 0
            ? placed(land, features)
            : refuse('The result is empty, so there is nothing to export.'),
        );
      },
      obj: async () => block().asObj(),
    },
    bearings.element,
  );

  /** Turns to the open track, if it lies on the open grid. */
  function showTrack(): boolean {
    const found = source.request && (lines?.content.pointCount ?? 0) <= longestTrack ? track() : '';
    if (typeof found === 'string') return false;
    const [left, bottom, right, top] = found.bounds;
    const share = Math.max((right - left) / land.reach[0], (top - bottom) / land.reach[1]) / 2;
    const center = [(left + right) / 2, (bottom + top) / 2, 0];
    bench.restore({
      inputs: { ...bench.snapshot.inputs, query: 'track' },
      camera: { center, zoom: clamp(0.8 / share, 1, 200) },
    });
    return true;
  }

  return {
    figure: bench,
    show(next: Source<Heights>): void {
      const before = land;
      land = new Land(next.content, pool);
      picture = new Picture(land);
      source = next;
      laid = undefined;
      present();
      before.elevation.dispose();
      const defaults = defaultsFor(land);
      // A site stays where it is on the globe, if the new grid has that place too.
      const forced: State = {};
      for (const name of ['eye', 'target'] as const) {
        const same =
          before.onGlobe && land.fromPlace(before.toPlace(bench.snapshot.inputs[name] as Vec2), true);
        forced[name] =
          same && land.contains(same)
            ? same.map((each) => clamp(each, -sceneReach, sceneReach))
            : defaults[name];
      }
      adoptDefaults(bench, inputs, defaults, forced);
      showTrack();
    },
    /** Returns whether the lines lie on the open grid, and are now on show. */
    lay(next: Source<Layer> | undefined): boolean {
      lines = next;
      laid = undefined;
      runner.forget();
      bench.refresh();
      return showTrack();
    },
  };
}
