// Speeds up three's Raycaster on a mesh, and gives the intersections that three would.

import { Mesh } from 'raystroke';
import { BackSide, DoubleSide, FrontSide, Matrix4, Triangle, Vector2, Vector3 } from 'three';

const sides = { [FrontSide]: 'front', [BackSide]: 'back', [DoubleSide]: 'both' };
const interpolated = { uv: Vector2, uv1: Vector2, normal: Vector3 };
const toLocal = new Matrix4();

/**
 * Replaces `object.raycast`; call `await init()` first. Set `raycaster.firstHitOnly` if the nearest hit is enough.
 * Call `refit()` on the result after moving vertices, and `dispose()` to undo it all.
 */
export function accelerate(object) {
  const mesh = new Mesh(positionsOf(object.geometry), object.geometry.index?.array);

  object.raycast = (raycaster, intersections) => {
    // The local direction is not normalised, so t stays a distance in the world, however the object is scaled.
    const { origin, direction } = raycaster.ray;
    toLocal.copy(object.matrixWorld).invert();
    const ray = {
      origin: origin.clone().applyMatrix4(toLocal),
      direction: direction.clone().applyMatrix4(toLocal.setPosition(0, 0, 0)),
      near: raycaster.near,
      far: raycaster.far,
    };
    if (!(ray.direction.lengthSq() > 0)) return; // The object is scaled to nothing.

    const { drawRange } = object.geometry;
    const uniform = !Array.isArray(object.material) && drawRange.start === 0 && drawRange.count === Infinity;
    const options = { side: uniform ? sides[object.material.side] : 'both' };
    const hits =
      uniform && raycaster.firstHitOnly ? [mesh.raycast(ray, options)] : mesh.raycastAll(ray, options);
    for (const hit of hits) {
      for (const materialIndex of hit ? materialsShowing(object, hit) : []) {
        intersections.push(describe(object, ray, hit, materialIndex));
      }
    }
  };

  return {
    refit: () => mesh.refit(positionsOf(object.geometry)),
    dispose() {
      delete object.raycast;
      mesh.dispose();
    },
  };
}

/** A plain attribute's array passes as it is. Interleaved and quantised ones are unpacked. */
function positionsOf({ attributes: { position } }) {
  if (position.array instanceof Float32Array && !position.isInterleavedBufferAttribute) return position.array;
  return new Float64Array(3 * position.count).map((_, at) =>
    position.getComponent(Math.floor(at / 3), at % 3),
  );
}

/** The indices of the materials that draw the side of the triangle that was hit. */
function materialsShowing({ geometry, material }, hit) {
  const covers = ({ start, count }) => 3 * hit.triangle >= start && 3 * hit.triangle < start + count;
  const shows = ({ side }) => side !== (hit.frontFace ? BackSide : FrontSide);
  if (!covers(geometry.drawRange)) return [];
  if (!Array.isArray(material)) return shows(material) ? [0] : [];
  return geometry.groups
    .filter((group) => covers(group) && shows(material[group.materialIndex]))
    .map((group) => group.materialIndex);
}

function describe(object, ray, hit, materialIndex) {
  const { index, attributes } = object.geometry;
  const [a, b, c] = [0, 1, 2].map(
    (corner) => index?.getX(3 * hit.triangle + corner) ?? 3 * hit.triangle + corner,
  );
  const intersection = {
    object,
    distance: hit.t,
    point: new Vector3(...hit.point).applyMatrix4(object.matrixWorld),
    faceIndex: hit.triangle,
    face: { a, b, c, normal: new Vector3(...hit.normal), materialIndex },
    barycoord: new Vector3(1 - hit.u - hit.v, hit.u, hit.v),
  };
  for (const [name, Vector] of Object.entries(interpolated)) {
    if (!attributes[name]) continue;
    intersection[name] = Triangle.getInterpolatedAttribute(
      attributes[name],
      a,
      b,
      c,
      intersection.barycoord,
      new Vector(),
    );
  }
  if (intersection.normal?.dot(ray.direction) > 0) intersection.normal.negate();
  return intersection;
}
