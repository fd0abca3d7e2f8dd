import type { Heights as Sampled } from '../../samples/catalog.js';
import type { Heights, Site, Surface } from './read/content.js';

export function volcanoGrid({ heights, columns, rows, spacing }: Sampled): Heights {
  const northFirst = Float32Array.from(
    heights,
    (_, at) => heights[(rows - 1 - Math.floor(at / columns)) * columns + (at % columns)],
  );
  const site: Site = { origin: [0, (rows - 1) * spacing], step: [spacing, -spacing] };
  return { kind: 'heights', heights: northFirst, columns, rows, spacing: [spacing, spacing], site };
}

/** A closed ring with five bulges. */
export function ringMesh(): Surface {
  const [around, across] = [80, 20];
  const positions: number[] = [];
  const indices: number[] = [];
  const vertex = (step: number, turn: number) => (step % around) * across + (turn % across);
  for (let step = 0; step < around; step++) {
    const angle = (2 * Math.PI * step) / around;
    const thickness = 0.32 + 0.08 * Math.sin(5 * angle);
    for (let turn = 0; turn < across; turn++) {
      const radius = 1 + thickness * Math.cos((2 * Math.PI * turn) / across);
      positions.push(
        radius * Math.cos(angle),
        radius * Math.sin(angle),
        thickness * Math.sin((2 * Math.PI * turn) / across),
      );
      const far = vertex(step + 1, turn + 1);
      indices.push(
        vertex(step, turn),
        vertex(step + 1, turn),
        far,
        vertex(step, turn),
        far,
        vertex(step, turn + 1),
      );
    }
  }
  return { kind: 'surface', positions: new Float64Array(positions), indices: new Uint32Array(indices) };
}
