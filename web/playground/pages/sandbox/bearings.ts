// A scale bar and a north arrow over a picture, and a key under it.

import type { Lens } from '../../figure/camera.js';
import { h } from '../../kit.js';
import { fill } from '../../shell/dom.js';
import { lengthWords, roundStep } from './measures.js';

const longestBar = 110;

export class Bearings {
  private readonly bar = h('span', { class: 'scale-bar' });
  private readonly arrow = h('span', { class: 'north', role: 'img', 'aria-label': 'North' }, 'N');
  readonly element = h('div', { class: 'bearings' }, this.arrow, this.bar);

  /** `unit` is the length of a unit of the scene at the middle of the view, and `north` a direction in the scene. */
  show(lens: Lens, unit: number, inMetres: boolean, north?: readonly number[]): void {
    const length = roundStep(longestBar * lens.pixel * unit);
    this.bar.style.width = `${length / (lens.pixel * unit)}px`;
    this.bar.textContent = lengthWords(length, inMetres);
    this.arrow.hidden = !north;
    if (!north) return;
    const [x, y] = lens.project(lens.center);
    const [right, down] = lens.project(
      lens.center.map((value, axis) => value + (north[axis] ?? 0) * lens.pixel),
    );
    this.arrow.style.setProperty('--turn', `${Math.atan2(right - x, y - down)}rad`);
  }
}

/** A CSS background and what it stands for. The words may be a file's name. */
export type KeyEntry = [paint: string | undefined, words: string];

export function showKey(element: HTMLElement, entries: KeyEntry[]): void {
  fill(element, JSON.stringify(entries), () =>
    entries.map(([paint, words]) => h('span', {}, paint && h('i', { style: `background: ${paint}` }), words)),
  );
}
