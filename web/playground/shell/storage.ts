/** Storage throws where the reader has blocked it, or it is full. The result is then null. */
export function withStorage<Value>(
  kind: 'localStorage' | 'sessionStorage',
  use: (storage: Storage) => Value,
): Value | null {
  try {
    return use(window[kind]);
  } catch {
    return null;
  }
}
