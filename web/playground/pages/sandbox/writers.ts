// The text of the files that the sandbox exports.

import type { Geometry } from 'geojson';

export function objText(positions: ArrayLike<number>, indices: ArrayLike<number>): string {
  const lines = ['# Exported from the raystroke sandbox'];
  for (let at = 0; at < positions.length; at += 3)
    lines.push(`v ${positions[at]} ${positions[at + 1]} ${positions[at + 2]}`);
  for (let at = 0; at < indices.length; at += 3)
    lines.push(`f ${indices[at] + 1} ${indices[at + 1] + 1} ${indices[at + 2] + 1}`);
  return `${lines.join('\n')}\n`;
}

export function geoJsonText(geometry: Geometry): string {
  return JSON.stringify({ type: 'Feature', properties: {}, geometry });
}

/** Rings to fill by nonzero winding, or lines to draw, with y up and within `reach` of the origin. */
export function svgText(paths: number[][][], filled: boolean, reach: number): string {
  const place = ([x, y]: number[]) => `${+x.toFixed(3)} ${+(-y).toFixed(3)}`;
  const data = paths.map((path) => `M${path.map(place).join('L')}${filled ? 'Z' : ''}`).join('');
  const paint = filled ? 'fill="#2673c9"' : 'fill="none" stroke="#2673c9"';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-reach} ${-reach} ${2 * reach} ${2 * reach}"><path ${paint} d="${data}"/></svg>\n`;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
