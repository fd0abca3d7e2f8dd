import { isObject, refuseDetached } from '../runtime/checks.js';
import { invalid, show } from '../runtime/errors.js';
import type { Attribute } from './types.js';

const isAttribute = (value: unknown): value is Attribute =>
  isObject(value) && typeof value.getX === 'function' && isObject(value.array);

/** An attribute's first `size` numbers for each item, as its getters give them. Anything else passes as it is. */
export function unpackAttribute<Other>(
  call: string,
  name: string,
  value: Attribute | Other,
  size: 1 | 3,
): ArrayLike<number> | Other {
  if (!isAttribute(value)) return value;
  const { array, count, itemSize } = value;
  if (!(itemSize >= size)) invalid(call, `${name}.itemSize is ${show(itemSize)}; expected ${size}`);
  refuseDetached(call, name, array);
  if (!(Number.isInteger(count) && count >= 0 && count <= array.length)) {
    invalid(call, `${name}.count is ${show(count)}, which its array does not hold`);
  }
  const single = array instanceof Float32Array;
  if (single && array.length === size * count) return array;
  const numbers = new (single ? Float32Array : Float64Array)(size * count);
  for (let item = 0; item < count; item++) {
    numbers[size * item] = value.getX(item);
    if (size === 1) continue;
    numbers[3 * item + 1] = value.getY(item);
    numbers[3 * item + 2] = value.getZ(item);
  }
  return numbers;
}
