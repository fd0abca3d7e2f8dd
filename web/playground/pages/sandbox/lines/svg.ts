// The picture as SVG: the same colours, opacity and blending as on the screen, framed round all that is drawn.

import type { Triangles } from 'raystroke';
import { overdrawColors } from 'raystroke/webgl';
import type { Color, Palette } from '../../../draw/palette.js';
import type { Paths } from '../tracing.js';
import type { Pieces } from '../writers.js';
import type { LineAnswer } from './answer.js';
import { boundsOf } from './sheet.js';

export const fillOpacity = 0.55;
const widthInPixels = 1000;

/** Thin lines over the fill. */
export interface Hairline {
  paths: Paths;
  color: Color;
  width: number;
}

const hex = (bytes: ArrayLike<number>) =>
  `#${[0, 1, 2].map((at) => Math.round(bytes[at]).toString(16).padStart(2, '0')).join('')}`;
const tidy = (value: number) => +value.toFixed(5);
const place = (x: number, y: number) => `${tidy(x)} ${tidy(-y)}`;

export const cornerOf = ({ positions, origin }: Triangles, vertex: number) => [
  origin[0] + positions[2 * vertex],
  origin[1] + positions[2 * vertex + 1],
];

function triangleData(triangles: Triangles, first: number): string {
  const corners = [0, 1, 2].map((corner) => cornerOf(triangles, triangles.indices[first + corner]));
  return `M${corners.map(([x, y]) => place(x, y)).join('L')}Z`;
}

function* pathData({ coords, offsets }: Paths, first = 0, end = offsets.length - 1): Pieces {
  for (let path = first; path < end; path++) {
    for (let at = offsets[path]; at < offsets[path + 1]; at++)
      yield (at === offsets[path] ? 'M' : 'L') + place(coords[2 * at], coords[2 * at + 1]);
  }
}

/** The colours run between two ends, so across a triangle they are one linear gradient: that of the red channel. */
function paintOf(
  triangles: Triangles,
  colors: Uint8Array,
  first: number,
): { fill: string; gradient: string } {
  const vertices = [...triangles.indices.subarray(first, first + 3)].sort(
    (a, b) => colors[4 * a] - colors[4 * b],
  );
  const [low, middle, high] = vertices.map((vertex) => colors.subarray(4 * vertex));
  const [[x, y], b, c] = vertices.map((vertex) => cornerOf(triangles, vertex));
  const [toB, toC] = [middle[0] - low[0], high[0] - low[0]];
  const twiceArea = (b[0] - x) * (c[1] - y) - (c[0] - x) * (b[1] - y);
  if (toC < 6 || twiceArea === 0) return { fill: hex(middle), gradient: '' };
  const slope = [toB * (c[1] - y) - toC * (b[1] - y), toC * (b[0] - x) - toB * (c[0] - x)].map(
    (part) => part / twiceArea,
  );
  const reach = toC / (slope[0] ** 2 + slope[1] ** 2);
  const ends = `x1="${tidy(x)}" y1="${tidy(-y)}" x2="${tidy(x + slope[0] * reach)}" y2="${tidy(-y - slope[1] * reach)}"`;
  const stops = `<stop stop-color="${hex(low)}"/><stop offset="1" stop-color="${hex(high)}"/>`;
  return {
    fill: `url(#g${first})`,
    gradient: `<linearGradient id="g${first}" gradientUnits="userSpaceOnUse" ${ends}>${stops}</linearGradient>`,
  };
}

/** A path each, so that they blend where they overlap. Smoothing their edges would show the seams between them. */
function* separateTriangles(triangles: Triangles, colors?: Uint8Array): Pieces {
  yield '<g shape-rendering="crispEdges">\n';
  for (let first = 0; first < triangles.indices.length; first += 3) {
    const paint = colors && paintOf(triangles, colors, first);
    yield `${paint?.gradient ?? ''}<path ${paint ? `fill="${paint.fill}" ` : ''}d="${triangleData(triangles, first)}"/>\n`;
  }
  yield '</g>\n';
}

function* joinedTriangles(
  triangles: Triangles,
  ranges: ArrayLike<number> = [0, triangles.indices.length],
): Pieces {
  for (let part = 0; part + 1 < ranges.length; part++) {
    yield '<path d="';
    for (let first = ranges[part]; first < ranges[part + 1]; first += 3) yield triangleData(triangles, first);
    yield '"/>\n';
  }
}

