// An option that a call does not know is most often a slip, which would otherwise pass in silence.

import { readObject } from './checks.js';

/** What canvas, SVG, Leaflet, MapLibre and GEOS call our options, after `plain` has shortened their names. */
const synonyms = new Map([
  ['weight', 'width'],
  ['thickness', 'width'],
  ['dasharray', 'dash'],
  ['endcap', 'cap'],
  ['quadrantsegments', 'steps'],
  ['alpha', 'opacity'],
]);

function plain(name: string): string {
  const letters = name.toLowerCase().replace(/[^a-z]/g, '');
  return letters.replace(/^(line|stroke)+(?=.)|(?<=.)style$/g, '');
}

/** Levenshtein's distance. */
function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 0; row < a.length; row++) {
    const here = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const replaced = above[column] + Number(a[row] !== b[column]);
      here.push(Math.min(replaced, above[column + 1] + 1, here[column] + 1));
    }
    above = here;
  }
  return above[b.length];
}

function likelyOption(name: string, known: readonly string[]): string | undefined {
  const wanted = synonyms.get(plain(name)) ?? plain(name);
  const distanceTo = (option: string) => editDistance(wanted, plain(option));
  const [nearest] = [...known].sort((a, b) => distanceTo(a) - distanceTo(b));
  return distanceTo(nearest) <= Math.min(2, wanted.length / 2) ? nearest : undefined;
}

const warned = new Set<string>();
const mostWarnings = 100;

function warnOnce(call: string, name: string, known: readonly string[]): void {
  const warning = `raystroke: ${call} ignores the option ${JSON.stringify(name)}`;
  if (warned.has(warning) || warned.size >= mostWarnings) return;
  warned.add(warning);
  const likely = likelyOption(name, known);
  console.warn(
    likely ? `${warning}; did you mean "${likely}"?` : `${warning}; it knows ${known.join(', ')}.`,
  );
}

const noOptions = Object.freeze({});

/** The options, or none where they were left out. Each name that is not `known` draws one console warning. */
export function readOptions<Options extends object>(
  call: string,
  options: Options | null | undefined,
  known: readonly (keyof Options & string)[],
): Partial<Options> {
  if (options === undefined || options === null) return noOptions;
  const given = readObject(call, 'options', options);
  if (ArrayBuffer.isView(given) || Array.isArray(given)) return given;
  for (const name in given) {
    if (!(known as readonly string[]).includes(name)) warnOnce(call, name.slice(0, 40), known);
  }
  return given;
}
