/** A number as a reader wants it: about `digits` significant digits, and never a rounded whole part. */
export function format(value: number, digits = 3): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '∞' : '−∞';
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-4 || size >= 1e9)
      ? Number(value.toPrecision(digits)).toExponential()
      : size >= 10 ** digits
        ? Math.round(value).toLocaleString('en')
        : String(Number(value.toPrecision(digits)));
  return text.replaceAll('-', '−');
}

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

function texNumber(value: number, digits?: number): string {
  if (Number.isNaN(value)) return '\\text{NaN}';
  const text = format(value, digits).replaceAll('−', '-').replaceAll(',', '{,}').replace('∞', '\\infty');
  return `{${text.replace(/e\+?(.*)/, '{\\times}10^{$1}')}}`;
}

/** Two numbers as TeX, with as many digits as it takes to show which is the greater. */
export function distinct(a: number, b: number): [string, string] {
  let digits = 3;
  while (a !== b && digits < 17 && format(a, digits) === format(b, digits)) digits++;
  return [texNumber(a, digits), texNumber(b, digits)];
}

/** TeX with live values: numbers are rounded, vectors become tuples, and strings pass as TeX. */
export function tex(parts: TemplateStringsArray, ...values: (number | ArrayLike<number> | string)[]): string {
  const typeset = values.map((value) => {
    if (typeof value === 'string') return value;
    return typeof value === 'number'
      ? texNumber(value)
      : `(${Array.from(value, (each) => texNumber(each)).join(',\\,')})`;
  });
  return String.raw(parts, ...typeset);
}
