import { invalid, show } from '../../runtime/errors.js';
import type { Grid } from '../../terrain/grid.js';
import { readBytes, signature } from './bytes.js';

const call = 'fromHgt';
const sizes = [1201, 3601];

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
export function readHgt(source: unknown, name: unknown): Grid {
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
    noData: -32768,
  };
}
