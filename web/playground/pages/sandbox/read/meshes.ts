// three's loaders round every vertex to float32, which merges neighbours in map coordinates. These keep doubles.

import { type Content, refuse } from './content.js';
import { surfaceOf } from './faces.js';
import { parsePly } from './ply.js';

/** Some exporters write the decimal mark of the machine's language. These formats have no other use for a comma. */
const decimal = (word: string) => Number(word.replace(',', '.'));

const inThrees = (vertices: number[]) =>
  Array.from({ length: vertices.length / 9 }, (_, at) => [3 * at, 3 * at + 1, 3 * at + 2]);

export function readObj(text: string): Content {
  const vertices: number[] = [];
  const faces: number[][] = [];
  const lines = text.replaceAll('\\\n', ' ').split('\n');
  for (const [at, line] of lines.entries()) {
    const [keyword, ...words] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (keyword !== 'v' && keyword !== 'f') continue;
    const slashes = (word: string) => word.replace(/\/$/, '').split('/').length;
    if (at === lines.length - 1 && (words.length < 3 || slashes(words[0]) > slashes(words[words.length - 1])))
      refuse(`This OBJ is cut short: it stops in the middle of line ${at + 1}.`);
    if (keyword === 'f') {
      const numbers = words.map((word) => Number.parseInt(word, 10));
      faces.push(numbers.map((number) => (number < 0 ? vertices.length / 3 + number : number - 1)));
      continue;
    }
    const vertex = words.slice(0, 3).map(decimal);
    if (vertex.length < 3 || !vertex.every(Number.isFinite))
      refuse(`Line ${at + 1}: "${line.trim().slice(0, 60)}" is not a vertex of three numbers.`);
    vertices.push(...vertex);
  }
  const surface = surfaceOf('OBJ', vertices, faces);
  // An OBJ has no mark at its end. But faces come last, so a cut leaves vertices without any, and seldom a line end.
  const unused = text.endsWith('\n') ? 0 : vertices.length / 3 - new Set(faces.flat()).size;
  if (unused > 0 && /^\s*f\b/.test(lines[lines.length - 1]) && !/^\s*[lp] /m.test(text))
    refuse(
      `This OBJ looks cut short: line ${lines.length} has no end, and ${unused} vertices are in no face. If it is whole, add a line end.`,
    );
  return surface;
}

export function readTextStl(text: string): Content {
  if (
    text.lastIndexOf('endsolid') < Math.max(0, text.lastIndexOf('endloop'), text.lastIndexOf('facet normal'))
  )
    refuse('This STL is cut short: it ends before "endsolid".');
  const vertices: number[] = [];
  for (const [, ...words] of text.matchAll(/\bvertex\s+(\S+)\s+(\S+)\s+(\S+)/g))
    vertices.push(...words.map(decimal));
  if (vertices.length !== 9 * (text.match(/\bendloop/g)?.length ?? 0))
    refuse('This STL has a facet that does not have three vertices.');
  return surfaceOf('STL', vertices, inThrees(vertices));
}

export function readBinaryStl(data: ArrayBuffer): Content {
  const file = new DataView(data);
  // After the header's 84 bytes, each facet has 50: a normal, three vertices and two spare.
  const vertices = Array.from({ length: 9 * file.getUint32(80, true) }, (_, at) =>
    file.getFloat32(84 + 50 * Math.floor(at / 9) + 12 + 4 * (at % 9), true),
  );
  return surfaceOf('STL', vertices, inThrees(vertices));
}

export function readPly(data: ArrayBuffer | string): Content {
  const { vertices, faces } = parsePly(data);
  return surfaceOf('PLY', vertices, faces);
}
