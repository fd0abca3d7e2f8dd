import type { Terrain as NativeTerrain } from '#glue/raystroke-space.js';
import type { Filter, MeshHit, Ray, SideOption } from '../ray/types.js';
import { raycastSurface, World, type WorldHandle } from '../ray/world.js';
import { countGroups, readBound, readNumber, refuseDetached } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { liveHandle } from '../runtime/handle.js';
import { spaceKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { type Floats, readVector, type VecLike, writeVectorOf } from '../runtime/vectors.js';
import { type Lines, stageLines } from '../stroke/input.js';
import { copyPolylines, type Polylines } from '../stroke/results.js';
import { type Grid, stageGrid } from './grid.js';
import { readSight, type Sight } from './sight.js';

export interface ViewshedOptions {
  /** How far above each sample to look. Default 0. */
  targetHeight?: number;
  /** Samples farther than this in x and y are 0. Default: no limit. */
  radius?: number;
}

/** Points cross this many at a time, so that they are still in the cache when the kernel reads them. */
const chunkSize = 4096;

/** A height grid that answers every query from one surface of triangles. It is solid below, to sight lines and shapes. */
export class Terrain extends World {
  /** @internal */
  declare readonly handle: WorldHandle<NativeTerrain>;

  constructor(grid: Grid) {
    const kernel = spaceKernel('Terrain');
    const native = inScope(kernel, 'Terrain', (scope) =>
      scope.check(kernel.functions.Terrain.create(stageGrid(scope, grid))),
    );
    super(kernel, native);
  }

  /** Null over a hole or off the grid. The outer edge and the rim of a hole are ground. */
  heightAt(x: number, y: number): number | null {
    const call = 'heightAt';
    const handle = liveHandle(call, this, this instanceof Terrain);
    const height = handle.native(call).heightAt(readNumber(call, 'x', x), readNumber(call, 'y', y));
    return Number.isNaN(height) ? null : height;
  }

  /** `points` holds x, y per point. A height is NaN where there is no ground. `out` may be longer than is needed. */
  heightsAt(points: Floats, options?: { out?: Float64Array }): Float64Array {
    const call = 'heightsAt';
    const handle = liveHandle(call, this, this instanceof Terrain);
    const count = countGroups(call, 'points', points, 2, limits.points);
    const { out } = readOptions(call, options, ['out']);
    refuseDetached(call, 'out', out);
    if (out !== undefined && !(out instanceof Float64Array && out.length >= count)) {
      invalid(call, `out must be a Float64Array with room for ${count} heights`);
    }
    return inScope(handle.kernel, call, (scope) => {
      const heights = out ?? scope.create(Float64Array, count);
      const input = scope.reserve(Float64Array, 2 * chunkSize);
      const output = scope.reserve(Float64Array, chunkSize);
      for (let first = 0; first < count; first += chunkSize) {
        output.length = Math.min(count - first, chunkSize);
        input.length = 2 * output.length;
        scope.write('points', Float64Array, input, points, 2 * first);
        scope.check(
          handle.native(call).heightsAt(input, output),
          (subject, index = 0) => `${subject}[${2 * first + index}]`,
        );
        heights.set(scope.view(Float64Array, output), first);
      }
      return heights.length === count ? heights : heights.subarray(0, count);
    });
  }

  /**
   * The nearest hit, from above or below. The front is the top, whatever the signs of the spacing: a triangle's
   * corners a, b, c run counter-clockwise from above, starting at sample (c, r).
   */
  raycast(ray: Ray, options?: SideOption & Filter): MeshHit | null {
    return raycastSurface(liveHandle('raycast', this, this instanceof Terrain), ray, options);
  }

  /** Touching the ground, at an end or between, does not block. An end that is under the ground does. */
  lineOfSight(from: VecLike, to: VecLike): Sight {
    const call = 'lineOfSight';
    const handle = liveHandle(call, this, this instanceof Terrain);
    return inScope(handle.kernel, call, (scope) => {
      const layout = handle.kernel.functions.sightQueryLayout;
      writeVectorOf(3, call, 'from', from, scope.input, layout.from);
      writeVectorOf(3, call, 'to', to, scope.input, layout.to);
      scope.send(layout.length);
      scope.check(handle.native(call).lineOfSight());
      return readSight(handle.kernel);
    });
  }

  /** Lays lines on the ground: stride 3, with a vertex at every triangle edge crossed, cut where there is no ground. */
  drape(lines: Lines): Polylines {
    const call = 'drape';
    const handle = liveHandle(call, this, this instanceof Terrain);
    return inScope(handle.kernel, call, (scope) => {
      const staged = stageLines(scope, lines);
      return copyPolylines(scope, scope.own(handle.native(call).drape(staged.lines), staged.rename));
    });
  }

  /**
   * One byte a sample, in the order of the heights: 1 where `lineOfSight` from `eye` is not 'blocked', so a hole
   * hides nothing. A void itself is 0. The z of `eye` is absolute.
   */
  viewshed(eye: VecLike, options?: ViewshedOptions): Uint8Array {
    const call = 'viewshed';
    const handle = liveHandle(call, this, this instanceof Terrain);
    const given = readOptions(call, options, ['targetHeight', 'radius']);
    const from = readVector(call, 'eye', eye, 3);
    const targetHeight = readNumber(call, 'targetHeight', given.targetHeight, 0);
    const radius = readBound(call, 'radius', given.radius, Infinity);
    return inScope(handle.kernel, call, (scope) =>
      scope.copy(scope.own(handle.native(call).viewshed(from, { targetHeight, radius })).items),
    );
  }
}
