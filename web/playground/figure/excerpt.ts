// Which lines of a C++ file a step ran. It reads the layout that clang-format gives, and lights only what the marks
// prove: a mark that was reached has had every statement before it in its block run, but no branch of theirs.

import type { CodeRef } from './spec.js';

export interface SourceLine {
  number: number;
  text: string;
  /** It ran, or it is in the passage that is quoted. */
  current: boolean;
  /** How much of the text ran: of `if (miss) return;`, only the test. */
  ran: number;
}

const shownLines = 12;
const longestBlock = 30;
const mark = /^\s*RAYSTROKE_OBSERVE\(/;
const control = /^\s*(\} else )?(if|for|while|switch) (constexpr )?\(/;
/** The end of a line that opens a block of statements, as opposed to a list of values. */
const opening = /(\)( const| mutable| -> \S+| \[\[\w+\]\])?|\belse|\bdo|\]) \{$/;
const countedLoop = /^\s*for \(int (\w+) = 0; \1 < [1-9]\d*; \+\+\1\)/;

const depthOf = (text: string) => text.search(/\S/);
const codeOf = (text: string) => text.replace(/\/\/.*/, '').trimEnd();

/** The index of the line that ends the statement or block which starts at `first`. */
function endOf(lines: string[], first: number): number {
  let open = 0;
  for (let at = first; at < lines.length; at++) {
    const code = codeOf(lines[at]);
    open += code.split(/[({]/).length - code.split(/[)}]/).length;
    if (open <= 0 && /[;}]$/.test(code)) return at;
  }
  return first;
}

/**
 * Where the statements before a mark begin: at the start of its block, or with `paragraph` after the nearest blank
 * line or mark.
 */
function startBefore(lines: string[], markAt: number, paragraph: boolean): number {
  const depth = depthOf(lines[markAt]);
  let first = markAt;
  for (let at = markAt - 1; at >= 0; at--) {
    const blank = !lines[at].trim();
    // A deeper line, or a closing brace, belongs to a statement that begins higher up.
    if (blank ? at + 1 < first || !paragraph : depthOf(lines[at]) > depth) continue;
    if (depthOf(lines[at]) < depth || (paragraph && mark.test(lines[at]))) break;
    if (!/^\s*\}/.test(lines[at])) first = at;
  }
  return first;
}

/** Gathers, for each line that ran, how much of it did. */
class Coverage {
  readonly ran = new Map<number, number>();

  constructor(private readonly lines: string[]) {}

  /** The part of a statement that runs whenever it is reached: all of a plain one, and the head of any other. */
  statement(first: number): void {
    const { lines } = this;
    const last = endOf(lines, first);
    const conditional = control.test(lines[first]) && !countedLoop.test(lines[first]);
    let open = 0;
    for (let at = first; at <= last; at++) {
      const code = codeOf(lines[at]);
      this.ran.set(at, code.length);
      if (opening.test(code)) {
        if (countedLoop.test(lines[first])) this.statements(at + 1, last, false);
        return;
      }
      for (const { 0: bracket, index } of conditional ? code.matchAll(/[()]/g) : []) {
        open += bracket === '(' ? 1 : -1;
        if (open > 0) continue;
        this.ran.set(at, index + 1);
        return;
      }
    }
  }

  /** The statements from `first` to just before `end`. Unless that was reached, they stop at one that may jump out. */
  statements(first: number, end: number, reachedEnd: boolean): void {
    for (let at = first; at < end; at++) {
      if (!codeOf(this.lines[at]) || /^\s*#/.test(this.lines[at])) continue;
      const last = endOf(this.lines, at);
      if (!mark.test(this.lines[at])) this.statement(at);
      const text = this.lines.slice(at, last + 1).map(codeOf);
      if (!reachedEnd && /\b(break|continue|return)\b/.test(text.join(' '))) return;
      at = last;
    }
  }

  /** The line that opens a block, if the block starts at `first`. */
  headBefore(first: number): void {
    const code = codeOf(this.lines[first - 1] ?? '');
    if (opening.test(code)) this.ran.set(first - 1, code.length);
  }
}

function coverageOf(lines: string[], line: number, branches: readonly number[]): Map<number, number> {
  const markOn = (number: number) => lines.findLastIndex((text, at) => at < number && mark.test(text));
  const coverage = new Coverage(lines);
  const markAt = markOn(line);
  if (markAt < 0) return coverage.ran;
  const first = startBefore(lines, markAt, true);
  coverage.statements(first, markAt, true);
  if (coverage.ran.size === 0) {
    coverage.headBefore(first);
    const next = endOf(lines, markAt) + 1;
    if (depthOf(lines[next]) === depthOf(lines[markAt]) && !mark.test(lines[next])) coverage.statement(next);
  }
  for (const branch of branches.map(markOn)) {
    if (branch <= first || branch >= markAt) continue;
    const start = startBefore(lines, branch, false);
    coverage.headBefore(start);
    coverage.statements(start, branch, true);
  }
  return coverage.ran;
}

function quotation(lines: string[], { file, find }: { file: string; find: string }): Map<number, number> {
  const first = lines.findIndex((text) => text.includes(find));
  if (first < 0) throw new Error(`${file} does not hold "${find}".`);
  return new Map(Array.from({ length: endOf(lines, first) - first + 1 }, (_, at) => [first + at, 0]));
}

/** The lines that `code` names, with their neighbours, and without the marks that record steps. */
export function excerpt(source: string, code: CodeRef): SourceLine[] {
  const lines = source.split('\n');
  const hidden = new Set<number>();
  for (const [at, text] of lines.entries()) {
    for (let end = mark.test(text) ? endOf(lines, at) : -1; end >= at; end--) hidden.add(end);
  }
  const named = 'line' in code ? coverageOf(lines, code.line, code.branches ?? []) : quotation(lines, code);
  const kept = lines
    .map((text, at) => ({ number: at + 1, text, current: named.has(at), ran: named.get(at) ?? 0 }))
    .filter(({ number }) => !hidden.has(number - 1));
  const first = kept.findIndex(({ current }) => current);
  const count = kept.findLastIndex(({ current }) => current) - first + 1;
  const size = Math.min(Math.max(shownLines, count + 2), longestBlock);
  const before = Math.max(1, Math.ceil((size - count) / 2));
  const start = Math.max(0, Math.min(first - before, kept.length - size));
  return kept.slice(start, start + size);
}
