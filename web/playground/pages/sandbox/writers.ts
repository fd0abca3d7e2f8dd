// The files that the sandbox exports. Each is written in pieces, so that a large one does not hold the page.

import type { Feature } from 'geojson';

export type Pieces = Iterable<string>;

export function* objText(positions: ArrayLike<number>, indices: ArrayLike<number>): Pieces {
  yield '# Exported from the raystroke sandbox\n';
  for (let at = 0; at < positions.length; at += 3)
    yield `v ${positions[at]} ${positions[at + 1]} ${positions[at + 2]}\n`;
  for (let at = 0; at < indices.length; at += 3)
    yield `f ${indices[at] + 1} ${indices[at + 1] + 1} ${indices[at + 2] + 1}\n`;
}

/** One feature by itself, or a collection of several. */
export function* geoJsonText(features: Feature[]): Pieces {
  if (features.length > 1) yield '{"type":"FeatureCollection","features":[\n';
  for (const [at, feature] of features.entries()) yield (at > 0 ? ',\n' : '') + JSON.stringify(feature);
  yield features.length > 1 ? '\n]}\n' : '\n';
}

const piecesInOneGo = 20_000;

export async function download(name: string, pieces: Pieces, signal: AbortSignal): Promise<void> {
  const parts: Blob[] = [];
  let run: string[] = [];
  for (const piece of pieces) {
    if (run.push(piece) < piecesInOneGo) continue;
    parts.push(new Blob([run.join('')]));
    run = [];
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
  }
  const href = URL.createObjectURL(new Blob([...parts, run.join('')]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
