import { Crossing, check, scratchOf } from '../runtime/boundary.js';
import { countGroups, readChoice, readNumber, readOptions } from '../runtime/checks.js';
import { activeKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { type Floats, type VecLike, writeVectorOf } from '../runtime/vectors.js';
import type { Shape } from '../sweep/types.js';
import { overlapWorld } from '../sweep/world.js';
import { meshHitLength, readMeshHit, readSide, stageFloats, writeRay } from './marshal.js';
import type { ClosestPoint, MeshHit, Ray, SideOption } from './types.js';
import { liveAs, raycastSurface, World } from './world.js';

const upAxes = ['z', 'y'] as const;
const mostVertices = 3 * limits.primitives;

/**
 * Triangles in a tree. No ray slips between two that share an edge, at any scale or offset.
 * Where triangles tie, the lowest index wins.
 */
export class Mesh extends World {
  /**
   * @param positions x, y, z per vertex. They are copied, and kept exactly.
   * @param indices Three per triangle. Without them, each three vertices are a triangle.
   */
  constructor(positions: Floats, indices?: ArrayLike<number> | null) {
    const call = 'Mesh';
    const kernel = activeKernel(call);
    const indexed = indices !== undefined && indices !== null;
    countGroups(call, 'positions', positions, indexed ? 3 : 9, indexed ? mostVertices : limits.primitives);
    if (indexed) countGroups(call, 'indices', indices, 3, limits.primitives);
    const address = Crossing.run(kernel, call, (crossing) => {
      const staged = stageFloats(crossing, 'positions', positions);
      const list = indexed ? crossing.stage('indices', Uint32Array, indices) : 0;
      crossing.check(kernel.functions.createMesh(...staged, list, indices?.length ?? 0));
      return scratchOf(kernel)[0];
    });
    super(kernel, address);
  }

  /** The nearest hit, or null. */
  raycast(ray: Ray, options?: SideOption): MeshHit | null {
    liveAs(Mesh, 'raycast', this);
    return raycastSurface(this, ray, options);
  }

  /** Every hit, sorted by `t`. Crossing a shared edge or vertex counts once. */
  raycastAll(ray: Ray, options?: SideOption): MeshHit[] {
    const call = 'raycastAll';
    const { kernel, address } = liveAs(Mesh, call, this);
    writeRay(call, ray, scratchOf(kernel), 3);
    const side = readSide(call, options);
    return Crossing.run(kernel, call, (crossing) => {
      crossing.check(kernel.functions.meshRaycastAll(address, side));
      const numbers = crossing.peek(0, Float64Array);
      const hits: MeshHit[] = [];
      for (let at = 0; at < numbers.length; at += meshHitLength) hits.push(readMeshHit(numbers, at));
      return hits;
    });
  }

  /** The highest surface over (x, y), or over (x, z) with `up: 'y'`. Null where there is none. */
  heightAt(a: number, b: number, options?: { up?: 'z' | 'y' }): number | null {
    const call = 'heightAt';
    const { kernel, address } = liveAs(Mesh, call, this);
    const up = readChoice(call, 'up', readOptions(call, options).up, upAxes);
    const scratch = scratchOf(kernel);
    scratch[0] = readNumber(call, 'x', a);
    scratch[1] = readNumber(call, up === 0 ? 'y' : 'z', b);
    return check(kernel, call, kernel.functions.meshHeightAt(address, up)) ? scratch[0] : null;
  }

  /** The nearest point of the surface. Null for an empty mesh. */
  closestPoint(point: VecLike): ClosestPoint | null {
    const call = 'closestPoint';
    const { kernel, address } = liveAs(Mesh, call, this);
    const scratch = scratchOf(kernel);
    writeVectorOf(3, call, 'point', point, scratch, 0);
    if (!check(kernel, call, kernel.functions.meshClosestPoint(address))) return null;
    return { point: [scratch[0], scratch[1], scratch[2]], distance: scratch[3], triangle: scratch[4] | 0 };
  }

  /** Whether a closed mesh encloses the point, by the even-odd rule. The surface counts as inside. */
  contains(point: VecLike): boolean {
    const call = 'contains';
    const { kernel, address } = liveAs(Mesh, call, this);
    writeVectorOf(3, call, 'point', point, scratchOf(kernel), 0);
    return check(kernel, call, kernel.functions.meshContains(address)) === 1;
  }

  /** The indices of the triangles that a shape overlaps, in rising order. Touching is not overlapping. */
  overlapping(shape: Shape): Uint32Array {
    return overlapWorld(this, shape);
  }

  /**
   * Moves the vertices, much faster than building anew. Answers stay right however far they move, but queries
   * slow down once neighbouring triangles have parted. After an error the mesh is as it was.
   */
  refit(positions: Floats): void {
    const call = 'refit';
    const { kernel, address } = liveAs(Mesh, call, this);
    countGroups(call, 'positions', positions, 3, mostVertices);
    Crossing.run(kernel, call, (crossing) =>
      crossing.check(kernel.functions.refitMesh(address, ...stageFloats(crossing, 'positions', positions))),
    );
  }
}
