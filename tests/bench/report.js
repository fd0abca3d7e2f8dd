// Puts results into words for the terminal, and into the table and chart of docs/performance.md.

import { readFileSync, writeFileSync } from 'node:fs';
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

const engines = ['node', 'chromium'];
const withSpread = (row, result) => figureOf(row, result) + (spreadOf(result) && ` (${spreadOf(result)})`);
const numberIn = (cell) => Number.parseFloat(cell.replaceAll(',', ''));

/** Of a row's cells, where the engines differ, the lower counts. */
const ratioIn = ([, ...figures]) => Math.min(...figures.slice(0, 2).filter(Boolean).map(numberIn));

/** A row's cells after its title, as the page has them. */
function cellsOn(page, row) {
  const line = page.split('\n').find((text) => text.includes(`(\`${row.name}\`) |`));
  return line
    ?.split('|')
    .slice(2, -1)
    .map((cell) => cell.trim());
}

function cellsWith(earlier, row, engine, result) {
  if (!row.prepare) return [withSpread(row, result), targetOf(row, result), result.note ?? ''];
  const figures = engines.map((name, at) =>
    name === engine ? withSpread(row, result) : (earlier?.[1 + at] ?? ''),
  );
  const cells = [fastestPeer(result), ...figures];
  return [...cells, targetOf(row, { value: ratioIn(cells) })];
}

/** Puts one result on the page, and draws its chart again. Other figures stay as they are. */
export function writePage(rows, row, engine, result) {
  const path = join(root, 'docs/performance.md');
  const page = readFileSync(path, 'utf8');
  const measured = rows
    .map((each) => ({
      ...each,
      cells: each === row ? cellsWith(cellsOn(page, row), row, engine, result) : cellsOn(page, each),
    }))
    .filter(({ cells }) => cells);
  const compared = measured.filter(({ prepare }) => prepare);
  const lines = (chosen) => chosen.map(({ title, name, cells }) => [`${title} (\`${name}\`)`, ...cells]);
  const tables = [
    table(['Job', 'Fastest peer', 'In Node', 'In Chromium', 'Target'], lines(compared)),
    table(['Measure', 'Result', 'Target', 'Note'], lines(measured.filter(({ prepare }) => !prepare))),
  ];
  const generated = /(<!-- results -->)[\s\S]*(<!-- end of results -->)/;
  writeFileSync(
    path,
    page.replace(generated, (_, start, end) => [start, ...tables, end].join('\n\n')),
  );
  const bars = compared
    .filter(({ secondary }) => !secondary)
    .map(({ title, cells, target }) => ({ label: title.replaceAll('`', ''), ratio: ratioIn(cells), target }));
  writeFileSync(join(root, 'docs/images/performance.svg'), drawChart(bars));
}
