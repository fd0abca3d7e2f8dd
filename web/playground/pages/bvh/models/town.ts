/** Small boxes in clusters, each as min then max. */
export function town(count = 64) {
  let seed = 11;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const clusters = [
    [-4.6, 2],
    [-2.4, -2.2],
    [1.2, 1.6],
    [4.8, -1.6],
    [5.6, 2.6],
  ];
  return Array.from({ length: count }, (_, index) => {
    const reach = 1.9 * Math.sqrt(random());
    const angle = 2 * Math.PI * random();
    const [x, y] = clusters[index % clusters.length];
    const center = [x + reach * Math.cos(angle), y + 0.8 * reach * Math.sin(angle)];
    const half = center.map(() => (0.7 + random()) / Math.sqrt(count));
    return [-1, 1].flatMap((side) =>
      center.map((at, axis) => Math.round(1e4 * (at + side * half[axis])) / 1e4),
    );
  }).flat();
}
