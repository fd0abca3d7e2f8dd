import { refuseDetached } from '../../runtime/checks.js';
import { invalid, show } from '../../runtime/errors.js';

/** A view of the same memory. */
export function readBytes(call: string, name: string, source: unknown): Uint8Array {
  refuseDetached(call, name, source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  // Unlike instanceof, the tag holds for a buffer from another realm, as in a test runner's sandbox.
  if (/ArrayBuffer/.test(Object.prototype.toString.call(source)))
    return new Uint8Array(source as ArrayBuffer);
  return invalid(call, `${name} is ${show(source)}; expected an ArrayBuffer or a typed array`);
}

/** The bytes from `start` up to `end`, one character each. */
export function signature(bytes: Uint8Array, start: number, end: number): string {
  return String.fromCharCode(...bytes.subarray(start, end));
}
