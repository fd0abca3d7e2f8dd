import { badNumber, countGroups, inRange } from '../runtime/checks.js';
import { invalid, show } from '../runtime/errors.js';
import { liveHandle } from '../runtime/handle.js';
import { spaceKernel } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { vectorAt } from '../runtime/vectors.js';
import { overlappingWorld } from '../sweep/overlap.js';
import type { Shape } from '../sweep/types.js';
import type { Terrain } from '../terrain/terrain.js';
import type { BoxSet } from './box-set.js';
import { readBits } from './filter.js';
import { readRecords, type SpaceScope, sendRayQuery } from './marshal.js';
import type { Mesh } from './mesh.js';
import { SceneHandle } from './scene-handle.js';
import type { Filter, Frustum, Ray, SceneHit, SideOption } from './types.js';
import { World } from './world.js';

const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const entryNames = identity.map((_, at) => `matrix[${at}]`);
const addOptionNames = ['matrix', 'layers'] as const;

/** Returns whether it is in single precision. */
function sendMatrix(scope: SpaceScope, matrix: ArrayLike<number>): boolean {
  const { call, input } = scope;
  const length = countGroups(call, 'matrix', matrix, 1, Infinity);
  if (length !== 16) invalid(call, `matrix has ${length} items; expected 16`);
  for (let at = 0; at < 16; at++) {
    // Not readNumber, which boxes each number.
    const value = matrix[at];
    if (inRange(value)) input[at] = value;
    else badNumber(call, entryNames[at], value);
  }
  scope.send(16);
  return matrix instanceof Float32Array;
}

function readHit({ kernel }: SpaceScope, from: Float64Array, at: number): SceneHit {
  const layout = kernel.functions.sceneHitLayout;
  return {
    t: from[at + layout.t],
    point: vectorAt(from, at + layout.point),
    normal: vectorAt(from, at + layout.normal),
    object: from[at + layout.object] | 0,
    index: from[at + layout.index] | 0,
  };
}

function handleToChange(call: string, scene: Scene): SceneHandle {
  if (!(scene instanceof Scene)) invalid(call, 'was called without its object');
  scene.handle.nativeToChange(call);
  return scene.handle;
}

function refuseUnknown(call: string, handle: SceneHandle, object: number): void {
  if (!handle.has(object)) invalid(call, `object is ${show(object)}, which is not in the scene`);
}

/**
 * Placed objects in 3D, which share the trees of their worlds. It answers as the same triangles baked into one Mesh
 * do. Where objects tie, the one that was added first wins. After an error the scene is as it was.
 */
export class Scene extends World {
  /** @internal */
  declare readonly handle: SceneHandle;
  /** @internal */
  override readonly hasObjects = true;

  constructor() {
    const call = 'Scene';
    const kernel = spaceKernel(call);
    const native = inScope(kernel, call, (scope) => scope.check(kernel.functions.Scene.create()));
    super(kernel, native, 3, SceneHandle);
  }

  /**
   * Places a world, and returns the object's id, which is never given again. The scene keeps the world alive, so the
   * caller may dispose of it at once, and follows its `refit`.
   * @param options `matrix` is 16 numbers, column by column: any affine map that can be inverted. `layers` defaults to 1.
   */
  add(world: Mesh | BoxSet | Terrain, options?: { matrix?: ArrayLike<number>; layers?: number }): number {
    const call = 'add';
    const handle = handleToChange(call, this);
    if (!(world instanceof World))
      invalid(call, `world is ${show(world)}; expected a Mesh, a BoxSet or a Terrain`);
    if (world.handle.kernel !== handle.kernel) invalid(call, 'world belongs to another wasm module');
    const { matrix = identity, layers = 1 } = readOptions(call, options, addOptionNames);
    return inScope(handle.kernel, call, (scope) => {
      const bits = readBits(call, 'layers', layers);
      const single = sendMatrix(scope, matrix);
      const native = world.handle.native(call);
      const object = scope.check(handle.nativeToChange(call).add(native, single, bits));
      handle.hold(object, world.handle, native);
      return object;
    });
  }

  remove(object: number): void {
    const call = 'remove';
    const handle = handleToChange(call, this);
    refuseUnknown(call, handle, object);
    inScope(handle.kernel, call, (scope) => scope.check(handle.nativeToChange(call).remove(object)));
    handle.drop(object);
  }

  /** Moves an object. The next query pays for all the moves before it, once. */
  setMatrix(object: number, matrix: ArrayLike<number>): void {
    const call = 'setMatrix';
    const handle = handleToChange(call, this);
    refuseUnknown(call, handle, object);
    inScope(handle.kernel, call, (scope) => {
      const single = sendMatrix(scope, matrix);
      scope.check(handle.nativeToChange(call).setMatrix(object, single));
    });
  }

  /** The nearest hit, or null. */
  raycast(ray: Ray, options?: SideOption & Filter): SceneHit | null {
    const call = 'raycast';
    const handle = liveHandle(call, this, this instanceof Scene);
    return inScope(handle.kernel, call, (scope) => {
      const { side, filter } = sendRayQuery(scope, ray, options);
      return scope.check(handle.native(call).raycast(side, filter))
        ? readHit(scope, handle.kernel.scratch, 0)
        : null;
    });
  }

  /** Every hit, sorted by `t`. */
  raycastAll(ray: Ray, options?: SideOption & Filter): SceneHit[] {
    const call = 'raycastAll';
    const handle = liveHandle(call, this, this instanceof Scene);
    return inScope(handle.kernel, call, (scope) => {
      const { side, filter } = sendRayQuery(scope, ray, options);
      const records = scope.own(handle.native(call).raycastAll(side, filter)).items;
      return readRecords(scope, records, handle.kernel.functions.sceneHitLayout, readHit);
    });
  }

  /** The objects whose surfaces or solids the shape overlaps, in rising order. */
  overlapping(shape: Shape | Frustum, options?: Filter): Uint32Array {
    liveHandle('overlapping', this, this instanceof Scene);
    return overlappingWorld(this, shape, options);
  }
}
