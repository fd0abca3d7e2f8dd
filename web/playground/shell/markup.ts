// The little markup that lessons are written in. It is for our own prose: text from a file or a link never goes through it.

import temml from 'temml';
import { hues } from '../draw/palette.js';
import { h } from './dom.js';

const colorMacros = Object.fromEntries(
  [...hues, 'muted'].map((name) => [`\\${name}`, `\\class{${name}}{#1}`]),
);

/** TeX as MathML. `\blue{x}` and the other colours of the palette match the figures. */
export function math(source: string, display = false): HTMLElement {
  const element = h('span', { class: 'math' });
  const options = { macros: { ...colorMacros }, trust: true, wrap: '=' as const };
  // Inline mode, unlike display mode, can break a long formula at its equals signs on a phone.
  temml.render(display ? `\\displaystyle ${source}` : source, element, options);
  return element;
}

const inlineRules: [RegExp, (...groups: string[]) => Node][] = [
  [/`([^`]+)`/, (code) => h('code', {}, code)],
  [/\$([^$]+)\$/, (source) => math(source)],
  [/\*\*(.+?)\*\*/, (text) => h('strong', {}, ...inline(text))],
  [/\*(\S[^*]*)\*/, (text) => h('em', {}, ...inline(text))],
  [/\[([^\]]+)\]\(((?:#|https:)[^)\s]+)\)/, (text, href) => h('a', { href }, ...inline(text))],
  [
    new RegExp(`\\{(${hues.join('|')}|muted)\\|((?:\\$[^$]*\\$|[^}])+)\\}`),
    (color, text) => h('span', { class: `term ${color}` }, ...inline(text)),
  ],
];

/** Keeps a number and its unit on one line. */
const unbroken = (text: string) => text.replace(/(\d) (?=(mm|m|km|ms|px)\b)/g, '$1\u00a0');

/** One line of markup: `code`, $tex$, **strong**, *emphasis*, [a link](#/page) and {blue|coloured words}. */
export function inline(text: string): (Node | string)[] {
  const [first] = inlineRules
    .flatMap(([pattern, build]) => {
      const match = pattern.exec(text);
      return match ? [{ match, build }] : [];
    })
    .sort((a, b) => a.match.index - b.match.index);
  if (!first) return [unbroken(text)];
  const { match, build } = first;
  const rest = text.slice(match.index + match[0].length);
  return [unbroken(text.slice(0, match.index)), build(...match.slice(1)), ...inline(rest)];
}

function block(text: string): HTMLElement {
  const heading = /^(#{2,3}) (.*)/s.exec(text);
  if (heading) return h(heading[1] === '##' ? 'h2' : 'h3', {}, ...inline(heading[2]));
  if (text.startsWith('$$')) return h('p', { class: 'equation' }, math(text.slice(2, -2), true));
  return h('p', {}, ...inline(text));
}

/** Paragraphs, `## headings` and `$$equations$$`, separated by blank lines. */
export function prose(text: string): HTMLElement {
  const blocks = text.split(/\n\s*\n/).map((each) => each.trim());
  return h('div', { class: 'prose' }, ...blocks.filter(Boolean).map(block));
}
