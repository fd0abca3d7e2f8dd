import { stroke } from 'raystroke';
import { borders, flatten, roads, tileFeatures, track } from '../../support/lines.js';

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

/** On a map where a pixel is about two metres. */
const project = (line) =>
  line.map(([longitude, latitude]) => [(longitude + 88) * 41000, (latitude - 41) * 55000]);

/** Chicago's roads: 2.6 points a line. */
async function roadLines() {
  const { features } = await roads();
  const lines = features.flatMap(({ geometry }) =>
    geometry.type === 'LineString' ? [geometry.coordinates] : geometry.coordinates,
  );
  return lines.map(project);
}

/** San Francisco's buildings: rings of 8 points, with right angles and sides about as long as the width. */
async function buildingLines() {
  const features = await tileFeatures('sanfrancisco', 'building');
  const rings = features.flatMap(({ geometry }) =>
    geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates.flat(),
  );
  return rings.map(project);
}

const workloads = {
  borders: { load: () => borders('50m'), width: 4 },
  'dense borders': { load: () => borders('10m'), width: 4, secondary: true },
  track: { load: () => [track(100_000)], width: 12, secondary: true },
  roads: { load: roadLines, width: 4, secondary: true, isShort: true },
  buildings: { load: buildingLines, width: 4, secondary: true, isShort: true },
};

/** The targets are for short lines, and for long ones. */
const styles = {
  miter: { join: 'miter', cap: 'butt', targets: [8, 15] },
  round: { join: 'round', cap: 'round', targets: [20, 40] },
};

/** `start` returns the function that does our side of the job. */
async function besidePixi(load, options, start) {
  const { pixiStroke } = await import('../../peers/pixi.js');
  const lines = await load();
  const flat = flatten(lines);
  const lists = lines.map((line) => line.flat());
  return {
    ours: start({ lines, flat, options }),
    peers: {
      'pixi.js': () => pixiStroke(lists, options),
      'pixi.js, by line': () => pixiStroke(lists, options, true),
    },
    agree,
    items: flat.coords.length / 2,
    unit: 'points',
  };
}

const plainRows = Object.entries(styles).flatMap(([style, { join, cap, targets }]) =>
  Object.entries(workloads).map(([workload, { load, width, secondary, isShort }]) => ({
    name: `stroke-${style}-${workload.replace(' ', '-')}`,
    title: `Fast strokes, ${style} joins, ${workload}`,
    target: targets[isShort ? 0 : 1],
    secondary,
    prepare: () =>
      besidePixi(
        load,
        { width, join, cap, tolerance: 0.1 },
        inOneCall(() => ({})),
      ),
  })),
);

const shades = (count) => new Uint8Array(4 * count).map((_, at) => (at * 37) % 256);
const widths = (count, width) => new Float64Array(count).map((_, at) => width * (0.8 + 0.1 * (at % 5)));

/** Strokes all the lines in one call, into the last result. */
const inOneCall =
  (extra) =>
  ({ flat, options }) => {
    const style = { ...options, ...extra(flat.coords.length / 2, flat.offsets.length - 1, options.width) };
    return () => (style.out = stroke(flat, style));
  };

/** pixi makes no attributes, so it has the easier job. The targets are for short lines, and for a track. */
const jobs = {
  fresh: {
    title: 'Miter joins without `out`',
    targets: [4, 8],
    start:
      ({ flat, options }) =>
      () =>
        stroke(flat, options),
  },
  'per-line': {
    title: 'A width and a colour per line',
    targets: [5],
    start: inOneCall((_, lines, width) => ({
      width: undefined,
      lineWidths: widths(lines, width),
      lineColors: shades(lines),
    })),
  },
  colors: {
    title: 'Colours per point',
    targets: [3, 4],
    start: inOneCall((points) => ({ colors: shades(points) })),
  },
  widths: {
    title: 'Widths per point',
    targets: [3, 4],
    start: inOneCall((points, _, width) => ({ width: widths(points, width) })),
  },
  normals: {
    title: 'Normals and distances',
    targets: [3, 4],
    start: inOneCall(() => ({ attributes: ['normals', 'distances'] })),
  },
  nested: {
    title: 'Nested arrays in, fresh arrays out',
    targets: [4, 8],
    start:
      ({ lines, options }) =>
      () =>
        stroke(lines, options),
  },
  'call-by-call': {
    title: 'One call for each line',
    targets: [1],
    start({ lines, flat, options }) {
      const style = { ...options };
      const whole = stroke(flat, options);
      return () => {
        let indexCount = 0;
        for (const line of lines) {
          style.out = stroke(line, style);
          indexCount += style.out.indices.length;
        }
        if (indexCount !== whole.indices.length) throw new Error('the lines differ from the batch');
        return whole;
      };
    },
  },
};

const styledRows = Object.entries(jobs).flatMap(([job, { title, targets, start }]) =>
  Object.entries({ roads: targets[0], buildings: targets[0], track: targets[1] })
    .filter(([, target]) => target)
    .map(([workload, target]) => ({
      name: `stroke-${job}-${workload}`,
      title: `${title}, ${workload}`,
      target,
      secondary: true,
      prepare: () =>
        besidePixi(
          workloads[workload].load,
          { width: workloads[workload].width, join: 'miter', cap: 'butt' },
          start,
        ),
    })),
);

export default [...plainRows, ...styledRows];
