import { readObject } from '../runtime/checks.js';
import { spaceKernel } from '../runtime/kernel.js';
import { inScope } from '../runtime/scope.js';
import { type VecLike, writeVectorOf } from '../runtime/vectors.js';
import { readBoxHit, readMeshHit, readSideOption, writeRay } from './marshal.js';
import type { Box, BoxHit, Ray, SideOption, TriangleHit } from './types.js';

/**
 * Where a ray meets the triangle a, b, c, edges and corners included. There is no epsilon: whether it hits is
 * decided exactly. A ray in the triangle's plane misses, and so does any ray if the triangle has no area.
 */
export function intersectTriangle(
  ray: Ray,
  a: VecLike,
  b: VecLike,
  c: VecLike,
  options?: SideOption,
): TriangleHit | null {
  const call = 'intersectTriangle';
  const kernel = spaceKernel(call);
  return inScope(kernel, call, (scope) => {
    const layout = kernel.functions.triangleQueryLayout;
    writeRay(scope, ray, layout.ray, 3);
    writeVectorOf(3, call, 'a', a, scope.input, layout.a);
    writeVectorOf(3, call, 'b', b, scope.input, layout.b);
    writeVectorOf(3, call, 'c', c, scope.input, layout.c);
    const side = readSideOption(scope, options);
    scope.send(layout.length);
    if (!scope.check(kernel.functions.hitTriangle(side))) return null;
    const { t, u, v, point, normal, frontFace } = readMeshHit(scope, kernel.scratch, 0);
    return { t, u, v, point, normal, frontFace };
  });
}

/** Where a ray enters and leaves a closed box, in 3D or 2D. A start inside the box is a hit. */
export function intersectBox(ray: Ray, box: Box): BoxHit | null {
  const call = 'intersectBox';
  const kernel = spaceKernel(call);
  return inScope(kernel, call, (scope) => {
    const layout = kernel.functions.boxQueryLayout;
    const dimensions = writeRay(scope, ray, layout.ray);
    const { min, max } = readObject(call, 'box', box);
    writeVectorOf(dimensions, call, 'box.min', min, scope.input, layout.min);
    writeVectorOf(dimensions, call, 'box.max', max, scope.input, layout.max);
    scope.send(layout.length);
    return scope.check(kernel.functions.hitBox()) ? readBoxHit(scope) : null;
  });
}
