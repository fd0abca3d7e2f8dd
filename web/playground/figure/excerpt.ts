import type { CodeRef } from './spec.js';

export interface SourceLine {
  number: number;
  text: string;
  current: boolean;
}

const shownLines = 12;
const longestBlock = 30;
const marker = /^\s*RAYSTROKE_OBSERVE\(/;
const depthOf = (text: string) => text.search(/\S/);

/** The index of the line that ends the statement or block which starts at `first`. */
function endOf(lines: string[], first: number): number {
  let open = 0;
  for (let at = first; at < lines.length; at++) {
    const code = lines[at].replace(/\/\/.*/, '').trimEnd();
    open += code.split(/[({]/).length - code.split(/[)}]/).length;
    if (open <= 0 && /[;}]$/.test(code)) return at;
  }
  return first;
}

/** The lines before a marker, back to the previous marker, a blank line or the start of its block. */
function leadingUpTo(lines: string[], hidden: Set<number>, line: number): [number, number] {
  let last = Math.min(line, lines.length) - 1;
  const depth = depthOf(
    lines[
      Math.max(
        0,
        lines.findLastIndex((text, at) => at <= last && marker.test(text)),
      )
    ],
  );
  while (last > 0 && (hidden.has(last) || !lines[last].trim())) last--;
  let first = last;
  const continues = (at: number) => !hidden.has(at) && depthOf(lines[at]) >= depth;
  while (first > 0 && last - first < shownLines - 3 && continues(first) && continues(first - 1)) first--;
  return [first, last];
}

/** The lines that `code` names, with their neighbours, and without the markers that record steps. */
export function excerpt(source: string, code: CodeRef): SourceLine[] {
  const lines = source.split('\n');
  const hidden = new Set<number>();
  for (const [at, text] of lines.entries()) {
    for (let end = marker.test(text) ? endOf(lines, at) : -1; end >= at; end--) hidden.add(end);
  }
  let first: number;
  let last: number;
  if ('line' in code) [first, last] = leadingUpTo(lines, hidden, code.line);
  else {
    first = lines.findIndex((text) => text.includes(code.find));
    if (first < 0) throw new Error(`${code.file} does not hold "${code.find}".`);
    last = endOf(lines, first);
  }
  const kept = lines
    .map((text, at) => ({ number: at + 1, text, current: at >= first && at <= last }))
    .filter(({ number }) => !hidden.has(number - 1));
  const count = kept.filter(({ current }) => current).length;
  const size = Math.min(Math.max(shownLines, count + 2), longestBlock);
  const before = Math.max(1, Math.ceil((size - count) / 2));
  const start = Math.max(0, Math.min(kept.findIndex(({ current }) => current) - before, kept.length - size));
  return kept.slice(start, start + size);
}
