import fc from 'fast-check';

const extremes = [
  0,
  -0,
  -1,
  0.5,
  3,
  1e-30,
  5e-324,
  1e-200,
  2 ** 31,
  2 ** 32,
  2 ** 53,
  1e18,
  1e30,
  -1e30,
  1e31,
  1e308,
  NaN,
  Infinity,
  -Infinity,
];
const oddities = [
  undefined,
  null,
  '',
  '1',
  true,
  1n,
  Symbol('odd'),
  () => 1,
  [],
  {},
  [[]],
  Array(3),
  Object.create(null),
  { length: 2 ** 40 },
  { length: 3 },
  new BigInt64Array(6),
  new DataView(new ArrayBuffer(8)),
  new ArrayBuffer(8),
];

export const hostile = fc.oneof(
  { arbitrary: fc.constantFrom(...extremes), weight: 4 },
  { arbitrary: fc.constantFrom(...oddities), weight: 3 },
  {
    arbitrary: fc.anything({ withTypedArray: true, withSparseArray: true, withBigInt: true, withMap: true }),
    weight: 1,
  },
);

function pathsIn(value, path = []) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  return keys.flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

function replaced(value, [key, ...rest], replacement) {
  if (key === undefined) return replacement;
  if (
    typeof value !== 'object' ||
    value === null ||
    (ArrayBuffer.isView(value) && !(value instanceof Uint32Array))
  )
    return value;
  if (ArrayBuffer.isView(value) && typeof replacement !== 'number') return value;
  const copy = Array.isArray(value) || ArrayBuffer.isView(value) ? value.slice() : { ...value };
  copy[key] = replaced(value[key], rest, replacement);
  return copy;
}

/** Good arguments with one to three parts, at any depth, swapped for something hostile. */
export function mutationsOf(parameters) {
  const change = fc.tuple(fc.constantFrom(...pathsIn(parameters)), hostile);
  return fc
    .array(change, { minLength: 1, maxLength: 3 })
    .map((changes) => changes.reduce((value, [path, to]) => replaced(value, path, to), parameters));
}
