export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const summarise = (values) => ({
  value: median(values),
  spread: [Math.min(...values), Math.max(...values)],
});

/** The median of `count` calls, for the rows that have no peer. */
export function medianMilliseconds(work, count = 5) {
  return median(
    Array.from({ length: count }, () => {
      const start = performance.now();
      work();
      return performance.now() - start;
    }),
  );
}
