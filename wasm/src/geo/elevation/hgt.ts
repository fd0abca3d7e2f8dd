import { readObject } from '../../runtime/checks.js';
import { invalid, show, tooLarge } from '../../runtime/errors.js';
import { limits } from '../../runtime/limits.js';
import type { Grid } from '../../terrain/grid.js';
import { readBytes, signature } from './bytes.js';

const call = 'fromHgt';
const sizes = [1201, 3601];
const noData = -32768;

export interface HgtTile {
  bytes: BufferSource | Uint8Array;
  name: string;
}

type HgtGrid = Grid & { heights: Int16Array; origin: number[] };

/** The longitude and latitude of the south-west corner. */
function readCorner(name: unknown): [number, number] {
  const match = typeof name === 'string' && /([NS])(\d\d?)_?([EW])(\d{1,3})(?!\d)[^/\\]*$/i.exec(name);
  if (match) {
    const latitude = /N/i.test(match[1]) ? +match[2] : -match[2];
    const longitude = /E/i.test(match[3]) ? +match[4] : -match[4];
    if (latitude >= -90 && latitude < 90 && Math.abs(longitude) <= 180) return [longitude, latitude];
  }
  return invalid(call, `name is ${show(name)}; expected the tile's south-west corner, as in "N44W072.hgt"`);
}

/** An SRTM tile: one degree square, in big-endian int16 metres, with rows from north to south. */
export function readHgt(source: unknown, name: unknown): HgtGrid {
  const bytes = readBytes(call, 'bytes', source);
  const [west, south] = readCorner(name);
  const size = sizes.find((side) => 2 * side * side === bytes.length);
  if (!size) {
    const packed = ['PK', '\x1f\x8b'].includes(signature(bytes, 0, 2));
    const problem = packed
      ? 'is compressed; unzip it first'
      : `has ${bytes.length} bytes; a tile has 2884802 (3 arc-seconds) or 25934402 (1 arc-second)`;
    invalid(call, `${name} ${problem}`);
  }
  const heights = new Int16Array(size * size);
  for (let index = 0; index < heights.length; index++)
    heights[index] = (bytes[2 * index] << 8) | bytes[2 * index + 1];
  const step = 1 / (size - 1);
  return {
    heights,
    columns: size,
    rows: size,
    origin: [west, south + 1],
    spacing: [step, -step],
    noData,
  };
}

/** Neighbours share a row or a column of samples. Where one has a void there, the other's height stands. */
export function joinHgt(list: HgtTile[]): Grid {
  if (list.length === 0) invalid(call, 'tiles is empty');
  const tiles = Array.from(list, (tile, at) =>
    readHgt(readObject(call, `tiles[${at}]`, tile).bytes, tile.name),
  );
  const [{ columns: size, origin, spacing }] = tiles;
  const odd = tiles.findIndex(({ columns }) => columns !== size);
  if (odd >= 0) invalid(call, `${list[odd].name} has another resolution than ${list[0].name}`);
  // Tiles on both sides of 180° are neighbours.
  const wests = tiles.map(({ origin: [west] }) => west - 360 * Math.round((west - origin[0]) / 360));
  const norths = tiles.map(({ origin: [, north] }) => north);
  const [west, north] = [Math.min(...wests), Math.max(...norths)];
  const columns = (Math.max(...wests) - west + 1) * (size - 1) + 1;
  const rows = (north - Math.min(...norths) + 1) * (size - 1) + 1;
  if (columns * rows > limits.samples) tooLarge(call, `the tiles span over ${limits.samples} samples`);
  const heights = new Int16Array(columns * rows).fill(noData);
  for (const [at, tile] of tiles.entries()) {
    const corner = ((north - norths[at]) * columns + wests[at] - west) * (size - 1);
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        const height = tile.heights[row * size + column];
        if (height !== noData) heights[corner + row * columns + column] = height;
      }
    }
  }
  return { heights, columns, rows, origin: [west, north], spacing, noData };
}
