import { readPrecision } from '../stroke/outline.js';
import { type AnyTriangles, type Triangles, takeTriangles } from '../stroke/results.js';
import { Crossing } from '../runtime/boundary.js';
import { readOptions } from '../runtime/checks.js';
import { activeKernel } from '../runtime/kernel.js';
import { type FlatPolygons, stagePolygons } from './polygons.js';

/**
 * Covers each polygon with triangles that neither overlap nor leave cracks, even where its rings touch or cross.
 * Polygon i owns `indices[ranges[i]]` up to `indices[ranges[i + 1]]`.
 */
export function triangulate(
  polygons: FlatPolygons,
  options: { precision: 'float64' },
): Triangles<Float64Array>;
export function triangulate(polygons: FlatPolygons, options?: { precision?: 'float32' }): Triangles;
export function triangulate(polygons: FlatPolygons, options?: { precision?: string }): AnyTriangles {
  const call = 'triangulate';
  const kernel = activeKernel(call);
  const precision = readPrecision(call, readOptions(call, options).precision);
  return Crossing.run(kernel, call, (crossing) => {
    const { args, rename } = stagePolygons(crossing, 'polygons', polygons);
    crossing.check(kernel.functions.triangulate(...args, precision), rename);
    return takeTriangles(crossing, precision);
  });
}
