import type { Feature } from 'geojson';
import Papa from 'papaparse';
import { type Content, refuse } from './content.js';
import { bareNumber, readNumbers } from './numbers.js';
import { shapesOf } from './shapes.js';

const headings = {
  longitude: /^(gps|shapept|decimal|position)?(lon|lng|long|longitude)(deg|degrees|dd|wgs84)?$/,
  latitude: /^(gps|shapept|decimal|position)?(lat|latitude)(deg|degrees|dd|wgs84)?$/,
  x: /^(point|coord)?(x|easting|east)(coord|m)?$/,
  y: /^(point|coord)?(y|northing|north)(coord|m)?$/,
  z: /^(z|ele|elev|elevation|alt|altitude|height)m?$/,
  line: /^((line|track|segment|route|path|trip)(id|name)?|shapeid)$/,
};

interface Layout {
  /** The columns of x, y and, if there is one, z. */
  columns: number[];
  lineColumn: number;
  geographic: boolean;
  /** Undefined where the table is bare numbers. */
  header?: string[];
  firstRow: number;
}

const rowsToSearch = 100;
const isBlank = (row: string[]) => row.every((cell) => cell.trim() === '');
const simplify = (heading: string) => heading.toLowerCase().replace(/\(.*\)|\[.*\]|[^a-z0-9]/g, '');

function layoutByHeader(rows: string[][]): Layout | undefined {
  for (const [index, row] of rows.entries()) {
    const header = row.map(simplify);
    const find = (pattern: RegExp) => header.findIndex((heading) => pattern.test(heading));
    const geographic = find(headings.longitude) >= 0 && find(headings.latitude) >= 0;
    const patterns = geographic ? [headings.longitude, headings.latitude] : [headings.x, headings.y];
    const columns = patterns.map(find);
    if (columns.includes(-1)) continue;
    const repeated = columns.find((column) => header.lastIndexOf(header[column]) !== column);
    if (repeated !== undefined)
      refuse(`Line ${index + 1}: two columns are named "${row[repeated].trim()}". Remove or rename one.`);
    if (find(headings.z) >= 0) columns.push(find(headings.z));
    return { columns, lineColumn: find(headings.line), geographic, header, firstRow: index + 1 };
  }
  return undefined;
}

function layoutByNumbers(rows: string[][]): Layout | undefined {
  const filled = (row: string[]) => [...row.keys()].filter((column) => row[column].trim() !== '');
  const firstRow = rows.findIndex(
    (row) => [2, 3].includes(filled(row).length) && filled(row).every((column) => bareNumber(row[column])),
  );
  if (firstRow < 0) return undefined;
  const columns = filled(rows[firstRow]);
  // Columns that have names which mean nothing to us are not to be guessed at.
  const named = rows.slice(0, firstRow).some((row) => filled(row).length === columns.length);
  return named ? undefined : { columns, lineColumn: -1, geographic: false, firstRow };
}

function parseTable(text: string): { rows: string[][]; layout: Layout } {
  const split = (delimiter: string, preview = 0) => {
    const source =
      delimiter === ' '
        ? text.replace(/^ +| +$/gm, '').replace(/ +/g, ' ')
        : text.replace(/([,;|]) +"/g, '$1"');
    return Papa.parse<string[]>(source, { delimiter, newline: '\n', preview });
  };
  for (const findLayout of [layoutByHeader, layoutByNumbers]) {
    // The comma comes late because it may be a decimal mark.
    for (const delimiter of ['\t', ';', '|', ',', ' ']) {
      const layout = findLayout(split(delimiter, rowsToSearch).data);
      if (!layout) continue;
      const { data, errors } = split(delimiter);
      const open = errors.find((error) => error.code === 'MissingQuotes');
      if (open) refuse(`Line ${(open.row ?? 0) + 1}: a quotation mark is never closed.`);
      return { rows: data, layout };
    }
  }
  return refuse('No coordinates were found. A table needs columns named longitude and latitude, or x and y.');
}

export function readTable(text: string): Content {
  const { rows, layout } = parseTable(text.normalize('NFKC'));
  const { columns, lineColumn, geographic, header } = layout;
  const notes = header ? [] : ['The table has no header, so its columns are read as x, y and z.'];
  const width = header?.length ?? rows[layout.firstRow].length;

  const kept: { row: string[]; line: number }[] = [];
  const skipped: number[] = [];
  for (let index = layout.firstRow; index < rows.length; index++) {
    const row = rows[index];
    const repeatsHeader = header && columns.every((column) => simplify(row[column] ?? '') === header[column]);
    if (isBlank(row) || repeatsHeader || row[0].trimStart().startsWith('#')) continue;
    if (!isBlank(row.slice(width))) {
      refuse(
        `Line ${index + 1} has ${row.length} cells where ${width} were expected. Does it mix decimal commas with commas between columns?`,
      );
    }
    const isSummary = /^\s*((grand |sub)?totals?|sum|average|mean)\s*:?\s*$/i.test(row[0]);
    if (isSummary || columns.slice(0, 2).some((column) => !/\d/.test(row[column] ?? '')))
      skipped.push(index + 1);
    else kept.push({ row, line: index + 1 });
  }
  if (skipped.length > 0)
    notes.push(`Left out ${skipped.length} row(s) without a position, the first on line ${skipped[0]}.`);

  // A missing height is no reason to lose the positions.
  const used = columns.filter(
    (column, axis) => axis < 2 || kept.every(({ row }) => bareNumber(row[column] ?? '')),
  );
  if (used.length < columns.length) notes.push('Some heights are missing, so all were left out.');
  const cellsOf = (some: number[]) =>
    kept.flatMap(({ row, line }) => some.map((column) => ({ text: row[column].trim(), line })));
  const places = readNumbers(cellsOf(used.slice(0, 2)), geographic);
  const heights =
    used.length === 3 ? readNumbers(cellsOf(used), false).filter((_, index) => index % 3 === 2) : [];

  const lines = new Map<string, number[][]>();
  for (const [index, { row, line }] of kept.entries()) {
    const position = [places[2 * index], places[2 * index + 1], ...heights.slice(index, index + 1)];
    if (geographic && Math.abs(position[1]) > 90)
      refuse(`Line ${line}: the latitude ${position[1]} is past 90. Are the columns swapped?`);
    const name = row[lineColumn]?.trim() ?? '';
    lines
      .set(name, lines.get(name) ?? [])
      .get(name)
      ?.push(position);
  }
  const features = [...lines].map(
    ([name, coordinates]): Feature => ({
      type: 'Feature',
      properties: name ? { name } : {},
      geometry:
        coordinates.length === 1
          ? { type: 'Point', coordinates: coordinates[0] }
          : { type: 'LineString', coordinates },
    }),
  );
  return shapesOf('table', features, notes, !geographic);
}
