import { invalid, show, tooLarge } from './errors.js';
import { limits } from './limits.js';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** A plain or typed array; its items are not checked. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return isObject(value) && Number.isInteger(value.length) && (value.length as number) >= 0;
}

/** True for a number that is finite and within the kernel's range. */
export function inRange(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= limits.magnitude;
}

/** Explains why a value is not `inRange`. */
export function badNumber(call: string, name: string, value: unknown): never {
  const why = typeof value !== 'number' ? ', not a number' : Number.isFinite(value) ? ', beyond 1e30' : '';
  return invalid(call, `${name} is ${show(value)}${why}`);
}

export function readNumber(call: string, name: string, value: unknown, fallback?: number): number {
  if (value === undefined && fallback !== undefined) return fallback;
  return inRange(value) ? value : badNumber(call, name, value);
}

/** As `readNumber`, where Infinity stands for no limit. */
export function readBound(call: string, name: string, value: unknown, fallback?: number): number {
  return value === Infinity ? value : readNumber(call, name, value, fallback);
}

export function readBoolean(call: string, name: string, value: unknown): boolean | undefined {
  if (value === undefined || typeof value === 'boolean') return value;
  return invalid(call, `${name} is ${show(value)}; expected true or false`);
}

/** One of `choices`; the first, or `fallback`, when it is left out. */
export function readChoice<Choice extends string>(
  call: string,
  name: string,
  value: unknown,
  choices: readonly Choice[],
  fallback: Choice = choices[0],
): Choice {
  if (value === undefined) return fallback;
  if (choices.includes(value as Choice)) return value as Choice;
  return invalid(call, `${name} is ${show(value)}; expected one of ${choices.join(', ')}`);
}

export function readObject<T>(call: string, name: string, value: T): NonNullable<T> {
  return isObject(value) ? value : invalid(call, `${name} is ${show(value)}; expected an object`);
}

/** An array whose memory was transferred away looks empty, and must not be taken for empty input. */
export function refuseDetached(call: string, name: string, value: unknown): void {
  const buffer = ArrayBuffer.isView(value) ? value.buffer : value;
  if (!(buffer instanceof ArrayBuffer) || buffer.byteLength > 0) return;
  try {
    // Node 20 has no `detached` property.
    buffer.slice(0);
  } catch {
    invalid(call, `${name} is detached: its memory was transferred, perhaps to a worker`);
  }
}

/** Checks that `value` is a list of at most `most` whole groups of `groupSize` items, and counts the groups. */
export function countGroups(
  call: string,
  name: string,
  value: unknown,
  groupSize: number,
  most: number,
): number {
  if (!isList(value)) invalid(call, `${name} is ${show(value)}; expected an array`);
  if (value.length === 0) refuseDetached(call, name, value);
  const groups = value.length / groupSize;
  if (groups > most) tooLarge(call, `${name} has ${value.length} items; the limit is ${most * groupSize}`);
  if (!Number.isInteger(groups))
    invalid(call, `${name} has ${value.length} items, not a multiple of ${groupSize}`);
  return groups;
}
