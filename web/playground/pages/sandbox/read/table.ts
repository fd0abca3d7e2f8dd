import type { Feature } from 'geojson';
import Papa from 'papaparse';
import { type Content, refuse } from './content.js';
import { applyHemispheres, type Row } from './hemispheres.js';
import { bareNumber, inDecimalDegrees, readNumbers } from './numbers.js';
import { shapesOf } from './shapes.js';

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

interface Layout {
  /** The columns of x, y and, if there is one, z. */
  columns: number[];
  /** The columns that together name a row's line. */
  lineColumns: number[];
  geographic: boolean;
  /** Undefined where the table is bare numbers. */
  header?: string[];
  firstRow: number;
}

const rowsToSearch = 100;
const isBlank = (row: string[]) => row.every((cell) => cell.trim() === '');
const simplify = (heading: string) =>
  heading
    .normalize('NFD')
    .toLowerCase()
    .replace(/\(.*\)|\[.*\]|[^a-z0-9]/g, '');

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
    return {
      columns,
      lineColumns: [...header.keys()].filter((at) => headings.line.test(header[at])),
      geographic,
      header,
      firstRow: index + 1,
    };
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
  return named ? undefined : { columns, lineColumns: [], geographic: false, firstRow };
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

/** A last row of means, in any language: it has a word where the others have a number, and their mean position. */
function endsInMeans(rows: Row[], places: number[], columns: number[]): boolean {
  const count = rows.length - 1;
  if (
    count < 2 ||
    /\d/.test(rows[count].row[0]) ||
    !rows.slice(0, count).every(({ row }) => /\d/.test(row[0]))
  )
    return false;
  return [0, 1].every((axis) => {
    const mean =
      places.reduce((sum, value, at) => sum + (at % 2 === axis && at < 2 * count ? value : 0), 0) / count;
    const decimals = /[.,](\d*)\D*$/.exec(rows[count].row[columns[axis]])?.[1].length ?? 0;
    return Math.abs(places[2 * count + axis] - mean) <= 0.51 * 10 ** -Math.min(decimals, 9);
  });
}

export function readTable(text: string): Content {
  const { rows, layout } = parseTable(text.normalize('NFKC'));
  const { columns, lineColumns, geographic, header } = layout;
  const notes = header ? [] : ['The table has no header, so its columns are read as x, y and z.'];
  const width = header?.length ?? rows[layout.firstRow].length;

  const hasHash = (row: string[]) => row[0].trimStart().startsWith('#');
  const hasPosition = (row: string[]) => columns.slice(0, 2).every((column) => /\d/.test(row[column] ?? ''));
  // Where every position follows a #, that numbers the rows and starts no comment.
  const hashNumbers = rows.slice(layout.firstRow).filter(hasPosition).every(hasHash);
  const kept: Row[] = [];
  const skipped: number[] = [];
  for (let index = layout.firstRow; index < rows.length; index++) {
    const row = rows[index];
    const repeatsHeader = header && columns.every((column) => simplify(row[column] ?? '') === header[column]);
    if (isBlank(row) || repeatsHeader || (hasHash(row) && !(hashNumbers && hasPosition(row)))) continue;
    if (!isBlank(row.slice(width))) {
      refuse(
        `Line ${index + 1} has ${row.length} cells where ${width} were expected. Does it mix decimal commas with commas between columns?`,
      );
    }
    const isSummary = /^\s*((grand |sub)?totals?|sum|average|mean)\s*:?\s*$/i.test(row[0]);
    if (isSummary || !hasPosition(row)) skipped.push(index + 1);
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
  const cells = cellsOf(used.slice(0, 2));
  const places = readNumbers(geographic ? cells.map(inDecimalDegrees) : cells, geographic);
  const heights =
    used.length === 3
      ? readNumbers(
          cellsOf(used).map((cell, at) => (geographic && at % 3 < 2 ? inDecimalDegrees(cell) : cell)),
          false,
        ).filter((_, index) => index % 3 === 2)
      : [];

  if (endsInMeans(kept, places, columns))
    notes.push(`Left out line ${kept.pop()?.line}, which holds the means of the others.`);
  if (geographic) applyHemispheres(places, columns, rows[layout.firstRow - 1], kept);

  const lines = new Map<string, number[][]>();
  let names = lineColumns.map(() => '');
  for (const [index, { row, line }] of kept.entries()) {
    const position = [places[2 * index], places[2 * index + 1], ...heights.slice(index, index + 1)];
    if (geographic && Math.abs(position[1]) > 90)
      refuse(`Line ${line}: the latitude ${position[1]} is past 90. Are the columns swapped?`);
    // A spreadsheet saves a merged cell on its first row alone.
    names = lineColumns.map((column, at) => row[column]?.trim() || names[at]);
    const name = names.join(' ').trim();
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
