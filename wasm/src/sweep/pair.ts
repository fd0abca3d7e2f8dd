import { type Kernel, type SpaceFunctions, spaceKernel } from '../runtime/kernel.js';
import { type CallScope, inScope } from '../runtime/scope.js';
import { readHit } from './answer.js';
import { Request, roleA, roleB, sendPlainBoxes } from './request.js';
import type { Motion, Penetration, Shape, SweepHit } from './types.js';

/**
 * When two moving shapes first touch, from time 0 to 1. Null where they never meet, and where they touch but part or
 * glide along each other. A gap or an overlap within rounding error counts as touching, so a shape moved to the
 * reported time does not start its next sweep in 'overlap'.
 */
export function sweep(a: Shape, motionA: Motion, b: Shape, motionB?: Motion): SweepHit | null {
  const kernel = spaceKernel('sweep');
  const dimensions = sendPlainBoxes(kernel, a, motionA, b, motionB);
  return dimensions
    ? inScope(kernel, 'sweep', sweepSent, dimensions)
    : sweepShapes(kernel, a, motionA, b, motionB);
}

function sweepSent(scope: CallScope<SpaceFunctions>, dimensions: number): SweepHit | null {
  return readHit(scope, dimensions, scope.kernel.functions.sweepPair(dimensions));
}

function sweepShapes(kernel: Kernel<SpaceFunctions>, a: Shape, motionA: Motion, b: Shape, motionB?: Motion) {
  return inScope(kernel, 'sweep', (scope) => {
    const request = new Request(scope, 0);
    request.addShape(roleA, a);
    request.addMotion(roleA, motionA);
    request.addShape(roleB, b);
    if (motionB === undefined) request.addRest(roleB);
    else request.addMotion(roleB, motionB);
    scope.send();
    return sweepSent(scope, request.dimensions);
  });
}

/** The shortest move of `a` that separates it from `b`. Null where they are apart or only touch. */
export function penetration(a: Shape, b: Shape): Penetration | null {
  const kernel = spaceKernel('penetration');
  const hit = inScope(kernel, 'penetration', (scope) => {
    const request = new Request(scope, 0);
    request.addShape(roleA, a);
    request.addShape(roleB, b);
    scope.send();
    return readHit(scope, request.dimensions, kernel.functions.penetratePair(request.dimensions));
  });
  return hit && { normal: hit.normal, depth: hit.depth, point: hit.point };
}
