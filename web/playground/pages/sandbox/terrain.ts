import { Terrain, type Vec2, type Vec3 } from 'raystroke';
import type { HeightGrid } from '../../draw/commands.js';
import { heightRange } from '../../draw/shapes.js';
import { choice, figure, format, js, type PageContext, point, slider } from '../../kit.js';
import { duration, timed } from '../../shell/timing.js';
import type { Heights } from './read/content.js';
import type { Workbench } from './workbench.js';
import { objText } from './writers.js';

/** The most samples along a side that are drawn or exported. Queries use them all. */
const drawnSide = 300;
/** The handles move on a square of ground that is always this far from its middle to its edge. */
const half = 100;

function load(source: Heights, own: PageContext['own']) {
  const { heights, columns, rows, spacing } = source;
  const metres = Math.max((columns - 1) * spacing[0], (rows - 1) * spacing[1]) / (2 * half);
  const origin = [(-(columns - 1) * spacing[0]) / 2, ((rows - 1) * spacing[1]) / 2];
  const grid = { heights, columns, rows, origin, spacing: [spacing[0], -spacing[1]] };
  const [lowest, highest] = heightRange(heights);
  if (lowest > highest) throw new Error('Every height in it is a void.');
  // Low relief is drawn taller, or it would not show.
  const lift = Math.max(1 / metres, 20 / (highest - lowest || 1));

  const stride = Math.ceil(Math.max(columns, rows) / drawnSide);
  const [across, down] = [columns, rows].map((samples) => Math.floor((samples - 1) / stride) + 1);
  const sampleAt = (at: number) =>
    (down - 1 - Math.floor(at / across)) * stride * columns + (at % across) * stride;
  const toScene = ([x, y, z]: ArrayLike<number> & Iterable<number>): Vec3 => [
    x / metres,
    y / metres,
    (z - lowest) * lift,
  ];
  const drawn: HeightGrid = {
    heights: Float32Array.from({ length: across * down }, (_, at) => (heights[sampleAt(at)] - lowest) * lift),
    columns: across,
    rows: down,
    spacing: [(stride * spacing[0]) / metres, (stride * spacing[1]) / metres],
    origin: [origin[0] / metres, (origin[1] - (down - 1) * stride * spacing[1]) / metres],
  };
  return { grid, metres, lowest, drawn, sampleAt, toScene, built: timed(() => own(new Terrain(grid))) };
}

function groundAsObj({ grid, drawn, sampleAt }: ReturnType<typeof load>): string {
  const positions: number[] = [];
  const indices: number[] = [];
  const isGround = (at: number) => !Number.isNaN(drawn.heights[at]);
  for (let at = 0; at < drawn.heights.length; at++) {
    const sample = sampleAt(at);
    positions.push(
      (sample % grid.columns) * grid.spacing[0],
      Math.floor(sample / grid.columns) * grid.spacing[1],
      grid.heights[sample] || 0,
    );
    const above = at + drawn.columns;
    if ((at + 1) % drawn.columns === 0 || above >= drawn.heights.length) continue;
    for (const face of [
      [at, at + 1, above],
      [at + 1, above + 1, above],
    ]) {
      if (face.every(isGround)) indices.push(...face);
    }
  }
  return objText(positions, indices);
}

