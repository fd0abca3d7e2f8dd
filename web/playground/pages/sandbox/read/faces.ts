import { ShapeUtils, Vector2, Vector3 } from 'three';
import { type Content, refuse } from './content.js';

/** A face's triangles. A fan would spill out of a concave face, so that is cut in its own plane. */
function cut(vertices: number[], face: number[]): number[] {
  const points = face.map((corner) => new Vector3().fromArray(vertices, 3 * corner));
  const spokes = points.map((point) => point.clone().sub(points[0]));
  const fan = spokes.slice(2).map((spoke, at) => spokes[at + 1].clone().cross(spoke));
  const normal = fan.reduce((sum, part) => sum.add(part), new Vector3());
  if (fan.every((part) => part.dot(normal) >= 0))
    return face.slice(2).flatMap((corner, at) => [face[0], face[at + 1], corner]);

  const aside = Math.abs(normal.x) > Math.abs(normal.y) ? new Vector3(0, 1, 0) : new Vector3(1, 0, 0);
  const across = aside.cross(normal);
  const up = normal.clone().cross(across);
  const outline = spokes.map((spoke) => new Vector2(spoke.dot(across), spoke.dot(up)));
  return ShapeUtils.triangulateShape(outline, [])
    .flat()
    .map((corner) => face[corner]);
}

/** `vertices` holds x, y and z for each, which stay doubles. Faces count them from 0. */
export function surfaceOf(format: string, vertices: number[], faces: number[][]): Content {
  if (vertices.length % 3 !== 0 || vertices.findIndex((value) => !Number.isFinite(value)) >= 0)
    refuse(`This ${format} has a vertex that is not three numbers.`);
  const exists = (corner: number) => Number.isInteger(corner) && corner >= 0 && 3 * corner < vertices.length;
  const indices: number[] = [];
  for (const [at, face] of faces.entries()) {
    if (!face.every(exists))
      refuse(`In face ${at + 1} of this ${format}, a vertex is missing. Is it cut short?`);
    for (const corner of face.length === 3 ? face : cut(vertices, face)) indices.push(corner);
  }
  if (indices.length === 0)
    refuse(`This ${format} has ${vertices.length ? 'points but ' : ''}no faces. Is it cut short?`);
  return {
    kind: 'surface',
    format,
    notes: [],
    positions: Float64Array.from(vertices),
    indices: Uint32Array.from(indices),
  };
}
