// Lengths and areas, as they are shown and as they are typed.

import { format } from '../../shell/numbers.js';
import { refuse } from './read/content.js';
import { inDecimalDegrees, readNumbers } from './read/numbers.js';

export const heightWords = (metres: number) => `${format(metres)} m`;

/** Without `inMetres`, the length is in a file's own unit, which has no name. */
export function lengthWords(length: number, inMetres = true): string {
  if (!inMetres) return `${format(length, 4)} ${length === 1 ? 'unit' : 'units'}`;
  return Math.abs(length) < 1000 ? `${format(length)} m` : `${format(length / 1000, 4)} km`;
}

export function areaWords(area: number, inMetres = true): string {
  if (!inMetres) return `${format(area, 4)} square units`;
  return area < 1000 ? `${format(area)} m²` : `${format(area / 1e6, 4)} km²`;
}

/** The greatest of 1, 2 or 5 times a power of ten that is at most `most`. */
export function roundStep(most: number): number {
  const decade = 10 ** Math.floor(Math.log10(most));
  return Number((decade * ([5, 2].find((multiple) => multiple * decade <= most) ?? 1)).toPrecision(1));
}

export const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));

/** Without the digits that are finer than 10^-`digits` of `size`. */
export const trimmed = (value: number, size: number, digits: number) =>
  Number(value.toFixed(Math.max(0, Math.min(100, digits - Math.floor(Math.log10(size)))))) + 0;

/** What may be typed in a field of each unit, and how many of that unit it is. */
const otherUnits: Record<string, Record<string, number>> = {
  m: { m: 1, km: 1000, cm: 0.01, ft: 0.3048, mi: 1609.344 },
  MHz: { mhz: 1, ghz: 1000 },
};

/** Reads a number as a table's cell is read. It throws a Refusal. */
export function typedNumber(text: string, unit = ''): number {
  const [, digits, suffix] = /^(.*?)\s*([a-z]*)$/is.exec(text.trim()) ?? [];
  const factor = suffix ? otherUnits[unit]?.[suffix.toLowerCase()] : 1;
  try {
    if (unit === '°') return readNumbers([inDecimalDegrees({ text: text.trim(), line: 1 })], true)[0];
    if (typeof factor !== 'number' || /^[NSEW]/i.test(digits)) refuse(`"${text}" is not a decimal number.`);
    return rounded(readNumbers([{ text: digits, line: 1 }], false)[0] * factor, 15);
  } catch (error) {
    refuse((error as Error).message.replace('Line 1: ', ''));
  }
}