export function terrainWorkbench(first: Heights, own: PageContext['own']): Workbench<Heights> {
  let land = load(first, own);
  const view = { target: [0, 0, 0] as Vec3, radius: 1.45 * half, tallness: 0.7, yaw: -16, pitch: 38 };
  const onGround = ([x, y]: Vec2, above = 0): Vec3 => {
    const place: Vec2 = [x * land.metres, y * land.metres];
    return [...place, (land.built.value.heightAt(...place) ?? land.lowest) + above];
  };
  const handle = {
    min: [-half, -half],
    max: [half, half],
    place: (value: Vec2) => land.toScene(onGround(value)),
  };

  const bench = figure({
    id: 'terrain',
    title: 'Height grids',
    hint: 'Drag the eye and the target, or the background to orbit.',
    view,
    aspect: 1.4,
    inputs: {
      query: choice('viewshed', {
        label: 'Call',
        options: { viewshed: 'viewshed', lineOfSight: 'lineOfSight', drape: 'drape' },
      }),
      eye: point([-20, -50], { label: 'Eye', color: 'purple', ...handle }),
      target: point([55, 30], { label: 'Target', ...handle, when: (state) => state.query !== 'viewshed' }),
      eyeHeight: slider(20, {
        label: 'Eye height',
        min: 0.5,
        max: 2000,
        log: true,
        unit: 'm',
        when: (state) => state.query !== 'drape',
      }),
      targetHeight: slider(0, {
        label: 'Target height',
        min: 0,
        max: 200,
        step: 1,
        unit: 'm',
        when: (state) => state.query !== 'drape',
      }),
      radius: slider(150, {
        label: 'Radius',
        min: 2,
        max: 150,
        step: 1,
        unit: '% of the extent',
        when: (state) => state.query === 'viewshed',
      }),
    },
    cases: [{ name: 'A sight line', state: { query: 'lineOfSight' } }],
    compute(state) {
      const terrain = land.built.value;
      const from = onGround(state.eye, state.query === 'drape' ? 0 : state.eyeHeight);
      const to = onGround(state.target, state.targetHeight);
      if (state.query === 'viewshed') {
        const options = {
          targetHeight: state.targetHeight,
          radius: (state.radius / 100) * 2 * half * land.metres,
        };
        const { value, milliseconds } = timed(() => terrain.viewshed(from, options));
        const seen = value.reduce((sum, one) => sum + one, 0);
        const mask = Uint8Array.from(land.drawn.heights, (_, at) => value[land.sampleAt(at)]);
        const check = js`assert.equal(terrain.viewshed(${from}, ${options}).filter(Boolean).length, ${seen});`;
        return {
          milliseconds,
          words: `${format(seen)} samples are in sight`,
          path: [onGround(state.eye), from],
          mask,
          check,
        };
      }
      if (state.query === 'lineOfSight') {
        const { value, milliseconds } = timed(() => terrain.lineOfSight(from, to));
        const check = js`assert.deepEqual(terrain.lineOfSight(${from}, ${to}), ${value});`;
        return {
          milliseconds,
          words: `The sight line is ${value.status}`,
          path: [onGround(state.eye), from, to],
          blockedAt: value.blockedAt,
          check,
        };
      }
      const { value, milliseconds } = timed(() => terrain.drape([from, to]));
      const path = Array.from({ length: value.coords.length / 3 }, (_, at) =>
        value.coords.subarray(3 * at, 3 * at + 3),
      );
      const check = js`assert.equal(terrain.drape(${[from, to]}).coords.length, ${value.coords.length});`;
      return { milliseconds, words: `The draped line has ${format(path.length)} points`, path, check };
    },
    draw(scene, { result: { path, mask, blockedAt } }) {
      scene.terrain(land.drawn, { mask: mask && { values: mask, color: [1, 0.62, 0.15], opacity: 0.72 } });
      scene.line(path.map(land.toScene), { color: 'purple', width: 3, through: 0.5 });
      if (blockedAt) scene.dot(land.toScene(blockedAt), { color: 'red', through: 1 });
    },
    readout: ({ result }) =>
      `${result.words}, found in ${duration(result)}. The grid of ${land.grid.columns} × ${land.grid.rows}, ${format((2 * half * land.metres) / 1000)} km across, took ${duration(land.built)} to load.`,
    code: { file: 'core/include/raystroke/terrain.hpp', find: 'struct Grid' },
    test: ({ result }) => `${js`const terrain = new Terrain(${land.grid});`}\n${result.check}`,
  });

  return {
    figure: bench,
    show(content) {
      const next = load(content, own);
      land.built.value.dispose();
      land = next;
      bench.refresh(view);
    },
    exporters: { obj: () => groundAsObj(land) },
  };
}
