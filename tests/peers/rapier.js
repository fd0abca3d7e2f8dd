// Rapier's SIMD build, asked the same questions as our sweeps.

import rapier from '@dimforge/rapier3d-simd-compat';

await rapier.init();

const origin = { x: 0, y: 0, z: 0 };
const upright = { x: 0, y: 0, z: 0, w: 1 };
const vectorAt = (numbers, at = 0) => ({ x: numbers[at], y: numbers[at + 1], z: numbers[at + 2] });

/** From one of our spheres or oriented boxes. */
export function peerBody({ center, radius, halfExtents, rotation }) {
  return {
    shape: halfExtents ? new rapier.Cuboid(...halfExtents) : new rapier.Ball(radius),
    position: vectorAt(center),
    rotation: rotation ? { ...vectorAt(rotation), w: rotation[3] } : upright,
  };
}

/** The time of impact of two peer bodies, or Infinity. */
export function peerSweep(a, velocityA, b, velocityB) {
  const hit = a.shape.castShape(
    a.position,
    a.rotation,
    velocityA,
    b.shape,
    b.position,
    b.rotation,
    velocityB,
    0,
    1,
    true,
  );
  return hit?.time_of_impact ?? Infinity;
}

export class PeerMesh {
  #world = new rapier.World(origin);

  constructor(positions, indices) {
    this.#world.createCollider(rapier.ColliderDesc.trimesh(positions, indices));
    this.#world.step();
  }

  /** As our `sweepMany`, for a body at the origin. */
  sweepMany({ shape, rotation }, moves) {
    return new Float64Array(moves.length / 6).map((_, index) => {
      const hit = this.#world.castShape(
        vectorAt(moves, 6 * index),
        rotation,
        vectorAt(moves, 6 * index + 3),
        shape,
        0,
        1,
        true,
      );
      return hit?.time_of_impact ?? Infinity;
    });
  }

  /** Returns a function that takes one step of a capsule whose middle is at `place`, with z up. */
  walker({ halfHeight, radius, stepHeight, snap }) {
    const capsule = rapier.ColliderDesc.capsule(halfHeight, radius).setRotation({
      x: Math.SQRT1_2,
      y: 0,
      z: 0,
      w: Math.SQRT1_2,
    });
    const collider = this.#world.createCollider(capsule);
    const controller = this.#world.createCharacterController(0.01);
    controller.setUp({ x: 0, y: 0, z: 1 });
    controller.enableAutostep(stepHeight, 0.1, false);
    controller.enableSnapToGround(snap);
    return (place, step) => {
      collider.setTranslation(vectorAt(place));
      controller.computeColliderMovement(collider, vectorAt(step));
      const { x, y, z } = controller.computedMovement();
      return [x, y, z];
    };
  }

  dispose() {
    this.#world.free();
  }
}
