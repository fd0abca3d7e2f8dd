import type { Feature } from 'geojson';
import { type Columns, type Content, Refusal, refuse, type Table } from './content.js';
import { applyHemispheres, type Row } from './hemispheres.js';
import { type Layout, parseTable, simplify } from './layout.js';
import { bareNumber, inDecimalDegrees, readNumbers } from './numbers.js';
import { shapesOf } from './shapes.js';

const isBlank = (row: string[]) => row.every((cell) => cell.trim() === '');
const isSummary = (row: string[]) => /^\s*((grand |sub)?totals?|sum|average|mean)\s*:?\s*$/i.test(row[0]);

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

/** Whether the text stops in the middle of a row: with no line end, and with fewer cells than every row before. */
function endsEarly(rows: string[][], firstRow: number): boolean {
  const cellsIn = (row: string[]) => row.findLastIndex((cell) => cell.trim() !== '') + 1;
  const last = rows[rows.length - 1];
  const before = rows.slice(firstRow, -1).filter((row) => !isBlank(row));
  // A footer such as "3 rows" is short too, but does not start as the rows do.
  const hasWord = (row: string[]) => /\p{L}|#/u.test(row[0]);
  return (
    !isBlank(last) &&
    before.length > 0 &&
    before.every((row) => cellsIn(row) > cellsIn(last)) &&
    (last.length > 1 || !hasWord(last))
  );
}

function readRows(rows: string[][], layout: Layout, taken: Columns, titles: string[]): Content {
  const { x, y, z, geographic } = taken;
  const columns = z === undefined ? [x, y] : [x, y, z];
  const header = layout.header?.map(simplify);
  const width = titles.length;
  const notes: string[] = [];
  if (x === y) refuse('The two coordinates need two different columns.');

  const hasHash = (row: string[]) => row[0].trimStart().startsWith('#');
  const hasPosition = (row: string[]) => columns.slice(0, 2).every((column) => /\d/.test(row[column] ?? ''));
  const last = rows[rows.length - 1];
  if (!isSummary(last) && endsEarly(rows, layout.firstRow)) {
    if (!hasPosition(last)) refuse(`It is cut short: it stops in the middle of line ${rows.length}.`);
    notes.push(`Line ${rows.length}, the last, lacks some cells. The file may be cut short.`);
  }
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
    if (isSummary(row) || !hasPosition(row)) skipped.push(index + 1);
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
  if (geographic) applyHemispheres(places, columns, titles, kept);

  const lines = new Map<string, number[][]>();
  const lineColumns = taken.lines === 'points' ? [] : taken.lines;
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
          : { type: taken.lines === 'points' ? 'MultiPoint' : 'LineString', coordinates },
    }),
  );
  return shapesOf('table', features, notes, !geographic);
}

/** Without `chosen`, the columns are told by their headings. */
export function readTable(text: string, chosen?: Columns): Content {
  const { rows, layout } = parseTable(text.normalize('NFKC'));
  const { header, found } = layout;
  const firstRow = rows.slice(layout.firstRow).find((row) => !isBlank(row)) ?? [];
  const columns = chosen ?? (typeof found === 'string' ? undefined : found);
  const headings = (header ?? firstRow).map((_, at) => header?.[at].trim() || `Column ${at + 1}`);
  const table: Table = { headings, firstRow: firstRow.map((cell) => cell.trim()), columns };
  try {
    const content = readRows(rows, layout, columns ?? refuse(found as string), headings);
    if (!header && !chosen)
      content.notes.unshift('The table has no header, so its columns are read as x, y and z.');
    return { ...content, table };
  } catch (error) {
    if (error instanceof Refusal) error.table = table;
    throw error;
  }
}
