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

function ratioCells(row, { node, chromium = {}, scalar = {} }) {
  const result = node[row.name];
  return [
    fastestPeer(result),
    `**${figureOf(row, result)}**`,
    spreadOf(result),
    targetOf(row, result),
    rateOf(result),
    heapOf(result),
    figureOf(row, chromium[row.name]),
    scalar[row.name] ? `${round(result.value / scalar[row.name].value)}×` : '',
  ];
}

function limitCells(row, { node }) {
  const result = node[row.name];
  return [`**${figureOf(row, result)}**`, spreadOf(result), targetOf(row, result), result.note ?? ''];
}

/** The row's cells after its title: from its results, or else as the page has them. */
function cellsOf(row, kept, page) {
  if (kept.node[row.name]) return (row.prepare ? ratioCells : limitCells)(row, kept);
  const line = page.split('\n').find((text) => text.includes(`(\`${row.name}\`) |`));
  return line
    ?.split('|')
    .slice(2, -1)
    .map((cell) => cell.trim());
}

/** Adds the results to those kept in build/, and rewrites the generated part of the page. Other rows stay as they are. */
export function writePage(rows, setting, results) {
  const store = join(root, 'build/bench.json');
  const kept = existsSync(store) ? JSON.parse(readFileSync(store, 'utf8')) : { node: {} };
  kept[setting] = { ...kept[setting], ...results };
  mkdirSync(join(root, 'build'), { recursive: true });
  writeFileSync(store, JSON.stringify(kept));

  const path = join(root, 'docs/performance.md');
  const page = readFileSync(path, 'utf8');
  const measured = rows
    .map((row) => ({ ...row, cells: cellsOf(row, kept, page) }))
    .filter((row) => row.cells);
  const primary = measured.filter((row) => row.prepare && !row.secondary);
  const section = (heading, header, chosen) =>
    `### ${heading}\n\n${table(
      header,
      chosen.map(({ title, name, cells }) => [`${title} (\`${name}\`)`, ...cells]),
    )}`;
  const ratios = [
    'Job',
    'Fastest peer',
    'Ratio',
    'Spread',
    'Target',
    'Our rate',
    'Heap',
    'In Chromium',
    'SIMD gain',
  ];
  const sections = [
    section('Beside the peers', ratios, primary),
    section(
      'On other data',
      ratios,
      measured.filter((row) => row.prepare && row.secondary),
    ),
    section(
      'Limits, growth and the map layers',
      ['Measure', 'Result', 'Spread', 'Target', 'Note'],
      measured.filter((row) => !row.prepare),
    ),
  ];
  const generated = /(<!-- results -->)[\s\S]*(<!-- end of results -->)/;
  writeFileSync(
    path,
    page.replace(generated, (_, start, end) => [start, ...sections, end].join('\n\n')),
  );
  const bars = primary.map(({ title, cells, target }) => ({
    label: title,
    ratio: Number(cells[1].replace(/[^\d.]/g, '')),
    target,
  }));
  writeFileSync(join(root, 'docs/images/performance.svg'), drawChart(bars));
}
