import type { Mesh as NativeMesh } from '#glue/raystroke-space.js';
import { countGroups, readChoice, readNumber } from '../runtime/checks.js';
import { liveHandle } from '../runtime/handle.js';
import { spaceKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { type CallScope, inScope } from '../runtime/scope.js';
import { type Floats, type VecLike, vectorAt, writeVectorOf } from '../runtime/vectors.js';
import { overlappingWorld } from '../sweep/overlap.js';
import type { Shape } from '../sweep/types.js';
import { unpackAttribute } from './attribute.js';
import { readMeshHit, readRecords, sendRayQuery } from './marshal.js';
import { noteRefit } from './scene-handle.js';
import type { Attribute, ClosestPoint, Filter, Frustum, MeshHit, Ray, SideOption } from './types.js';
import { raycastSurface, World, type WorldHandle } from './world.js';

const upAxes = ['z', 'y'] as const;
const heightOptionNames = ['up'] as const;
const mostVertices = 3 * limits.primitives;

function sendPoint(scope: CallScope, point: VecLike): void {
  writeVectorOf(3, scope.call, 'point', point, scope.input, 0);
  scope.send(3);
}

/**
 * Triangles in a tree. No ray slips between two that share an edge, at any scale or offset.
 * Where triangles tie, a front face wins, and then the lowest index.
 */
export class Mesh extends World {
  /** @internal */
  declare readonly handle: WorldHandle<NativeMesh>;

  /**
   * @param positions x, y, z per vertex. They are copied, and kept exactly.
   * @param indices Three per triangle. Without them, each three vertices are a triangle.
   */
  constructor(positions: Floats | Attribute, indices?: ArrayLike<number> | Attribute | null) {
    const call = 'Mesh';
    const kernel = spaceKernel(call);
    const coordinates = unpackAttribute(call, 'positions', positions, 3);
    const corners = unpackAttribute(call, 'indices', indices, 1);
    const indexed = corners !== undefined && corners !== null;
    countGroups(call, 'positions', coordinates, indexed ? 3 : 9, indexed ? mostVertices : limits.primitives);
    if (indexed) countGroups(call, 'indices', corners, 3, limits.primitives);
    const native = inScope(kernel, call, (scope) => {
      const { createSoup, createIndexed } = kernel.functions.Mesh;
      const vertices = scope.stageNumbers('positions', coordinates);
      return scope.check(
        indexed
          ? createIndexed(vertices, scope.stage('indices', Uint32Array, corners))
          : createSoup(vertices),
      );
    });
    super(kernel, native);
  }

  /** The nearest hit, or null. */
  raycast(ray: Ray, options?: SideOption & Filter): MeshHit | null {
    return raycastSurface(liveHandle('raycast', this, this instanceof Mesh), ray, options);
  }

  /** Every hit, sorted by `t`. Crossing a shared edge or vertex counts once. */
  raycastAll(ray: Ray, options?: SideOption & Filter): MeshHit[] {
    const call = 'raycastAll';
    const handle = liveHandle(call, this, this instanceof Mesh);
    return inScope(handle.kernel, call, (scope) => {
      const { side, filter } = sendRayQuery(scope, ray, options);
      const records = scope.own(handle.native(call).raycastAll(side, filter)).items;
      return readRecords(scope, records, handle.kernel.functions.triangleHitLayout, readMeshHit);
    });
  }

  /** The highest surface over (x, y), or over (x, z) with `up: 'y'`. Null where there is none. */
  heightAt(a: number, b: number, options?: { up?: 'z' | 'y' }): number | null {
    const call = 'heightAt';
    const handle = liveHandle(call, this, this instanceof Mesh);
    const up = readChoice(call, 'up', readOptions(call, options, heightOptionNames).up, upAxes);
    readNumber(call, 'x', a);
    readNumber(call, up === 'z' ? 'y' : 'z', b);
    const height = inScope(handle.kernel, call, (scope) =>
      scope.check(handle.native(call).heightAt(a, b, handle.kernel.functions.Up[up])),
    );
    return Number.isNaN(height) ? null : height;
  }

  /** The nearest point of the surface. Null for an empty mesh. */
  closestPoint(point: VecLike): ClosestPoint | null {
    const call = 'closestPoint';
    const handle = liveHandle(call, this, this instanceof Mesh);
    return inScope(handle.kernel, call, (scope) => {
      sendPoint(scope, point);
      if (!scope.check(handle.native(call).closestPoint())) return null;
      const { scratch, functions } = handle.kernel;
      const layout = functions.closestPointLayout;
      return {
        point: vectorAt(scratch, layout.point),
        distance: scratch[layout.distance],
        triangle: scratch[layout.triangle] | 0,
      };
    });
  }

  /** Whether a closed mesh encloses the point, by the even-odd rule. The surface counts as inside. */
  contains(point: VecLike): boolean {
    const call = 'contains';
    const handle = liveHandle(call, this, this instanceof Mesh);
    return inScope(handle.kernel, call, (scope) => {
      sendPoint(scope, point);
      return scope.check(handle.native(call).contains());
    });
  }

  /** The indices of the triangles that a shape overlaps, in rising order. Touching is not overlapping. */
  overlapping(shape: Shape | Frustum, options?: Filter): Uint32Array {
    liveHandle('overlapping', this, this instanceof Mesh);
    return overlappingWorld(this, shape, options);
  }

  /**
   * Moves the vertices, much faster than building anew. Answers stay right however far they move, but queries
   * slow down once neighbouring triangles have parted. After an error the mesh is as it was.
   */
  refit(positions: Floats | Attribute): void {
    const call = 'refit';
    const handle = liveHandle(call, this, this instanceof Mesh);
    const coordinates = unpackAttribute(call, 'positions', positions, 3);
    countGroups(call, 'positions', coordinates, 3, mostVertices);
    inScope(handle.kernel, call, (scope) => {
      const vertices = scope.stageNumbers('positions', coordinates);
      scope.check(handle.native(call).refit(vertices));
    });
    noteRefit(handle);
  }
}
