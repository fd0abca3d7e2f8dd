import { stroke } from 'raystroke';
import { borders, flatten, roads, track } from '../../support/lines.js';

/** Which cells of a coarse grid hold a vertex. Both sides put their vertices along the same outline. */
function cellsOf(positions, origin) {
  const cells = new Set();
  for (let index = 0; index < positions.length; index += 2) {
    const [x, y] = [0, 1].map((axis) => Math.floor((positions[index + axis] + origin[axis]) / 64));
    cells.add(x * 1e6 + y);
  }
  return cells;
}

function agree(ours, theirs) {
  const ourCells = cellsOf(ours.positions, ours.origin);
  const theirCells = cellsOf(
    theirs.flatMap((part) => part.vertices),
    [0, 0],
  );
  const shared = [...ourCells].filter((cell) => theirCells.has(cell)).length;
  // pixi clamps its inner corners and bevels by another rule, so the two differ at sharp corners.
  if (shared < 0.98 * Math.max(ourCells.size, theirCells.size)) {
    throw new Error(`only ${shared} cells of ${ourCells.size} and ${theirCells.size} are stroked by both`);
  }
}

/** Chicago's roads on a map where a pixel is about two metres. */
async function roadLines() {
  const { features } = await roads();
  const lines = features.flatMap(({ geometry }) =>
    geometry.type === 'LineString' ? [geometry.coordinates] : geometry.coordinates,
  );
  return lines.map((line) =>
    line.map(([longitude, latitude]) => [(longitude + 88) * 41000, (latitude - 41) * 55000]),
  );
}

const workloads = {
  borders: { load: () => borders('50m'), width: 4 },
  'dense borders': { load: () => borders('10m'), width: 4, secondary: true },
  track: { load: () => [track(100_000)], width: 12, secondary: true },
  roads: { load: roadLines, width: 4, secondary: true },
};

const styles = {
  miter: { join: 'miter', cap: 'butt', target: 10 },
  round: { join: 'round', cap: 'round', target: 20 },
};

export default Object.entries(styles).flatMap(([style, { join, cap, target }]) =>
  Object.entries(workloads).map(([workload, { load, width, secondary }]) => ({
    name: `stroke-${style}-${workload.replace(' ', '-')}`,
    title: `Fast strokes, ${style} joins, ${workload}`,
    target,
    secondary,
    async prepare() {
      const { pixiStroke } = await import('../../peers/pixi.js');
      const lines = await load();
      const flat = flatten(lines);
      const lists = lines.map((line) => line.flat());
      const options = { width, join, cap, tolerance: 0.1 };
      options.out = stroke(flat, options);
      return {
        ours: () => (options.out = stroke(flat, options)),
        peers: {
          'pixi.js': () => pixiStroke(lists, options),
          'pixi.js, by line': () => pixiStroke(lists, options, true),
        },
        agree,
        items: flat.coords.length / 2,
        unit: 'points',
      };
    },
  })),
);
