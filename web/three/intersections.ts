// A Scene's hit in the form that three's Raycaster gives it.

import {
  BackSide,
  FrontSide,
  type Intersection,
  Matrix4,
  type Mesh,
  Ray,
  type Raycaster,
  Triangle,
  Vector2,
  Vector3,
} from 'three';
import type { SceneHit } from '../../wasm/src/ray/index.js';
import { isBatched, isInstanced } from './copies.js';
import type { Tree } from './trees.js';

/** One object of the Scene. */
export interface Placed {
  source: Mesh;
  slot: number;
  tree: Tree;
  matrix: Matrix4;
}

const toLocal = new Matrix4();
const localRay = new Ray();
const triangle = new Triangle();
const point = new Vector3();
const corner = new Vector3();

/** The indices of the materials that draw this side of the triangle that starts at corner `first`. */
function materialsShowing({ geometry, material }: Mesh, first: number, frontFace: boolean): number[] {
  const hidden = frontFace ? BackSide : FrontSide;
  if (!Array.isArray(material)) return material && material.side !== hidden ? [0] : [];
  return geometry.groups
    .filter(({ start, count }) => first >= start && first < start + count)
    .map(({ materialIndex = 0 }) => materialIndex)
    .filter((index) => material[index] && material[index].side !== hidden);
}

function interpolate<Vector extends Vector2 | Vector3>(
  source: Mesh,
  name: string,
  vertices: number[],
  weights: Vector3,
  sum: Vector,
): Vector {
  for (let at = 0; at < 3; at++) {
    // Older versions of three do not morph or skin these.
    if (source.getVertexAttribute) source.getVertexAttribute(name, vertices[at], corner);
    else corner.fromBufferAttribute(source.geometry.attributes[name], vertices[at]);
    sum.addScaledVector(corner as Vector2 & Vector3, weights.getComponent(at));
  }
  return sum;
}

/** Adds nothing where the object's layers or materials hide the hit, and more than one where groups overlap. */
export function addIntersections(
  intersections: Intersection[],
  { source, slot, tree, matrix }: Placed,
  hit: SceneHit,
  raycaster: Raycaster,
): void {
  if (!source.layers.test(raycaster.layers)) return;
  const { index, attributes } = source.geometry;
  const first = tree.start + 3 * hit.index;
  const vertices = [first, first + 1, first + 2].map((at) => (index ? index.getX(at) : at));
  const [a, b, c] = vertices;
  source.getVertexPosition(a, triangle.a);
  source.getVertexPosition(b, triangle.b);
  source.getVertexPosition(c, triangle.c);
  localRay.copy(raycaster.ray).applyMatrix4(toLocal.copy(matrix).invert());
  const normal = triangle.getNormal(new Vector3());

  for (const materialIndex of materialsShowing(source, first, normal.dot(localRay.direction) < 0)) {
    const barycoord = new Vector3();
    triangle.getBarycoord(point.fromArray(hit.point).applyMatrix4(toLocal), barycoord);
    const found: Intersection = {
      distance: hit.t * raycaster.ray.direction.length(),
      point: new Vector3().fromArray(hit.point),
      object: source,
      face: { a, b, c, normal, materialIndex },
      barycoord,
      faceIndex: Math.floor(first / 3),
    };
    if (attributes.uv) found.uv = interpolate(source, 'uv', vertices, barycoord, new Vector2());
    if (attributes.uv1) found.uv1 = interpolate(source, 'uv1', vertices, barycoord, new Vector2());
    if (attributes.normal) {
      found.normal = interpolate(source, 'normal', vertices, barycoord, new Vector3());
      if (found.normal.dot(localRay.direction) > 0) found.normal.negate();
    }
    if (isInstanced(source)) found.instanceId = slot;
    if (isBatched(source)) found.batchId = slot;
    intersections.push(found);
  }
}
