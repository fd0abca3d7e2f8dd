// Intervals on a number line, for a figure's chart.

import { type Color, format, type Scene } from '../kit.js';
import { range } from './vectors.js';

export interface Interval {
  /** Markup, a word or so long. */
  label: string;
  color: Color;
  /** Left out, the row is still empty. With `from` past `to`, the interval is empty and its gap is dashed. */
  span?: readonly [from: number, to: number];
  /** Drawn faintly under the span. */
  before?: readonly [from: number, to: number];
}

export class NumberLine {
  constructor(
    private readonly low: number,
    private readonly high: number,
    private readonly tick: number,
    private readonly rows: number,
  ) {}

  get height(): number {
    return 24 * (this.rows + 1.6);
  }

  get bounds() {
    const span = this.high - this.low;
    return [this.low - 0.2 * span, -0.9, this.high + 0.06 * span, this.rows + 0.7] as const;
  }

  /** The height of a row, counted from the top. */
  level(row: number): number {
    return this.rows - row - 0.1;
  }

  draw(scene: Scene, intervals: Interval[]): void {
    const { low, high, tick, rows } = this;
    for (const index of range(Math.round((high - low) / tick) + 1)) {
      const at = low + index * tick;
      scene.line(
        [
          [at, 0.2],
          [at, rows + 0.4],
        ],
        { color: at === 0 ? 'faint' : 'grid', width: at === 0 ? 1.5 : 1 },
      );
      scene.label([at, 0.2], format(at), { color: 'muted', offset: [0, 3], small: true });
    }
    for (const [row, { label, color, span, before }] of intervals.entries()) {
      const level = this.level(row);
      scene.label([low, level], label, { color, offset: [-14, 0], small: true });
      if (before) scene.line(this.ends(before, level), { color, width: 6, opacity: 0.25 });
      if (!span) continue;
      const empty = span[0] > span[1];
      const ends = this.ends(span, level);
      if (empty && !Number.isFinite(span[0] - span[1])) continue;
      scene.line(ends, empty ? { color: 'red', width: 1.5, dashed: true } : { color, width: 6 });
      for (const [index, end] of ends.entries()) {
        if (end[0] === span[index]) scene.dot(end, { color: empty ? 'red' : color, hollow: empty });
      }
    }
  }

  private ends(span: readonly number[], level: number): number[][] {
    const margin = 0.02 * (this.high - this.low);
    return span.map((value) => [Math.min(Math.max(value, this.low - margin), this.high + margin), level]);
  }
}
