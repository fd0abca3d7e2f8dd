/** Long, thin, slanting triangles round a waist, as nine numbers for each. */
export function straws(count = 384) {
  const rim = (straw = 0, z = 0) => {
    const angle = (2 * Math.PI * straw) / count + 0.36 * z;
    return [3.2 * Math.cos(angle), 3.2 * Math.sin(angle), z];
  };
  return Array.from({ length: count }, (_, straw) => {
    const end = straw % 2 ? 3 : -3;
    return [...rim(straw, end), ...rim(straw + 1.6, end), ...rim(straw, -end)];
  }).flatMap((corners) => corners.map((value) => Math.round(1e4 * value) / 1e4));
}
