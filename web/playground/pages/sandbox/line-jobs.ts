// The options of the line workbench, and the kernel calls that they stand for.

import {
  type BufferOptions,
  buffer,
  type OutlineOptions,
  offset,
  type Polygons,
  type Polylines,
  type StrokeOptions,
  stroke,
  type Triangles,
  triangulate,
} from 'raystroke';
import type { StateOf } from '../../figure/inputs.js';
import { choice, slider, toggle } from '../../kit.js';
import { type Timed, timed } from '../../shell/timing.js';
import type { Sheet } from './sheet.js';

const during =
  (...jobs: string[]) =>
  (state: Record<string, unknown>) =>
    jobs.includes(state.job as string);
const dashed = (state: Record<string, unknown>) => state.job === 'stroke' && state.dash !== 0;

export const lineInputs = {
  job: choice('stroke', {
    label: 'Call',
    options: { stroke: 'stroke', buffer: 'buffer', offset: 'offset', triangulate: 'triangulate' },
  }),
  width: slider(5, { label: 'Width', min: 0.05, max: 200, log: true, when: during('stroke') }),
  distance: slider(8, { label: 'Distance', min: -60, max: 60, step: 0.25, when: during('buffer', 'offset') }),
  tolerance: slider(0.05, {
    label: 'Tolerance',
    min: 0.002,
    max: 5,
    log: true,
    when: during('stroke', 'buffer', 'offset'),
  }),
  join: choice('round', {
    label: 'Join',
    options: { miter: 'miter', bevel: 'bevel', round: 'round' },
    when: during('stroke', 'buffer', 'offset'),
  }),
  miterLimit: slider(4, {
    label: 'Miter limit',
    min: 1,
    max: 20,
    step: 0.1,
    when: (state) => state.join === 'miter' && state.job !== 'triangulate',
  }),
  cap: choice('round', {
    label: 'Cap',
    options: { butt: 'butt', square: 'square', round: 'round' },
    when: during('stroke', 'buffer'),
  }),
  closed: choice('auto', {
    label: 'Rings',
    options: { auto: 'as given', all: 'close all', none: 'open all' },
    when: during('stroke', 'buffer', 'offset'),
  }),
  overlap: choice('once-per-line', {
    label: 'Overlap',
    options: { allow: 'allow', 'once-per-line': 'once per line', once: 'once' },
    when: during('stroke'),
  }),
  dash: slider(0, { label: 'Dash', min: 0, max: 60, step: 1, when: during('stroke') }),
  gap: slider(10, { label: 'Gap', min: 1, max: 60, step: 1, when: dashed }),
  dashOffset: slider(0, { label: 'Dash offset', min: 0, max: 120, step: 0.5, play: 6, when: dashed }),
  taper: toggle(false, { label: 'Width per point', when: during('stroke') }),
  colors: toggle(false, { label: 'Colour per point', when: during('stroke') }),
  float64: toggle(false, { label: 'Double precision', when: during('stroke', 'triangulate') }),
  side: choice('both', {
    label: 'Side',
    options: { both: 'both', left: 'left', right: 'right' },
    when: during('buffer'),
  }),
  dissolve: toggle(true, { label: 'Dissolve', when: during('buffer') }),
  areas: toggle(true, { label: 'Polygons as areas', when: during('buffer') }),
  look: choice('fill', {
    label: 'Show',
    options: { fill: 'fill', wireframe: 'wireframe', overdraw: 'overdraw' },
    when: during('stroke', 'buffer', 'triangulate'),
  }),
};

export type LineState = StateOf<typeof lineInputs>;

export type LineCall =
  | { name: 'stroke'; parameters: [Sheet['lines'], StrokeOptions] }
  | { name: 'buffer'; parameters: [Sheet['lines'] | Polygons, number, BufferOptions] }
  | { name: 'offset'; parameters: [Sheet['lines'], number, OutlineOptions] }
  | { name: 'triangulate'; parameters: [Polygons, { precision?: 'float32' }] };

/** For each point, how far through its line it is, from 0 to 1. */
function progressOf({ offsets }: Sheet['lines']): number[] {
  return [...offsets.subarray(1)].flatMap((end, line) => {
    const length = end - offsets[line];
    return Array.from({ length }, (_, at) => (length > 1 ? at / (length - 1) : 1));
  });
}

export function callFor({ lines, polygons }: Sheet, state: LineState): LineCall {
  const { job, join, cap, miterLimit, tolerance, distance, side, dissolve } = state;
  const outline: OutlineOptions = {
    join,
    cap,
    miterLimit,
    tolerance,
    closed: state.closed === 'auto' ? undefined : state.closed === 'all',
  };
  const precision = (state.float64 ? 'float64' : 'float32') as 'float32';
  if (job === 'offset') return { name: job, parameters: [lines, distance, outline] };
  if (job === 'triangulate') return { name: job, parameters: [polygons, { precision }] };
  if (job === 'buffer') {
    const input = state.areas && polygons.coords.length > 0 ? polygons : lines;
    return { name: job, parameters: [input, distance, { ...outline, side, dissolve }] };
  }
  const options: StrokeOptions = { ...outline, width: state.width, overlap: state.overlap, precision };
  if (state.dash > 0) Object.assign(options, { dash: [state.dash, state.gap], dashOffset: state.dashOffset });
  if (state.taper) options.width = progressOf(lines).map((part) => state.width * (0.2 + 0.8 * part));
  if (state.colors)
    options.colors = Uint8Array.from(
      progressOf(lines).flatMap((part) => [40 + 200 * part, 115, 200 - 170 * part, 255]),
    );
  return { name: job, parameters: [lines, options] };
}

export interface LineOutput {
  triangles?: Triangles;
  polygons?: Polygons;
  lines?: Polylines;
}

/** Times the call alone, without what is done to draw its result. */
export function perform(call: LineCall): Timed<LineOutput> {
  if (call.name === 'stroke') return timed(() => ({ triangles: stroke(...call.parameters) }));
  if (call.name === 'offset') return timed(() => ({ lines: offset(...call.parameters) }));
  if (call.name === 'triangulate') return timed(() => ({ triangles: triangulate(...call.parameters) }));
  const { value: polygons, milliseconds } = timed(() => buffer(...call.parameters));
  return { value: { polygons, triangles: triangulate(polygons) }, milliseconds };
}
