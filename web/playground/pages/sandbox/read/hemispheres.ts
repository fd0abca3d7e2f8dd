// A table may give south and west by a column of letters or in a heading, and not by a sign.

import { refuse } from './content.js';

export interface Row {
  row: string[];
  line: number;
}

const axes = [
  { letters: /^[EW]$/i, heading: /^(e[ /_-]?w|lon.*(dir|hem|ref).*)$/i, named: /[([\s°_](W|west)[)\]]?$/i },
  { letters: /^[NS]$/i, heading: /^(n[ /_-]?s|lat.*(dir|hem|ref).*)$/i, named: /[([\s°_](S|south)[)\]]?$/i },
];

/** Whether a row's longitude (axis 0) or latitude is said to be west or south, apart from the number itself. */
function negativeRule(
  axis: number,
  column: number,
  titles: string[],
  rows: Row[],
): (row: string[]) => boolean {
  const { letters, heading, named } = axes[axis];
  const holdsLetters = (at: number) => rows.every(({ row }) => letters.test(row[at]?.trim() ?? ''));
  const marked = titles.findIndex(
    (title, at) => heading.test(title.trim()) || (at === column + 1 && holdsLetters(at)),
  );
  if (marked >= 0) return (row) => /^\s*[SW]/i.test(row[marked] ?? '');
  return () => named.test(titles[column].trim());
}

/** Gives `places`, which are longitude and latitude for each row, their signs. */
export function applyHemispheres(places: number[], columns: number[], titles: string[], rows: Row[]): void {
  for (const axis of [0, 1]) {
    const isNegative = negativeRule(axis, columns[axis], titles, rows);
    for (const [index, { row, line }] of rows.entries()) {
      if (!isNegative(row)) continue;
      if (/^\s*[−–-]|[NE]\s*$|^\s*[NE]/i.test(row[columns[axis]])) {
        refuse(
          `Line ${line}: "${row[columns[axis]].trim()}" has a sign of its own, and the table also calls it ${axis ? 'south' : 'west'}.`,
        );
      }
      places[2 * index + axis] = -Math.abs(places[2 * index + axis]);
    }
  }
}
