import { RaystrokeError } from 'raystroke';

/** Any CSS colour, or red, green, blue and optionally alpha from 0 to 1. */
export type Color = string | ArrayLike<number>;
type Rgba = [red: number, green: number, blue: number, alpha: number];

const known = new Map<string, number>();
let painter: OffscreenCanvasRenderingContext2D | null | undefined;

const pack = (red: number, green: number, blue: number, alpha: number) =>
  (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;

function packHex(hex: string): number {
  const value = Number.parseInt(hex.slice(1), 16);
  return pack(value >> 16, (value >> 8) & 255, value & 255, 255);
}

/** The browser is the parser. It ignores a bad colour, which then leaves the marker in place. */
function askBrowser(css: string): number | undefined {
  painter ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!painter) return undefined;
  const marker = painter.createLinearGradient(0, 0, 0, 0);
  painter.fillStyle = marker;
  painter.fillStyle = css;
  const parsed: unknown = painter.fillStyle;
  if (typeof parsed !== 'string') return undefined;
  if (parsed.startsWith('#')) return packHex(parsed);
  if (parsed.startsWith('rgba(')) {
    const [red, green, blue, alpha] = parsed.slice(5, -1).split(',').map(Number);
    return pack(red, green, blue, Math.round(alpha * 255));
  }
  painter.clearRect(0, 0, 1, 1);
  painter.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = painter.getImageData(0, 0, 1, 1).data;
  return pack(red, green, blue, alpha);
}

/** A CSS colour as four bytes with red lowest, or undefined where it is none. */
export function packColor(css: unknown): number | undefined {
  if (typeof css !== 'string') return undefined;
  if (/^#[\da-f]{6}$/i.test(css)) return packHex(css);
  const packed = known.get(css) ?? askBrowser(css);
  if (known.size > 4096) known.clear();
  if (packed !== undefined) known.set(css, packed);
  return packed;
}

function unpackColor(packed: number): Rgba {
  return [0, 8, 16, 24].map((shift) => ((packed >>> shift) & 255) / 255) as Rgba;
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
