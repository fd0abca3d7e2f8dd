import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { CENTER, MeshBVH, SAH } from 'three-mesh-bvh';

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

export * as three from 'three';
