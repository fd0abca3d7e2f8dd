/** Seeded numbers in [low, high), by default [0, 1): a Weyl sequence through MurmurHash3's finaliser. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return (low = 0, high = 1) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return low + ((high - low) * ((mixed ^ (mixed >>> 16)) >>> 0)) / 2 ** 32;
  };
}

/** The seeds of a property test: `count` of them, or fifty times as many with RAYSTROKE_LONG set. */
export function seeds(count) {
  return Array.from(
    { length: globalThis.process?.env.RAYSTROKE_LONG ? 50 * count : count },
    (_, index) => index + 1,
  );
}

export const pick = (random, choices) => choices[Math.floor(random(0, choices.length))];
