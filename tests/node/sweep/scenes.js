// Shapes and worlds for the sweep tests.

export const plus = (a, b, scale = 1) => a.map((value, axis) => value + b[axis] * scale);
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const randomVector = (random, reach, dimensions = 3) =>
  Array.from({ length: dimensions }, () => random(-reach, reach));

export function moved(shape, by, scale = 1) {
  const copy = { ...shape };
  for (const key of ['min', 'max', 'center', 'start', 'end'])
    if (key in shape) copy[key] = plus(shape[key], by, scale);
  if (shape.vertices) copy.vertices = shape.vertices.map((vertex) => plus(vertex, by, scale));
  return copy;
}

/** One shape of each kind, holding the origin and within twice `size` of it. */
export function shapesOf(random, size, dimensions = 3) {
  const center = Array(dimensions).fill(0);
  const half = () => center.map(() => random(0.3, 1) * size);
  const [reach, arm] = [half(), randomVector(random, 0.7 * size, dimensions)];
  const cloud = Array.from({ length: 4 }, () => randomVector(random, size, dimensions));
  return [
    { min: plus(center, reach, -1), max: reach },
    { center, halfExtents: half(), rotation: dimensions === 2 ? random(0, 7) : randomVector(random, 1, 4) },
    { center, radius: random(0.3, 1) * size },
    { start: plus(center, arm, -1), end: arm, radius: random(0.2, 0.7) * size },
    { vertices: [...cloud, ...cloud.map((vertex) => plus(center, vertex, -random(0.5, 1)))] },
  ];
}

/** Two triangles for each cell of a grid whose points `place(column, row)` gives. */
export function sheet(columns, rows, place) {
  const positions = [];
  const indices = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const at = positions.push(...place(column, row)) / 3 - 1;
      if (row < rows && column < columns)
        indices.push(at, at + 1, at + columns + 2, at, at + columns + 2, at + columns + 1);
    }
  }
  return { positions, indices };
}

export function trianglesOf({ positions, indices }) {
  const vertex = (at) => positions.slice(3 * indices[at], 3 * indices[at] + 3);
  return Array.from({ length: indices.length / 3 }, (_, index) =>
    [0, 1, 2].map((corner) => vertex(3 * index + corner)),
  );
}

/** A closed cave full of ridges and creases, from 0.7 to 1 times `radius` across, about `center`. */
export function cave(random, radius, center, columns = 16, rows = 10) {
  const depths = Array.from({ length: columns * (rows + 1) }, () => random(0.7, 1));
  return sheet(columns, rows, (column, row) => {
    const pole = row === 0 || row === rows;
    const turn = (2 * Math.PI * (column % columns)) / columns;
    const ring = pole ? 0 : Math.sin((Math.PI * row) / rows);
    const way = [ring * Math.cos(turn), ring * Math.sin(turn), Math.cos((Math.PI * row) / rows)];
    return plus(center, way, radius * depths[row * columns + (pole ? 0 : column % columns)]);
  });
}
