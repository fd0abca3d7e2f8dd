// Tells a file's format by what it holds, since names mislead and pasted text has none.

import { RaystrokeError } from '../../../../../wasm/src/runtime/errors.js';
import { type Columns, type Content, Refusal, refuse } from './content.js';
import { decodeText } from './text.js';

const meshes = () => import('./meshes.js');
const grids = () => import('./grids.js');
const shapes = () => import('./shapes.js');

const unreadable: [signature: string, advice: string][] = [
  ['PK\x03\x04', 'This is a ZIP archive, as KMZ and Excel files are. Unpack it, or save the sheet as CSV.'],
  ['\x1f\x8b', 'This file is compressed with gzip. Unpack it first.'],
  ['\xd0\xcf\x11\xe0', 'This is an old Excel or Word file. Save the sheet as CSV.'],
  ['\x00\x00\x27\x0a', 'This is a shapefile. Convert it to GeoJSON.'],
  ['\x89PNG', 'This is a picture, not geometry.'],
  ['\xff\xd8\xff', 'This is a picture, not geometry.'],
];

/** A binary STL has no signature, but its triangle count gives its length. Some writers add a few bytes. */
function isBinaryStl(data: ArrayBuffer, extension: string): boolean {
  const spare =
    data.byteLength < 84 ? -1 : data.byteLength - 84 - 50 * new DataView(data).getUint32(80, true);
  return spare === 0 || (extension === 'stl' && spare > 0 && spare < 1024);
}

async function readText(text: string, extension: string, columns?: Columns): Promise<Content> {
  // Pasted text often keeps the fence of the page that it came from.
  const start = text.trimStart().replace(/^```\w*\s+([\s\S]*)```\s*$/, '$1');
  if (start === '') refuse('It is empty.');
  if (text.slice(0, 4096).includes('\0')) {
    refuse(
      extension === 'stl'
        ? 'This binary STL is cut short.'
        : 'It holds binary data in none of the formats that the sandbox reads.',
    );
  }
  if ('{[\x1e'.includes(start[0]) && !['csv', 'tsv'].includes(extension)) {
    if (extension === 'gltf') refuse('A .gltf file keeps its geometry elsewhere. Export it as GLB.');
    return (await shapes()).readJson(start);
  }
  if (start[0] === '<') return (await shapes()).readXml(start);
  if (/^ply\s/.test(start)) return (await meshes()).readPly(start.replace(/[ \t]+$/gm, ''));
  if (/^solid\b/i.test(start) && (extension === 'stl' || /facet\s+normal/i.test(start)))
    return (await meshes()).readTextStl(start.toLowerCase());
  if (extension === 'obj' || (/^\s*v\s+[-\d.]/m.test(text) && /^\s*f\s+-?\d/m.test(text)))
    return (await meshes()).readObj(text);
  if (['json', 'geojson', 'topojson', 'gpx', 'kml', 'stl', 'ply', 'glb', 'tif', 'tiff'].includes(extension)) {
    refuse(`It does not start as a .${extension} file does, but with "${start.slice(0, 30)}".`);
  }
  return (await import('./table.js')).readTable(text, columns);
}

/** Rejects with a Refusal that names the cause. `columns` are the reader's choice for a table. */
export async function readContent(name: string, data: ArrayBuffer, columns?: Columns): Promise<Content> {
  const bytes = new Uint8Array(data);
  const head = String.fromCharCode(...bytes.subarray(0, 64));
  const extension = /\.(\w+)$/.exec(name.trim())?.[1].toLowerCase() ?? '';
  for (const [signature, advice] of unreadable) {
    if (head.startsWith(signature) && extension !== 'hgt') refuse(advice);
  }
  try {
    if (extension === 'hgt') return (await grids()).readHgt([{ name, bytes: data }]);
    if (['II*\0', 'MM\0*', 'II+\0', 'MM\0+'].includes(head.slice(0, 4)))
      return await (await grids()).readGeoTiff(data);
    if (head.startsWith('glTF')) return await (await import('./glb.js')).readGlb(data);
    if (/^ply\s/.test(head) && /format binary/.test(String.fromCharCode(...bytes.subarray(0, 1024))))
      return (await meshes()).readPly(data);
    if (isBinaryStl(data, extension)) return (await meshes()).readBinaryStl(data);
    return await readText(decodeText(bytes), extension, columns);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // What a parser says is nothing that a person could act on.
    refuse(error instanceof RaystrokeError ? error.message : 'It is damaged or cut short.');
  }
}
