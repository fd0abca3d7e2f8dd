// Numbers as people and spreadsheets write them.

import { refuse } from './content.js';

export interface Cell {
  text: string;
  line: number;
}

/** The digits and separators of a number, with its sign in front; undefined for other text. */
export function bareNumber(text: string): string | undefined {
  const compact = text
    .replace(/^=?["']|"$/g, '')
    .replace(/[\s\u200b°'’]/g, '')
    .replace(/^[−–]/, '-');
  const [, before, sign, digits, after] =
    /^([NSEW]?)([+-]?)([\d.,]*\d[.,]?(?:e[+-]?\d+)?)([NSEW]?)$/i.exec(compact) ?? [];
  // Degrees with minutes would otherwise run together into one number.
  if (digits === undefined || /°\s*\d/.test(text)) return undefined;
  return (sign === '-' || /[SW]/i.test(before + after) ? '-' : '') + digits;
}

/** Degrees with minutes and perhaps seconds, as decimal degrees. Other text passes as it is. */
export function inDecimalDegrees({ text, line }: Cell): Cell {
  const parts =
    /^([NSEW]?)\s*([+−-]?)(\d{1,3})[°º:\s]+(\d\d?(?:[.,]\d+)?)(?:['’′:\s]+(\d\d?(?:[.,]\d+)?))?["”″'’′\s]*([NSEW]?)$/i.exec(
      text,
    );
  if (!parts) return { text, line };
  const [, before, sign, degrees, minutes, seconds = '0', after] = parts;
  const sixtieths = [minutes, seconds].map((part) => Number(part.replace(',', '.')));
  if (sixtieths.some((part) => part >= 60))
    refuse(`Line ${line}: "${text}" has 60 or more minutes or seconds.`);
  const value = Number(degrees) + sixtieths[0] / 60 + sixtieths[1] / 3600;
  return { text: before + sign + value.toFixed(12) + after, line };
}

/** The decimal mark that a number proves, if it proves one. */
function provenMark(number: string): '.' | ',' | undefined {
  const marks = (number.match(/[.,]/g) ?? []) as ('.' | ',')[];
  const last = marks.at(-1);
  if (!last) return undefined;
  if (marks.length > 1) return marks[0] === last ? (last === '.' ? ',' : '.') : last;
  return /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(number) ? undefined : last;
}

/** Reads cells that share one convention. `small` says that none can reach a thousand, as with degrees. */
export function readNumbers(cells: Cell[], small: boolean): number[] {
  const numbers = cells.map(
    ({ text, line }) =>
      bareNumber(text) ?? refuse(`Line ${line}: "${text.slice(0, 40)}" is not a decimal number.`),
  );
  const marks = new Set(numbers.map(provenMark).filter(Boolean));
  return numbers.map((number, index) => {
    const { text, line } = cells[index];
    const only = /[.,]/.exec(number)?.[0];
    const mark =
      provenMark(number) ??
      (small || !only
        ? only
        : marks.size === 1
          ? [...marks][0]
          : only === '.' && marks.size === 0
            ? '.'
            : 'unknown');
    if (mark === 'unknown')
      refuse(
        `Line ${line}: "${text}" could hold a decimal mark or a thousands separator. Write it with a decimal point and no separator.`,
      );
    const plain = mark === ',' ? number.replaceAll('.', '').replace(',', '.') : number.replaceAll(',', '');
    const grouping = mark === ',' ? '.' : ',';
    const wellGrouped =
      !number.includes(grouping) || /^-?\d{1,3}([.,]\d{2,3})*[.,]\d{3}([.,]\d*)?$/.test(number);
    if (!wellGrouped || !Number.isFinite(Number(plain)))
      refuse(`Line ${line}: "${text.slice(0, 40)}" is not a decimal number.`);
    return Number(plain);
  });
}
