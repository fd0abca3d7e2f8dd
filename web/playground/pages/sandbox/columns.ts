// Shows which columns of a table were taken, and lets the user take others.

import { h } from '../../kit.js';
import type { Columns, Table } from './read/content.js';

function summaryOf({ headings, columns }: Table): string {
  if (!columns) return 'Choose the columns';
  const { x, y, z, lines, geographic } = columns;
  const rows =
    lines === 'points'
      ? 'separate points'
      : lines.length > 0
        ? `a line for each “${lines.map((at) => headings[at]).join('” and “')}”`
        : 'one line';
  const height = z === undefined ? '' : `, height “${headings[z]}”`;
  return `Columns: ${geographic ? 'longitude' : 'x'} “${headings[x]}”, ${geographic ? 'latitude' : 'y'} “${headings[y]}”${height}; ${rows}`;
}

function select(label: string, options: [value: string, words: string][], chosen: string) {
  const element = h(
    'select',
    {},
    ...options.map(([value, words]) => h('option', { value, selected: value === chosen }, words)),
  );
  return { element, row: h('label', {}, h('span', { class: 'name' }, label), element) };
}

export function columnPicker(table: Table, apply: (columns: Columns) => void, open = false): HTMLElement {
  const { headings, firstRow, columns } = table;
  const named = headings.map((heading, at): [string, string] => [
    String(at),
    `${heading.slice(0, 40)} (${firstRow[at]?.slice(0, 20) ?? ''})`,
  ]);
  const choose: [string, string] = ['', 'Choose…'];
  const x = select('Longitude or x', [choose, ...named], String(columns?.x ?? ''));
  const y = select('Latitude or y', [choose, ...named], String(columns?.y ?? ''));
  x.element.required = y.element.required = true;
  const z = select('Height', [['none', 'None'], ...named], String(columns?.z ?? 'none'));
  const system = select(
    'Coordinates',
    [
      ['degrees', 'Degrees'],
      ['plain', 'Plain x and y'],
    ],
    columns?.geographic === false ? 'plain' : 'degrees',
  );
  const found = Array.isArray(columns?.lines) && columns.lines.length > 1 ? [columns.lines] : [];
  const groups = [...found, ...headings.map((_, at) => [at])].map((some): [string, string] => [
    JSON.stringify(some),
    `A line for each ${some.map((at) => headings[at].slice(0, 40)).join(' and ')}`,
  ]);
  const lines = select(
    'Rows',
    [['[]', 'One line'], ['"points"', 'Separate points'], ...groups],
    JSON.stringify(columns?.lines ?? []),
  );
  const onsubmit = (event: Event) => {
    event.preventDefault();
    apply({
      x: Number(x.element.value),
      y: Number(y.element.value),
      z: z.element.value === 'none' ? undefined : Number(z.element.value),
      lines: JSON.parse(lines.element.value),
      geographic: system.element.value === 'degrees',
    });
  };
  return h(
    'details',
    { class: 'columns', open },
    h('summary', {}, summaryOf(table)),
    h(
      'form',
      { onsubmit },
      ...[x, y, z, system, lines].map(({ row }) => row),
      h('button', { class: 'button primary' }, 'Use these columns'),
    ),
  );
}
