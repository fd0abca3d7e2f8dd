import { format } from './numbers.js';

export interface Timed<T> {
  value: T;
  milliseconds: number;
}

export function timed<T>(work: () => T): Timed<T> {
  const start = performance.now();
  const value = work();
  return { value, milliseconds: performance.now() - start };
}

/** Browsers blur their clocks to about a tenth of a millisecond. */
export const duration = ({ milliseconds }: { milliseconds: number }) =>
  milliseconds < 0.1 ? '**under 0.1 ms**' : `**${format(Number(milliseconds.toPrecision(2)))} ms**`;
