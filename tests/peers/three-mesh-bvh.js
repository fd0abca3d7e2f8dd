import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Triangle, Vector3 } from 'three';
import {
  acceleratedRaycast,
  CENTER,
  CONTAINED,
  INTERSECTED,
  MeshBVH,
  NOT_INTERSECTED,
  ObjectBVH,
  SAH,
} from 'three-mesh-bvh';

/** three-mesh-bvh's tree: 'SAH' is its fastest to query, and 'CENTER' its fastest to build. It reorders a copy of `indices`. */
export function buildPeerTree(positions, indices, strategy = 'SAH') {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry, { strategy: { SAH, CENTER }[strategy] });
}

/** The distance to each ray's first hit, or Infinity. The directions must be unit length. */
export function peerRaycastMany(tree, rays, distances = new Float64Array(rays.length / 6)) {
  const ray = new Ray();
  for (let index = 0; index < distances.length; index++) {
    ray.origin.fromArray(rays, 6 * index);
    ray.direction.fromArray(rays, 6 * index + 3);
    distances[index] = tree.raycastFirst(ray, DoubleSide)?.distance ?? Infinity;
  }
  return distances;
}

/** A tree over the meshes under `root`, each with a tree of its own. */
export function buildPeerScene(root) {
  for (const mesh of root.children) {
    mesh.geometry.boundsTree ??= new MeshBVH(mesh.geometry, { strategy: SAH });
    mesh.raycast = acceleratedRaycast;
  }
  return new ObjectBVH(root, { strategy: SAH });
}

/** The triangles that no one plane of the frustum rules out. */
export function peerTrianglesIn(tree, frustum) {
  const found = [];
  const corner = new Vector3();
  const holds = ({ min, max }) =>
    frustum.planes.every(
      (plane) =>
        plane.distanceToPoint(
          corner.set(
            plane.normal.x > 0 ? min.x : max.x,
            plane.normal.y > 0 ? min.y : max.y,
            plane.normal.z > 0 ? min.z : max.z,
          ),
        ) >= 0,
    );
  tree.shapecast({
    intersectsBounds(box) {
      if (!frustum.intersectsBox(box)) return NOT_INTERSECTED;
      return holds(box) ? CONTAINED : INTERSECTED;
    },
    intersectsRange(offset, count, contained) {
      if (contained) for (let at = offset; at < offset + count; at++) found.push(at);
      else peerTestRange(tree, frustum, offset, count, found);
    },
  });
  return found;
}

const triangle = new Triangle();

function peerTestRange({ geometry: { attributes, index } }, { planes }, offset, count, found) {
  for (let at = offset; at < offset + count; at++) {
    const { a, b, c } = triangle.setFromAttributeAndIndices(
      attributes.position,
      index.getX(3 * at),
      index.getX(3 * at + 1),
      index.getX(3 * at + 2),
    );
    if (
      planes.every(
        (plane) =>
          plane.distanceToPoint(a) >= 0 || plane.distanceToPoint(b) >= 0 || plane.distanceToPoint(c) >= 0,
      )
    )
      found.push(at);
  }
}

export * as three from 'three';
