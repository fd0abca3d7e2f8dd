import { RaystrokeError } from 'raystroke';

/** Any CSS colour, or red, green, blue and optionally alpha from 0 to 1. */
export type Color = string | ArrayLike<number>;
type Rgba = [red: number, green: number, blue: number, alpha: number];

const cache = new Map<string, number>();
let context: OffscreenCanvasRenderingContext2D | null | undefined;

const pack = (red: number, green: number, blue: number, alpha: number) =>
  (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;

function packHex(hex: string): number {
  const value = Number.parseInt(hex.slice(1), 16);
  return pack(value >> 16, (value >> 8) & 255, value & 255, 255);
}

/** The browser is the parser. It ignores a bad colour, which then leaves the sentinel in place. */
function parseWithCanvas(css: string): number | undefined {
  context ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!context) return undefined;
  const sentinel = context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = sentinel;
  context.fillStyle = css;
  const parsed: unknown = context.fillStyle;
  if (typeof parsed !== 'string') return undefined;
  if (parsed.startsWith('#')) return packHex(parsed);
  if (parsed.startsWith('rgba(')) {
    const [red, green, blue, alpha] = parsed.slice(5, -1).split(',').map(Number);
    return pack(red, green, blue, Math.round(alpha * 255));
  }
  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return pack(red, green, blue, alpha);
}

/** A CSS colour as four bytes with red lowest, or undefined where it is none. */
export function packColor(css: unknown): number | undefined {
  if (typeof css !== 'string') return undefined;
  if (/^#[\da-f]{6}$/i.test(css)) return packHex(css);
  const packed = cache.get(css) ?? parseWithCanvas(css);
  if (cache.size > 4096) cache.clear();
  if (packed !== undefined) cache.set(css, packed);
  return packed;
}

function unpackColor(packed: number): Rgba {
  return [
    (packed & 255) / 255,
    ((packed >>> 8) & 255) / 255,
    ((packed >>> 16) & 255) / 255,
    (packed >>> 24) / 255,
  ];
}

export function readColor(call: string, color: Color): Rgba {
  const packed = packColor(color);
  if (packed !== undefined) return unpackColor(packed);
  if (typeof color === 'object' && color !== null) {
    const rgba: Rgba = [color[0], color[1], color[2], color[3] ?? 1];
    if (rgba.every(Number.isFinite)) return rgba;
  }
  const shown = typeof color === 'string' ? `"${color}"` : `of type ${typeof color}`;
  throw new RaystrokeError('invalid-input', `${call}: color is ${shown}, which is not a colour`);
}
