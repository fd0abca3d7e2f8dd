import { init as loadKernel } from 'raystroke';
import { createPool } from 'raystroke/worker';
import type { Snapshot } from '../../figure/link.js';
import type { Page } from '../../kit.js';
import { intake } from './intake.js';
import { hasPolygons, type Layer, layerOf } from './lines/layer.js';
import { lineWorkbench } from './lines/workbench.js';
import { meshWorkbench } from './mesh/workbench.js';
import type { Heights, Surface } from './read/content.js';
import type { Opened } from './read/open.js';
import { ringMesh, volcanoGrid } from './samples.js';
import type { Source, StationHost } from './station.js';
import { terrainWorkbench } from './terrain/workbench.js';
import './sandbox.css';

/** The open files and the settings, which outlast a visit to another page. */
const kept: {
  lines?: Source<Layer>;
  /** The last file of polygons before `lines`. */
  earlier?: Source<Layer>;
  mesh?: Source<Surface>;
  terrain?: Source<Heights>;
  settings?: Snapshot[];
} = {};

export default {
  loadKernel,
  title: 'Sandbox',
  lede: 'Your own tracks, polygons, meshes and height grids, in real units, with every option and live timings. Files never leave this browser.',
  async content({ sample, own, signal }) {
    const [tube, volcano] = await Promise.all([sample('tube'), sample('volcano')]);
    const samples = {
      lines: {
        name: 'Sample: London’s rail lines',
        content: layerOf({ kind: 'shapes', geojson: tube, geographic: true }),
      },
      mesh: { name: 'Sample: a ring', content: ringMesh() },
      terrain: { name: 'Sample: Maunga Whau', content: volcanoGrid(volcano) },
    };
    // A pool each, so that a slow call holds up no other figure. A mesh or a ground is built once in its one worker.
    const host = async (size: number | undefined, close: () => void): Promise<StationHost> => ({
      pool: own(await createPool({ size })),
      signal,
      choose: () => files.choose(),
      open: (request) => void files.open(request),
      close,
    });
    const lineSources = () => ({ newest: kept.lines ?? samples.lines, earlier: kept.earlier });

    const lines = lineWorkbench(lineSources(), await host(undefined, () => showLines(undefined)));
    const mesh = meshWorkbench(kept.mesh ?? samples.mesh, await host(1, () => showMesh(undefined)));
    const terrain = terrainWorkbench(
      kept.terrain ?? samples.terrain,
      kept.lines,
      await host(1, () => showTerrain(undefined)),
    );
    const figures = [lines.figure, mesh.figure, terrain.figure];

    function showLines(source: Source<Layer> | undefined) {
      if (!source) kept.earlier = undefined;
      else if (kept.lines && hasPolygons(kept.lines.content)) kept.earlier = kept.lines;
      kept.lines = source;
      lines.show(lineSources());
      return terrain.lay(source) ? terrain.figure : lines.figure;
    }
    function showMesh(source: Source<Surface> | undefined) {
      mesh.show(source ?? samples.mesh);
      kept.mesh = source;
      return mesh.figure;
    }
    function showTerrain(source: Source<Heights> | undefined) {
      terrain.show(source ?? samples.terrain);
      kept.terrain = source;
      return terrain.figure;
    }
    const files = intake((source: Source<Opened>) => {
      const { content } = source;
      const shown =
        content.kind === 'layer'
          ? showLines({ ...source, content })
          : content.kind === 'surface'
            ? showMesh({ ...source, content })
            : showTerrain({ ...source, content });
      shown.element.scrollIntoView();
    }, signal);

    for (const [at, snapshot] of kept.settings?.entries() ?? []) figures[at].restore(snapshot);
    signal.addEventListener('abort', () => {
      kept.settings = figures.map(({ snapshot }) => snapshot);
    });
    return [
      files.element,
      ...figures,
      'Open two files of polygons to overlay them, a track with a height grid to follow it over the ground, and neighbouring `.hgt` tiles together to join them. Longitude and latitude go through `raystroke/geo`, on a sphere. Every call runs in a worker, and its time includes the way there and back. A share link holds the options and not your file.',
    ];
  },
} satisfies Page;
