// "Copy as a Node test": turns a figure's values into source text.

class Source {
  constructor(readonly text: string) {}
}

/** Marks text that `js` must insert as code, not as a string. */
export const raw = (text: string) => new Source(text);

const widestLine = 100;

function list(open: string, items: string[], close: string): string {
  const joined = items.join(', ');
  if (joined.length <= widestLine - 30)
    return open === '{' && joined ? `{ ${joined} }` : open + joined + close;
  const lines = [''];
  for (const item of items) {
    const last = lines[lines.length - 1];
    if (last && (open === '{' || last.length + item.length > widestLine - 10)) lines.push('');
    lines[lines.length - 1] += `${item}, `;
  }
  return `${open}\n${indent(lines.map((line) => line.trimEnd()).join('\n'))}\n${close}`;
}

const indent = (text: string) => text.replace(/^(?=.)/gm, '  ');

/** Source that evaluates to exactly this value: -0, NaN, infinities and typed arrays included. */
function literal(value: unknown): string {
  if (value instanceof Source) return value.text;
  if (typeof value === 'string') return /^[\w -]*$/.test(value) ? `'${value}'` : JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (Array.isArray(value)) return list('[', value.map(literal), ']');
  if (ArrayBuffer.isView(value))
    return `new ${value.constructor.name}(${literal(Array.from(value as Uint8Array))})`;
  const fields = Object.entries(value).map(
    ([key, item]) => `${/^[a-z_]\w*$/i.test(key) ? key : JSON.stringify(key)}: ${literal(item)}`,
  );
  return list('{', fields, '}');
}

/** JavaScript with live values, which are written as exact literals. */
export function js(parts: TemplateStringsArray, ...values: unknown[]): string {
  const margin = /\n( *)\S/.exec(parts.join('.'))?.[1] ?? '';
  const unindented = parts.map((part) => part.replaceAll(`\n${margin}`, '\n'));
  return String.raw({ raw: unindented }, ...values.map(literal)).trim();
}

const kernelCalls =
  /(?<![.\w])(stroke|buffer|offset|triangulate|union|intersection|difference|xor|toRings|fromRings|intersectTriangle|intersectBox|sweep|penetration|Mesh|BoxSet|Terrain|Scene)(?=\()/g;

/** Helpers that a test's body may call; each is included only where it is used. */
const helpers = {
  near: `function near(actual, expected, tolerance = 1e-9 * Math.max(1, Math.abs(expected))) {
  assert.ok(actual === expected || Math.abs(actual - expected) <= tolerance, \`\${actual} is not \${expected}\`);
}`,
  area: `function area({ positions, indices }) {
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(2 * indices[at + corner]));
    sum += Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
  return sum;
}`,
};

/** A whole test file. Calls of the kernel, and uses of `explain.` and `geo.`, get their imports. */
export function nodeTest(title: string, body: string, link: string): string {
  const names = new Set(['init', ...(body.match(kernelCalls) ?? [])]);
  const explains = /(?<![.\w])explain\./.test(body);
  return [
    '// Save as figure.test.mjs where raystroke is installed, then run: node --test figure.test.mjs',
    `// ${link}`,
    "import assert from 'node:assert/strict';",
    "import { test } from 'node:test';",
    `import { ${[...names].sort().join(', ')} } from 'raystroke';`,
    ...(explains ? ["import * as explain from 'raystroke/explain';"] : []),
    ...(/(?<![.\w])geo\./.test(body) ? ["import * as geo from 'raystroke/geo';"] : []),
    '',
    'await init();',
    ...(explains ? ['await explain.init();'] : []),
    '',
    `test(${literal(title)}, () => {\n${indent(body)}\n});`,
    ...Object.entries(helpers).flatMap(([name, text]) => (body.includes(`${name}(`) ? ['', text] : [])),
    '',
  ].join('\n');
}
