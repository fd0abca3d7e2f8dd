import { invalid, show } from '../runtime/errors.js';
import { earthRadius } from './mercator.js';

// Feet, inches and yards are as turf rounds them, so that a migrated program keeps its numbers.
const table = [
  [0.001, 'millimeters', 'millimetres', 'mm'],
  [0.01, 'centimeters', 'centimetres', 'cm'],
  [1, 'meters', 'metres', 'm'],
  [1000, 'kilometers', 'kilometres', 'km'],
  [1 / 39.37, 'inches', 'in'],
  [1 / 3.28084, 'feet', 'ft'],
  [1 / 1.0936, 'yards', 'yd'],
  [1609.344, 'miles', 'mi'],
  [1852, 'nauticalmiles', 'nmi'],
  [(earthRadius * Math.PI) / 180, 'degrees', 'deg'],
  [earthRadius, 'radians', 'rad'],
] as const;

/** turf's names. Any string compiles, for one that is known only at run time. */
export type Units = Extract<(typeof table)[number][number], string> | (string & Record<never, never>);

/** @internal As in turf, an empty unit stands for the default, which is kilometres. */
export function metresPer(call: string, given: unknown): number {
  const units = given || 'kilometers';
  const row =
    typeof units === 'string' && table.find((names) => (names as readonly unknown[]).includes(units));
  if (row) return row[0];
  return invalid(
    call,
    `units is ${show(units)}; expected one of ${table.map((names) => names[1]).join(', ')}`,
  );
}
