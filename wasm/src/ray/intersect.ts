import { check, scratchOf } from '../runtime/boundary.js';
import { readObject } from '../runtime/checks.js';
import { activeKernel } from '../runtime/kernel.js';
import { type VecLike, writeVectorOf } from '../runtime/vectors.js';
import { afterRay, readBoxHit, readSide, readTriangleHit, writeRay } from './marshal.js';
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
  const kernel = activeKernel(call);
  const scratch = scratchOf(kernel);
  writeRay(call, ray, scratch, 3);
  writeVectorOf(3, call, 'a', a, scratch, afterRay);
  writeVectorOf(3, call, 'b', b, scratch, afterRay + 3);
  writeVectorOf(3, call, 'c', c, scratch, afterRay + 6);
  const found = check(kernel, call, kernel.functions.triangleHit(readSide(call, options)));
  return found ? readTriangleHit(scratch) : null;
}

/** Where a ray enters and leaves a closed box, in 3D or 2D. A start inside the box is a hit. */
export function intersectBox(ray: Ray, box: Box): BoxHit | null {
  const call = 'intersectBox';
  const kernel = activeKernel(call);
  const scratch = scratchOf(kernel);
  const dimensions = writeRay(call, ray, scratch);
  const { min, max } = readObject(call, 'box', box);
  writeVectorOf(dimensions, call, 'box.min', min, scratch, afterRay);
  writeVectorOf(dimensions, call, 'box.max', max, scratch, afterRay + 3);
  return check(kernel, call, kernel.functions.boxHit()) ? readBoxHit(scratch) : null;
}
