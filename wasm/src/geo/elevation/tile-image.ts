// From the bytes of a tile to its heights. Errors here give only the cause; the loader names the tile.

import { signature } from './bytes.js';

export const encodings = ['terrarium', 'mapbox', 'custom'] as const;
export type Encoding = (typeof encodings)[number];

/** MapLibre's custom encoding: the height is red, green and blue by their factors, less `baseShift`. */
export type Factors = Record<'redFactor' | 'greenFactor' | 'blueFactor' | 'baseShift', number>;

/** `size` pixels a side. With `atCorners`, the heights are at their corners, and so one more a side. */
export interface Tile {
  heights: Float32Array;
  size: number;
  atCorners: boolean;
}

const largestTile = 1024;
/** What a tile of 256 px or more may have beyond a power of two: shared corners, or a border of 1 or 2 px. */
const extras = [1, 2, 4];

const isTileSize = (size: number) => size > 0 && size <= largestTile && (size & (size - 1)) === 0;
const extraOf = (width: number) => extras.find((extra) => width > 256 && isTileSize(width - extra)) ?? 0;

interface Pixels {
  size: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  data: ArrayLike<number>;
  /** The one colour that a PNG without alpha declares transparent. */
  clear?: ArrayLike<number>;
}

function checkSize(width: number, height: number): number {
  if (width === height && isTileSize(width - extraOf(width))) return width;
  throw new Error(`it is ${width} x ${height} px; expected a square such as 256 or 512 px`);
}

/** Not through a canvas, where colour management would change the values. */
async function readPng(bytes: Uint8Array): Promise<Pixels> {
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const size = checkSize(header.getUint32(16), header.getUint32(20));
  const { decode, convertIndexedToRgb } = await import('./png.js');
  const image = decode(bytes, { checkCrc: true });
  if (image.palette && image.channels === 1) return { size, data: convertIndexedToRgb(image) };
  if (image.depth !== 8) throw new Error(`it has ${image.depth} bits a channel; expected 8`);
  return { size, data: image.data, clear: image.transparency };
}

function isLossyWebp(bytes: Uint8Array): boolean {
  const chunks = new DataView(bytes.buffer, bytes.byteOffset);
  for (let at = 12; at + 8 <= bytes.length; at += 8 + 2 * Math.ceil(chunks.getUint32(at + 4, true) / 2)) {
    if (signature(bytes, at, at + 4) === 'VP8 ') return true;
  }
  return false;
}

/** Against fingerprinting, some browsers add noise to what a canvas gives back. In red, one step is hundreds of metres. */
function checkReadsTrue(context: OffscreenCanvasRenderingContext2D, size: number): void {
  const pattern = context.createImageData(size, size);
  for (let at = 0; at < pattern.data.length; at++) pattern.data[at] = at % 4 === 3 ? 255 : at % 251;
  context.putImageData(pattern, 0, 0);
  if (context.getImageData(0, 0, size, size).data.some((value, at) => value !== pattern.data[at])) {
    throw new Error('it is WebP, and this browser adds noise to the pixels of a canvas; use PNG tiles');
  }
  context.clearRect(0, 0, size, size);
}

async function readWebp(bytes: Uint8Array): Promise<Pixels> {
  if (typeof createImageBitmap !== 'function' || typeof OffscreenCanvas !== 'function') {
    throw new Error('it is WebP, which this platform does not decode; use PNG tiles');
  }
  if (isLossyWebp(bytes)) throw new Error('it is lossy WebP, which has garbled the heights');
  const exact = { colorSpaceConversion: 'none', premultiplyAlpha: 'none' } as const;
  const bitmap = await createImageBitmap(new Blob([bytes.slice()]), exact);
  try {
    const size = checkSize(bitmap.width, bitmap.height);
    const canvas = new OffscreenCanvas(size, size);
    const context = canvas.getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    checkReadsTrue(context, size);
    context.drawImage(bitmap, 0, 0);
    return { size, data: context.getImageData(0, 0, size, size).data };
  } finally {
    bitmap.close();
  }
}

/** Row by row from the north-west, without any border. A transparent pixel is NaN, as is a black one unless it is custom. */
export async function decodeTile(bytes: Uint8Array, encoding: Encoding, factors: Factors): Promise<Tile> {
  const png = signature(bytes, 0, 4) === '\x89PNG' && bytes.length > 24;
  if (!png && signature(bytes, 8, 12) !== 'WEBP')
    throw new Error(`its ${bytes.length} bytes are not a PNG or a WebP`);
  const { size: width, data, clear } = await (png ? readPng(bytes) : readWebp(bytes));

  const extra = extraOf(width);
  const border = extra >> 1;
  const side = width - 2 * border;
  const heights = new Float32Array(side * side);
  const channels = data.length / width ** 2;
  const step = channels < 3 ? 0 : 1;
  const colourAt = (from: ArrayLike<number>, at: number) =>
    (from[at] << 16) | (from[at + step] << 8) | from[at + 2 * step];
  const clearColour = clear ? colourAt(clear, 0) : -1;
  const { redFactor, greenFactor, blueFactor, baseShift } = factors;
  const heightOf = {
    terrarium: (colour: number) => (colour === 0 ? NaN : colour / 256 - 32768),
    mapbox: (colour: number) => (colour === 0 ? NaN : (colour - 100_000) / 10),
    custom: (colour: number) =>
      (colour >> 16) * redFactor +
      ((colour >> 8) & 255) * greenFactor +
      (colour & 255) * blueFactor -
      baseShift,
  }[encoding];
  for (let row = 0; row < side; row++) {
    for (
      let column = 0, at = ((row + border) * width + border) * channels;
      column < side;
      column++, at += channels
    ) {
      const colour = colourAt(data, at);
      const missing = colour === clearColour || (channels % 2 === 0 && data[at + channels - 1] === 0);
      heights[row * side + column] = missing ? NaN : heightOf(colour);
    }
  }
  return { heights, size: width - extra, atCorners: extra === 1 };
}
