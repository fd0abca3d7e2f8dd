// Puts results into words for the terminal, and into the table and chart of docs/performance.md.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/browser.js';
import { drawChart } from './chart.js';

const round = (value) => Number(value.toPrecision(value >= 100 ? 3 : 2)).toLocaleString('en');
const unitOf = (row) => (row.prepare || row.unit === 'x' ? '×' : ` ${row.unit}`);
const figureOf = (row, result) => (result ? round(result.value) + unitOf(row) : '');
const spreadOf = ({ spread }) => (Array.isArray(spread) ? spread.map(round).join('–') : '');
const heapOf = ({ heapBytes }) => `${Math.round(heapBytes / 2 ** 20)} MB`;

function targetOf(row, { value }) {
  if (row.atMost !== undefined)
    return `≤ ${row.atMost}${unitOf(row)}${value <= row.atMost ? '' : ' (missed)'}`;
  return row.target === undefined
    ? ''
    : `${row.target}${unitOf(row)}${value >= row.target ? '' : ' (missed)'}`;
}

function rateOf({ items, unit, milliseconds }) {
  const perSecond = (1000 * items) / milliseconds;
  return perSecond >= 1e6 ? `${round(perSecond / 1e6)} M ${unit}/s` : `${round(perSecond)} ${unit}/s`;
}

const fastestPeer = ({ peers }) => Object.keys(peers).sort((a, b) => peers[a] - peers[b])[0];

export function describe(row, result) {
  const times = result.peers && Object.entries({ ours: result.milliseconds, ...result.peers });
  const details = [
    spreadOf(result) && `spread ${spreadOf(result)}`,
    targetOf(row, result) && `target ${targetOf(row, result)}`,
    `heap ${heapOf(result)}`,
    times && `${rateOf(result)}; ${times.map(([name, time]) => `${name} ${round(time)} ms`).join(', ')}`,
    result.note,
  ];
  return `${row.name.padEnd(30)} ${figureOf(row, result).padStart(10)}   ${details.filter(Boolean).join(' | ')}`;
}

const table = (header, lines) =>
  [header, header.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function ratioTable(rows, { node, chromium = {}, scalar = {} }) {
  const lines = rows.map((row) => {
    const result = node[row.name];
    const gain = scalar[row.name] ? `${round(result.value / scalar[row.name].value)}×` : '';
    const inNode = [
      `**${figureOf(row, result)}**`,
      spreadOf(result),
      targetOf(row, result),
      rateOf(result),
      heapOf(result),
    ];
    return [
      `${row.title} (\`${row.name}\`)`,
      fastestPeer(result),
      ...inNode,
      figureOf(row, chromium[row.name]),
      gain,
    ];
  });
  return table(
    ['Job', 'Fastest peer', 'Ratio', 'Spread', 'Target', 'Our rate', 'Heap', 'In Chromium', 'SIMD gain'],
    lines,
  );
}

/** Adds the results to those kept in build/, and rewrites the generated part of the page from them all. */
export function writePage(rows, setting, results) {
  const store = join(root, 'build/bench.json');
  const kept = existsSync(store) ? JSON.parse(readFileSync(store, 'utf8')) : { node: {} };
  kept[setting] = { ...kept[setting], ...results };
  mkdirSync(join(root, 'build'), { recursive: true });
  writeFileSync(store, JSON.stringify(kept));

  const measured = rows.filter((row) => kept.node[row.name]);
  const primary = measured.filter((row) => row.prepare && !row.secondary);
  const others = measured
    .filter((row) => !row.prepare)
    .map((row) => {
      const result = kept.node[row.name];
      return [
        `${row.title} (\`${row.name}\`)`,
        `**${figureOf(row, result)}**`,
        spreadOf(result),
        targetOf(row, result),
        result.note ?? '',
      ];
    });
  const sections = [
    `### Beside the peers\n\n${ratioTable(primary, kept)}`,
    `### On other data\n\n${ratioTable(
      measured.filter((row) => row.prepare && row.secondary),
      kept,
    )}`,
    `### Limits, growth and the map layers\n\n${table(['Measure', 'Result', 'Spread', 'Target', 'Note'], others)}`,
  ];
  const page = join(root, 'docs/performance.md');
  const generated = /(<!-- results -->)[\s\S]*(<!-- end of results -->)/;
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(generated, (_, start, end) => [start, ...sections, end].join('\n\n')),
  );
  if (primary.length === 0) return;
  const bars = primary.map((row) => ({
    label: row.title,
    ratio: kept.node[row.name].value,
    target: row.target,
  }));
  writeFileSync(join(root, 'docs/images/performance.svg'), drawChart(bars));
}
