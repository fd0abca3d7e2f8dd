// Finds a table's delimiter, its header and the columns that hold its coordinates.

import Papa from 'papaparse';
import { type Columns, refuse } from './content.js';
import { bareNumber } from './numbers.js';

const headings = {
  longitude:
    /^(gps|shapept|decimal|position|stop)?(lon|lng|long|longitude|lange|langengrad)(deg|degrees|dd|wgs84|[ew]|east|west)?$/,
  latitude:
    /^(gps|shapept|decimal|position|stop)?(lat|latitude|breite|breitengrad)(deg|degrees|dd|wgs84|[ns]|north|south)?$/,
  x: /^(point|coord)?(x|easting|east)(coord|m)?$/,
  y: /^(point|coord)?(y|northing|north)(coord|m)?$/,
  z: /^(z|ele|elev|elevation|alt|altitude|height)m?$/,
  line: /^((line|track|trackseg|segment|route|path|trip)(f?id|name)?|shapeid)$/,
};

export interface Layout {
  /** Missing where the table is bare numbers. */
  header?: string[];
  firstRow: number;
  /** The columns, or why the reader has to choose them. */
  found: Columns | string;
}

const rowsToSearch = 100;
const noCoordinates =
  'No coordinates were found. A table needs columns named longitude and latitude, or x and y';
const filled = (row: string[]) => [...row.keys()].filter((column) => row[column].trim() !== '');

export const simplify = (heading: string) =>
  heading
    .normalize('NFD')
    .toLowerCase()
    .replace(/\(.*\)|\[.*\]|[^a-z0-9]/g, '');

function layoutByHeader(rows: string[][]): Layout | undefined {
  for (const [index, header] of rows.entries()) {
    const names = header.map(simplify);
    const find = (pattern: RegExp) => names.findIndex((name) => pattern.test(name));
    const geographic = find(headings.longitude) >= 0 && find(headings.latitude) >= 0;
    const [x, y] = (geographic ? [headings.longitude, headings.latitude] : [headings.x, headings.y]).map(
      find,
    );
    if (x < 0 || y < 0) continue;
    const repeated = [x, y].find((column) => names.lastIndexOf(names[column]) !== column);
    const z = find(headings.z) < 0 ? undefined : find(headings.z);
    const lines = [...names.keys()].filter((at) => headings.line.test(names[at]));
    const found =
      repeated === undefined
        ? { x, y, z, lines, geographic }
        : `Line ${index + 1}: two columns are named "${header[repeated].trim()}". Choose one.`;
    return { header, firstRow: index + 1, found };
  }
  return undefined;
}

function layoutByNumbers(rows: string[][]): Layout | undefined {
  const firstRow = rows.findIndex(
    (row) => [2, 3].includes(filled(row).length) && filled(row).every((column) => bareNumber(row[column])),
  );
  if (firstRow < 0) return undefined;
  const columns = filled(rows[firstRow]);
  // Columns that have names which mean nothing to us are not to be guessed at.
  if (rows.slice(0, firstRow).some((row) => filled(row).length >= columns.length)) return undefined;
  const [x, y, z] = columns;
  return { firstRow, found: { x, y, z, lines: [], geographic: false } };
}

/** Any table with two numbers in a row, whose columns are left for the reader to choose. */
function layoutToChoose(rows: string[][]): Layout | undefined {
  const isNumeric = (cell: string) =>
    /\d/.test(cell) && !/\p{L}/u.test(cell.replace(/\b[NSEW]\b|\d[NSEW]/gi, ''));
  const firstRow = rows.findIndex((row) => row.filter(isNumeric).length >= 2);
  if (firstRow < 0) return undefined;
  const header = rows.slice(0, firstRow).findLast((row) => filled(row).length >= 2);
  return { header, firstRow, found: `${noCoordinates}, or you can choose its columns.` };
}

export function parseTable(text: string): { rows: string[][]; layout: Layout } {
  const split = (delimiter: string, preview = 0) => {
    const source =
      delimiter === ' '
        ? text.replace(/^ +| +$/gm, '').replace(/ +/g, ' ')
        : text.replace(/([,;|]) +"/g, '$1"');
    return Papa.parse<string[]>(source, { delimiter, newline: '\n', preview });
  };
  for (const findLayout of [layoutByHeader, layoutByNumbers, layoutToChoose]) {
    // The comma comes late because it may be a decimal mark.
    for (const delimiter of ['\t', ';', '|', ',', ' ']) {
      const layout = findLayout(split(delimiter, rowsToSearch).data);
      if (!layout) continue;
      const { data, errors } = split(delimiter);
      const open = errors.find((error) => error.code === 'MissingQuotes');
      if (open) refuse(`Line ${(open.row ?? 0) + 1}: a quotation mark is never closed. Is it cut short?`);
      return { rows: data, layout };
    }
  }
  return refuse(`${noCoordinates}.`);
}
