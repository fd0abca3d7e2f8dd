import { init as loadKernel } from 'raystroke';
import { h, type Page } from '../../kit.js';
import { messageOf } from '../../shell/dom.js';
import { intake } from './intake.js';
import { lineWorkbench } from './lines.js';
import { meshWorkbench } from './mesh.js';
import type { Provenance } from './read/content.js';
import type { Opened } from './read/open.js';
import { ringMesh, volcanoGrid } from './samples.js';
import { sheetOf } from './sheet.js';
import { terrainWorkbench } from './terrain.js';
import type { Workbench } from './workbench.js';
import { download } from './writers.js';
import './sandbox.css';

const labels = { svg: 'SVG', geojson: 'GeoJSON', obj: 'OBJ' };

/** A workbench with a row under it that names its data and exports it. */
function station<Kind>(bench: Workbench<Kind>, sampleName: string) {
  const source = h('p', { class: 'source-name' }, sampleName);
  const problem = h('p', { role: 'status' });
  const buttons = Object.entries(bench.exporters).map(([ending, write]) => {
    const onclick = () => {
      try {
        download(`raystroke-${bench.figure.id}.${ending}`, write());
        problem.textContent = '';
      } catch (error) {
        problem.textContent = messageOf(error);
      }
    };
    return h(
      'button',
      { class: 'button', type: 'button', onclick },
      `Export ${labels[ending as keyof typeof labels]}`,
    );
  });
  const row = h('div', { class: 'exports', 'data-exports': bench.figure.id }, source, problem, ...buttons);
  return {
    blocks: [bench.figure, row],
    show(content: Kind & Provenance, name: string) {
      bench.show(content);
      source.textContent = [name, ...content.notes].join(' · ');
      for (const part of [row, bench.figure.element]) part.scrollIntoView({ block: 'nearest' });
    },
  };
}

export default {
  loadKernel,
  title: 'Sandbox',
  lede: 'Your own lines, meshes and height grids, with every option and live timings. Files never leave this browser.',
  async content({ sample, own, signal }) {
    const [tube, volcano] = await Promise.all([sample('tube'), sample('volcano')]);
    const lines = station(
      lineWorkbench(sheetOf({ kind: 'shapes', geojson: tube, geographic: true })),
      'Sample: London’s rail lines',
    );
    const mesh = station(meshWorkbench(ringMesh(), own), 'Sample: a ring');
    const terrain = station(terrainWorkbench(volcanoGrid(volcano), own), 'Sample: Maunga Whau');
    const use = (content: Opened, name: string) => {
      if (content.kind === 'sheet') lines.show(content, name);
      else if (content.kind === 'surface') mesh.show(content, name);
      else terrain.show(content, name);
    };
    return [
      intake(use, signal),
      ...lines.blocks,
      ...mesh.blocks,
      ...terrain.blocks,
      'Longitude and latitude are drawn in Web Mercator, and go back to degrees in an exported GeoJSON. Over 100,000 points open in the fast stroke mode, since the exact calls take seconds on them. A large grid is drawn and exported with at most 300 samples a side, but every query uses them all. A share link holds the options and not your file.',
    ];
  },
} satisfies Page;
