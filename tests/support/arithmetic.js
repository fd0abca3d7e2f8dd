// Checks printed equations and comparisons by evaluating them.
//
// A formula comes as plain text, such as `t_{enter} = max(2, 2.44) = 2.44`, with words in double quotes. A printed
// number stands for the interval that rounds to it, so an equation holds if its sides' intervals meet. A comparison
// must hold as it is printed.

/** The numbers from `low` to `high`, printed as `face`. */
const interval = (low, high, face) => ({ low, high, face });
const exactly = (value) => interval(value, value, value);

/** Figures print three digits at least, and drop trailing zeros. */
function printed(text) {
  const value = Number(text);
  const [digits, exponent = 0] = text.split('e');
  const lastDigit = 10 ** (exponent - (digits.split('.')[1]?.length ?? 0));
  const thirdDigit = text === '0' ? 0 : value ? 10 ** (Math.floor(Math.log10(value)) - 2) : lastDigit;
  const half = Math.min(lastDigit, thirdDigit) / 2;
  return interval(value - half, value + half, value);
}

/** Right for any operation that is monotonic in each argument. */
function combine(operation, a, b) {
  const corners = [a.low, a.high].flatMap((x) => [b.low, b.high].map((y) => operation(x, y)));
  return interval(Math.min(...corners), Math.max(...corners), operation(a.face, b.face));
}

const absolute = ({ low, high, face }) =>
  interval(Math.max(0, low, -high), Math.max(-low, high), Math.abs(face));
const add = (a, b) => combine((x, y) => x + y, a, b);
const multiply = (a, b) => combine((x, y) => x * y, a, b);
const power = (a, b) => combine((x, y) => x ** y, b.face % 2 === 0 ? absolute(a) : a, exactly(b.face));
const divide = (a, b) =>
  b.low <= 0 && b.high >= 0 ? interval(-Infinity, Infinity, a.face / b.face) : combine((x, y) => x / y, a, b);

// A value is a list of intervals: one for a number, more for a vector. It is null where a name has no value.
const each = (operation) => (a, b) => {
  if (!a || !b || (a.length !== b.length && a.length > 1 && b.length > 1)) return null;
  return (a.length > 1 ? a : b).map((_, at) => operation(a[at] ?? a[0], b[at] ?? b[0]));
};
const times = each(multiply);
const negative = (a) => times(a, [exactly(-1)]);
const dot = (a, b) =>
  a?.length > 1 && b?.length > 1 ? times(a, b) && [times(a, b).reduce(add)] : times(a, b);
const root = (a) => each(power)(a, [exactly(0.5)]);
const size = (a) =>
  a && (a.length > 1 ? root([a.map((part) => power(part, exactly(2))).reduce(add)]) : [absolute(a[0])]);
const extreme = (choose) => (list) => list && [list.reduce((a, b) => combine(choose, a, b))];

const functions = { max: extreme(Math.max), min: extreme(Math.min), sqrt: root };
const sums = { '+': each(add), '-': (a, b) => each(add)(a, negative(b)) };
const products = {
  '·': dot,
  '×': (a, b) => (a?.length > 1 ? null : times(a, b)),
  '/': each(divide),
};
const orders = { '<': (a, b) => a < b, '≤': (a, b) => a <= b, '>': (a, b) => a > b, '≥': (a, b) => a >= b };

