/** Mirrors core/include/raystroke/limits.hpp, so that oversized input is refused before it is copied. */
export const limits = {
  points: 50_000_000,
  primitives: 30_000_000,
  samples: 400_000_000,
  magnitude: 1e30,
} as const;
