import { Crossing } from '../runtime/boundary.js';
import { activeKernel, type Kernel } from '../runtime/kernel.js';
import { readHit } from './answer.js';
import { isHull, Request, roleA, roleB, sendBoxes } from './request.js';
import type { Motion, Penetration, Shape, SweepHit } from './types.js';

/**
 * When two moving shapes first touch, from time 0 to 1. Null where they never meet, and where they touch but part or
 * glide along each other. A gap or an overlap within rounding error counts as touching, so a shape moved to the
 * reported time does not start its next sweep in 'overlap'.
 */
export function sweep(a: Shape, motionA: Motion, b: Shape, motionB?: Motion): SweepHit | null {
  const call = 'sweep';
  const kernel = activeKernel(call);
  const dimensions = sendBoxes(kernel, a, motionA, b, motionB);
  if (dimensions) return readHit(kernel, { call, dimensions }, kernel.functions.sweepPair(dimensions));
  if (!isHull(a) && !isHull(b)) return sweepPair(kernel, new Request(call, 0), a, motionA, b, motionB);
  return Crossing.run(kernel, call, (crossing) =>
    sweepPair(kernel, new Request(call, 0, crossing), a, motionA, b, motionB),
  );
}

function sweepPair(kernel: Kernel, request: Request, a: Shape, motionA: Motion, b: Shape, motionB?: Motion) {
  request.addShape(roleA, a);
  request.addMotion(roleA, motionA);
  request.addShape(roleB, b);
  if (motionB === undefined) request.addRest(roleB);
  else request.addMotion(roleB, motionB);
  request.send(kernel);
  return readHit(kernel, request, kernel.functions.sweepPair(request.dimensions));
}

/** The shortest move of `a` that separates it from `b`. Null where they are apart or only touch. */
export function penetration(a: Shape, b: Shape): Penetration | null {
  const call = 'penetration';
  const kernel = activeKernel(call);
  const hit = Crossing.run(kernel, call, (crossing) => {
    const request = new Request(call, 0, crossing);
    request.addShape(roleA, a);
    request.addShape(roleB, b);
    request.send(kernel);
    return readHit(kernel, request, kernel.functions.penetratePair(request.dimensions));
  });
  return hit && { normal: hit.normal, depth: hit.depth, point: hit.point };
}