const token = /"[^"]*"(?:_\{.*?\})?|\d+(?:\.\d+)?(?:e-?\d+)?|\p{L}+(?:_\{.*?\})?|\S/gu;
const isNumber = (text) => /^[\d∞]/.test(text) || text === '"NaN"';
const isName = (text) => /^["\p{L}?]/u.test(text) && !isNumber(text);

/** Throws on what it cannot read. */
function evaluate(tokens, names) {
  let at = 0;
  const take = (wanted) => tokens[at] === wanted && ++at > 0;
  const closed = (value, bracket) => (take(bracket) ? value : unreadable());
  const unreadable = () => {
    throw new SyntaxError(`cannot read ${tokens.join(' ')}`);
  };

  function atom() {
    const text = tokens[at++] ?? unreadable();
    if (text === '|') return size(closed(sum(), '|'));
    if (text === '(') {
      const items = [sum()];
      while (take(',')) items.push(sum());
      return closed(items.includes(null) ? null : items.flat(), ')');
    }
    if (text in functions && tokens[at] === '(') return functions[text](atom());
    if (isName(text)) return names.get(text) ?? null;
    if (!isNumber(text)) unreadable();
    return [/^\d/.test(text) ? printed(text) : exactly(text === '∞' ? Infinity : Number.NaN)];
  }

  function factor() {
    if (take('-')) return negative(factor());
    let value = atom();
    if (take('^')) value = each(power)(value, factor());
    if (take('%')) value = times(value, [exactly(0.01)]);
    // Words after a number are its unit.
    if (isNumber(tokens[at - 1]) && /^"[^"]*"$/.test(tokens[at] ?? '') && !isNumber(tokens[at])) at++;
    return value;
  }

  function product() {
    let value = factor();
    for (;;) {
      if (tokens[at] in products) value = products[tokens[at++]](value, factor());
      else if (tokens[at] === '(' || isName(tokens[at] ?? '')) value = times(value, factor());
      else return value;
    }
  }

  function sum() {
    let value = product();
    while (tokens[at] in sums) value = sums[tokens[at++]](value, product());
    return value;
  }

  const value = sum();
  return at === tokens.length ? value : unreadable();
}

/** Cuts a list of tokens at those outside any bracket for which `isCut` holds. */
function cut(tokens, isCut) {
  const parts = [[]];
  const cuts = [];
  let depth = 0;
  for (const text of tokens) {
    depth += Number('([{'.includes(text)) - Number(')]}'.includes(text));
    if (depth === 0 && isCut(text)) {
      cuts.push(text);
      parts.push([]);
    } else parts.at(-1).push(text);
  }
  return { parts, cuts };
}

/** Each chain of sides and relations. A line that starts with a relation goes on from the one before. */
function chainsOf(lines) {
  const joined = lines.join('\n').replace(/\n\s*(?=[=<>≤≥])/g, ' ');
  return joined.split('\n').flatMap((line) => {
    const plain = line.replaceAll('−', '-').replaceAll('⋅', '·');
    const tokens =
      plain.replace(/([\d.]+)\s*×\s*\(10\)\^\(\s*(-?)\s*(\d+)\s*\)/g, '$1e$2$3').match(token) ?? [];
    return cut(tokens, (text) => text === ',' || /:\s*"$/.test(text)).parts.map((clause) => {
      const verdict = /^"\s*is (true|false)"$/.exec(clause.at(-1));
      const { parts, cuts } = cut(
        verdict ? clause.slice(0, -1) : clause,
        (text) => text === '=' || text in orders,
      );
      return { text: clause.join(' '), sides: parts, relations: cuts, claimed: verdict?.[1] !== 'false' };
    });
  });
}

function equal(a, b) {
  if (Number.isNaN(a.face) || Number.isNaN(b.face)) return Number.isNaN(a.face) && Number.isNaN(b.face);
  const noise = 1e-12 * (Number.isFinite(a.face) ? Math.abs(a.face) : 0);
  return a.face === b.face || (a.low <= b.high + noise && b.low <= a.high + noise);
}

const asPrinted = ({ face }) => Number(face.toPrecision(15));

/** A side with words or names in it may be prose. One of bare numbers must be readable. */
function sideValue(side, names) {
  try {
    return evaluate(side, names);
  } catch (error) {
    if (!side.some(isNumber) || side.some((text) => isName(text) && !(text in functions))) return null;
    throw error;
  }
}

/** Checks lines that are on show together. `checked` counts the chains in which there was something to compare. */
export function checkArithmetic(lines) {
  const chains = chainsOf(lines).filter(({ relations }) => relations.length > 0);
  const names = new Map();
  for (const { sides, relations } of chains) {
    const end = relations.findIndex((relation) => relation !== '=');
    const value = sideValue(sides.at(end), new Map());
    if (value && sides[0].length === 1 && isName(sides[0][0]) && !names.has(sides[0][0]))
      names.set(sides[0][0], value);
  }

  const untrue = [];
  let checked = 0;
  for (const { text, sides, relations, claimed } of chains) {
    const values = sides.map((side) => sideValue(side, names));
    const outcomes = relations.flatMap((relation, at) => {
      const right = values[at + 1];
      // The nearest side to the left that is equal to this one and has a value.
      let from = at;
      while (!values[from] && relations[from - 1] === '=') from--;
      const left = values[from];
      if (!left || !right || left === right) return [];
      if (relation !== '=') return orders[relation](asPrinted(left[0]), asPrinted(right[0]));
      return left.length === right.length && left.every((part, axis) => equal(part, right[axis]));
    });
    const trivial =
      sides.length === 2 && sides[0].length === 1 && relations[0] === '=' && isName(sides[0][0]);
    if (outcomes.length > 0 && !trivial) checked++;
    if (outcomes.length > 0 && outcomes.every(Boolean) !== claimed) untrue.push(text);
  }
  return { checked, untrue };
}
