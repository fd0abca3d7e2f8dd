// From the bytes of a tile to its heights. Errors here give only the cause; the loader names the tile.

import { signature } from './bytes.js';

export const encodings = ['terrarium', 'mapbox'] as const;
export type Encoding = (typeof encodings)[number];

const largestTile = 1024;

interface Pixels {
  size: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  data: ArrayLike<number>;
  /** The one colour that a PNG without alpha declares transparent. */
  clear?: ArrayLike<number>;
}

function checkSize(width: number, height: number): number {
  if (width === height && width > 0 && width <= largestTile && (width & (width - 1)) === 0) return width;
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
    context.drawImage(bitmap, 0, 0);
    return { size, data: context.getImageData(0, 0, size, size).data };
  } finally {
    bitmap.close();
  }
}

/** Row by row from the north-west, with NaN for a black or a transparent pixel. */
export async function decodeTile(bytes: Uint8Array, encoding: Encoding): Promise<Float32Array> {
  const png = signature(bytes, 0, 4) === '\x89PNG' && bytes.length > 24;
  if (!png && signature(bytes, 8, 12) !== 'WEBP')
    throw new Error(`its ${bytes.length} bytes are not a PNG or a WebP`);
  const { size, data, clear } = await (png ? readPng(bytes) : readWebp(bytes));

  const heights = new Float32Array(size * size);
  const channels = data.length / heights.length;
  const step = channels < 3 ? 0 : 1;
  const colourAt = (from: ArrayLike<number>, at: number) =>
    (from[at] << 16) | (from[at + step] << 8) | from[at + 2 * step];
  const clearColour = clear ? colourAt(clear, 0) : 0;
  const terrarium = encoding === 'terrarium';
  for (let index = 0, at = 0; index < heights.length; index++, at += channels) {
    const colour = colourAt(data, at);
    const missing =
      colour === 0 || colour === clearColour || (channels % 2 === 0 && data[at + channels - 1] === 0);
    heights[index] = missing ? NaN : terrarium ? colour / 256 - 32768 : (colour - 100_000) / 10;
  }
  return heights;
}
