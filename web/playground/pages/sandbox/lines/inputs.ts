// The options of the lines figure. Lengths are in metres, or in a plain file's own units.

import { clamp, type StateOf } from '../../../figure/inputs.js';
import { choice, slider, toggle } from '../../../kit.js';
import { during, quantity } from '../fields.js';
import { rounded } from '../measures.js';
import type { Sheet } from './sheet.js';

export const overlays = ['union', 'intersection', 'difference'] as const;
const [shortest, longest] = [1e-15, 1e15];

const job = (...jobs: string[]) => during('job', ...jobs);
const outlined = job('stroke', 'buffer', 'offset');
const dashed = (state: Record<string, unknown>) => state.job === 'stroke' && state.dashLength !== 0;

/** So many of the sheet's units, as a tidy length. */
export const lengthOn = ({ unit }: Sheet, units: number) =>
  clamp(rounded(units * unit, 3), shortest, longest);

export const defaultLengths = (sheet: Sheet) => ({
  lineWidth: lengthOn(sheet, 5),
  radius: lengthOn(sheet, 8),
  gapLength: lengthOn(sheet, 10),
});

export function lineInputs(sheet: () => Sheet) {
  /** The slider covers `low` to `high` of the sheet's units. */
  const length = (low: number, high: number) => ({
    max: longest,
    unit: () => (sheet().geographic ? 'm' : ''),
    span: (): [number, number] => [lengthOn(sheet(), low), lengthOn(sheet(), high)],
  });
  const defaults = defaultLengths(sheet());
  return {
    job: choice('stroke', {
      label: 'Call',
      options: {
        stroke: 'stroke',
        buffer: 'buffer',
        offset: 'offset',
        triangulate: 'triangulate',
        union: 'union',
        intersection: 'intersection',
        difference: 'difference',
      },
    }),
    lineWidth: quantity(defaults.lineWidth, {
      label: 'Width',
      min: shortest,
      ...length(0.05, 200),
      when: job('stroke'),
    }),
    radius: quantity(defaults.radius, {
      label: 'Distance',
      min: -longest,
      ...length(0.1, 300),
      when: job('buffer', 'offset'),
    }),
    swap: toggle(false, { label: 'Swap the files', when: job('difference') }),
    join: choice('round', {
      label: 'Join',
      options: { miter: 'miter', bevel: 'bevel', round: 'round' },
      when: outlined,
    }),
    miterLimit: slider(4, {
      label: 'Miter limit',
      min: 1,
      max: 20,
      step: 0.1,
      when: (state) => state.join === 'miter' && outlined(state),
    }),
    cap: choice('round', {
      label: 'Cap',
      options: { butt: 'butt', square: 'square', round: 'round' },
      when: job('stroke', 'buffer'),
    }),
    closed: choice('auto', {
      label: 'Rings',
      options: { auto: 'as given', all: 'close all', none: 'open all' },
      when: outlined,
    }),
    overlap: choice('once-per-line', {
      label: 'Overlap',
      options: { allow: 'allow', 'once-per-line': 'once per line', once: 'once' },
      when: job('stroke'),
    }),
    side: choice('both', {
      label: 'Side',
      options: { both: 'both', left: 'left', right: 'right' },
      when: job('buffer'),
    }),
    largestError: quantity(0, {
      label: 'Tolerance',
      min: 0,
      zero: 'auto',
      ...length(0.002, 5),
      when: outlined,
    }),
    dashLength: quantity(0, { label: 'Dash', min: 0, zero: 'none', ...length(1, 60), when: job('stroke') }),
    gapLength: quantity(defaults.gapLength, { label: 'Gap', min: shortest, ...length(1, 60), when: dashed }),
    dashPhase: slider(0, {
      label: 'Dash offset',
      min: 0,
      max: 100,
      step: 0.5,
      unit: '%',
      play: 2,
      when: dashed,
    }),
    taper: toggle(false, { label: 'Width per point', when: job('stroke') }),
    colors: toggle(false, { label: 'Colour per point', when: job('stroke') }),
    float64: toggle(false, { label: 'Double precision', when: job('stroke', 'triangulate') }),
    dissolve: toggle(true, { label: 'Dissolve', when: job('buffer') }),
    areas: toggle(true, { label: 'Polygons as areas', when: job('buffer') }),
    look: choice('fill', {
      label: 'Show',
      options: { fill: 'fill', wireframe: 'wireframe', overdraw: 'overdraw' },
      when: (state) => state.job !== 'offset',
    }),
  };
}

export type LineState = StateOf<ReturnType<typeof lineInputs>>;

const renamed: Record<string, string> = {
  width: 'lineWidth',
  distance: 'radius',
  tolerance: 'largestError',
  dash: 'dashLength',
  gap: 'gapLength',
};

/** Links used to give lengths in the sheet's units, under other names. */
export function upgradeLengths({ dashOffset, ...given }: Record<string, unknown>, { unit }: Sheet) {
  const inputs = Object.fromEntries(
    Object.entries(given).map(([name, value]) =>
      Object.hasOwn(renamed, name)
        ? [renamed[name], typeof value === 'number' ? value * unit : value]
        : [name, value],
    ),
  );
  if (dashOffset === undefined) return inputs;
  const period = Number(given.dash ?? 0) + Number(given.gap ?? 10);
  return {
    ...inputs,
    dashPhase: typeof dashOffset === 'number' ? 100 * ((dashOffset / period) % 1) : dashOffset,
  };
}