/** Each triangle lets half of the light through, so a filter can turn the opacity into the colour for the count. */
function* overdraw(triangles: Triangles, frame: string): Pieces {
  const counts = Array.from({ length: 20 }, (_, band) =>
    Math.min(4, Math.round(-Math.log2(1 - (band + 0.5) / 20))),
  );
  const tables = [...'RGB'].map((name, channel) => {
    const levels = counts.map((count) =>
      overdrawColors[Math.max(0, count - 1)].slice(1 + 2 * channel, 3 + 2 * channel),
    );
    return `<feFunc${name} type="discrete" tableValues="${levels.map((level) => tidy(Number.parseInt(level, 16) / 255)).join(' ')}"/>`;
  });
  yield `<filter id="count" filterUnits="userSpaceOnUse" ${frame} color-interpolation-filters="sRGB">`;
  yield `<feColorMatrix values="${'0 0 0 1 0 '.repeat(4).trim()}"/>`;
  yield `<feComponentTransfer>${tables.join('')}<feFuncA type="discrete" tableValues="0 1 1"/></feComponentTransfer></filter>\n`;
  yield '<g filter="url(#count)" fill-opacity="0.5">\n';
  yield* separateTriangles(triangles);
  yield '</g>\n';
}

function* fills({ polygons, state }: LineAnswer, triangles: Triangles): Pieces {
  if (polygons) {
    const { coords, ringOffsets, polygonOffsets } = polygons;
    for (let polygon = 0; polygon + 1 < polygonOffsets.length; polygon++) {
      yield '<path d="';
      yield* pathData({ coords, offsets: ringOffsets }, polygonOffsets[polygon], polygonOffsets[polygon + 1]);
      yield '"/>\n';
    }
  } else if (triangles.colors || (state.job === 'stroke' && state.overlap === 'allow'))
    yield* separateTriangles(triangles, triangles.colors);
  else yield* joinedTriangles(triangles, triangles.ranges);
}

export function* svgText(answer: LineAnswer, look: string, hairlines: Hairline[], palette: Palette): Pieces {
  const { triangles } = answer;
  const colorOf = (name: Color) => hex(palette[name].map((part) => 255 * part));
  const filled = triangles
    ? boundsOf(triangles.positions).map((value, at) => value + triangles.origin[at & 1])
    : [];
  const [left, bottom, right, top] = boundsOf(filled, ...hairlines.map(({ paths }) => paths.coords));
  const margin = 0.03 * Math.max(right - left, top - bottom);
  const [x, y, width, height] = [
    left - margin,
    -top - margin,
    right - left + 2 * margin,
    top - bottom + 2 * margin,
  ].map(tidy);
  const pixel = Math.max(width, height) / widthInPixels;
  const size = `width="${Math.ceil(width / pixel)}" height="${Math.ceil(height / pixel)}"`;
  const pen = (name: Color, pixels: number) =>
    `fill="none" stroke="${colorOf(name)}" stroke-width="${tidy(pixels * pixel)}" stroke-linecap="round" stroke-linejoin="round"`;

  yield `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${x} ${y} ${width} ${height}" style="background: ${colorOf('paper')}">\n`;
  if (triangles && look === 'overdraw')
    yield* overdraw(triangles, `x="${x}" y="${y}" width="${width}" height="${height}"`);
  else if (triangles) {
    yield `<g fill="${colorOf('blue')}" fill-opacity="${fillOpacity}">\n`;
    yield* fills(answer, triangles);
    yield '</g>\n';
  }
  if (triangles && look === 'wireframe') {
    yield `<g ${pen('ink', 1)} stroke-opacity="0.55">\n`;
    yield* joinedTriangles(triangles);
    yield '</g>\n';
  }
  for (const { paths, color, width: pixels } of hairlines) {
    yield `<path ${pen(color, pixels)} d="`;
    yield* pathData(paths);
    yield `"/>\n<path ${pen(color, 4)} d="`;
    for (const [path, at] of paths.offsets.entries())
      if (paths.offsets[path + 1] === at + 1)
        yield `M${place(paths.coords[2 * at], paths.coords[2 * at + 1])}h0`;
    yield '"/>\n';
  }
  yield '</svg>\n';
}
