import { linesKernel } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { TriangleCollector } from '../stroke/collector.js';
import { readPrecision } from '../stroke/outline.js';
import type { AnyTriangles, Triangles } from '../stroke/results.js';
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
  const kernel = linesKernel(call);
  const { functions } = kernel;
  const precision = readPrecision(call, readOptions(call, options, ['precision']).precision);
  return inScope(kernel, call, (scope) => {
    const staged = stagePolygons(scope, 'polygons', polygons);
    scope.check(functions.triangulate(staged.polygons, functions.Precision[precision]), staged.rename);
    return new TriangleCollector(scope, precision).finish();
  });
}
