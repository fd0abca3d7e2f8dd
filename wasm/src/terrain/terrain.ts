import { type Lines, stageLines } from '../stroke/input.js';
import { type Polylines, takePolylines } from '../stroke/results.js';
import type { MeshHit, Ray, SideOption } from '../ray/types.js';
import { raycastSurface, World } from '../ray/world.js';
import { Crossing, scratchOf, view } from '../runtime/boundary.js';
import { countGroups, readNumber, readOptions } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { live } from '../runtime/handle.js';
import { activeKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { type Floats, type VecLike, writeVectorOf } from '../runtime/vectors.js';
import { buildFromGrid, copyNumbers, type Grid } from './grid.js';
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
  constructor(grid: Grid) {
    const kernel = activeKernel('Terrain');
    super(kernel, buildFromGrid(kernel, 'Terrain', grid, kernel.functions.createTerrain));
  }

  /** Null over a hole or off the grid. The outer edge and the rim of a hole are ground. */
  heightAt(x: number, y: number): number | null {
    const call = 'heightAt';
    const { kernel, address } = live(call, this?.handle);
    const scratch = scratchOf(kernel);
    scratch[0] = readNumber(call, 'x', x);
    scratch[1] = readNumber(call, 'y', y);
    kernel.functions.terrainHeight(address);
    const height = scratchOf(kernel)[0];
    return Number.isNaN(height) ? null : height;
  }

  /** `points` holds x, y per point. A height is NaN where there is no ground. `out` may be longer than is needed. */
  heightsAt(points: Floats, options?: { out?: Float64Array }): Float64Array {
    const call = 'heightsAt';
    const { kernel, address } = live(call, this?.handle);
    const count = countGroups(call, 'points', points, 2, limits.points);
    const { out } = readOptions(call, options);
    if (out !== undefined && !(out instanceof Float64Array && out.length >= count)) {
      invalid(call, `out must be a Float64Array with room for ${count} heights`);
    }
    return Crossing.run(kernel, call, (crossing) => {
      const heights = out ?? new Float64Array(count);
      const output = crossing.reserve(24 * chunkSize);
      const input = output + 8 * chunkSize;
      for (let first = 0; first < count; first += chunkSize) {
        const size = Math.min(count - first, chunkSize);
        copyNumbers(call, 'points', points, 2 * first, view(kernel, Float64Array, input, 2 * size));
        crossing.check(
          kernel.functions.terrainHeights(address, input, output, size),
          (subject, index = 0) => `${subject}[${2 * first + index}]`,
        );
        heights.set(view(kernel, Float64Array, output, size), first);
      }
      return heights.length === count ? heights : heights.subarray(0, count);
    });
  }

  /**
   * The nearest hit, from above or below. The front is the top, whatever the signs of the spacing: a triangle's
   * corners a, b, c run counter-clockwise from above, starting at sample (c, r).
   */
  raycast(ray: Ray, options?: SideOption): MeshHit | null {
    return raycastSurface(this, ray, options);
  }

  /** Touching the ground, at an end or between, does not block. An end that is under the ground does. */
  lineOfSight(from: VecLike, to: VecLike): Sight {
    const call = 'lineOfSight';
    const { kernel, address } = live(call, this?.handle);
    writeVectorOf(3, call, 'from', from, scratchOf(kernel), 0);
    writeVectorOf(3, call, 'to', to, scratchOf(kernel), 3);
    return readSight(kernel, call, kernel.functions.terrainSight(address));
  }

  /** Lays lines on the ground: stride 3, with a vertex at every triangle edge crossed, cut where there is no ground. */
  drape(lines: Lines): Polylines {
    const call = 'drape';
    const { kernel, address } = live(call, this?.handle);
    return Crossing.run(kernel, call, (crossing) => {
      const staged = stageLines(crossing, lines);
      crossing.check(kernel.functions.terrainDrape(address, staged.address), staged.rename);
      return takePolylines(crossing);
    });
  }

  /**
   * One byte a sample, in the order of the heights: 1 where `lineOfSight` from `eye` is not 'blocked', so a hole
   * hides nothing. A void itself is 0. The z of `eye` is absolute.
   */
  viewshed(eye: VecLike, options?: ViewshedOptions): Uint8Array {
    const call = 'viewshed';
    const { kernel, address } = live(call, this?.handle);
    const { targetHeight, radius = Infinity } = readOptions(call, options);
    const scratch = scratchOf(kernel);
    writeVectorOf(3, call, 'eye', eye, scratch, 0);
    scratch[3] = readNumber(call, 'targetHeight', targetHeight, 0);
    scratch[4] = radius === Infinity ? radius : readNumber(call, 'radius', radius);
    return Crossing.run(kernel, call, (crossing) => {
      crossing.check(kernel.functions.terrainViewshed(address));
      return crossing.take(0, Uint8Array);
    });
  }
}
