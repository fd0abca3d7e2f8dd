import type { BoxSet as NativeBoxSet, Numbers } from '#glue/raystroke-space.js';
import { countGroups, isList, isObject, readObject } from '../runtime/checks.js';
import { invalid, show } from '../runtime/errors.js';
import { liveHandle } from '../runtime/handle.js';
import { spaceKernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { type CallScope, inScope, type Rename } from '../runtime/scope.js';
import { dimensionsOf, type Floats, writeVectorOf } from '../runtime/vectors.js';
import { overlappingWorld } from '../sweep/overlap.js';
import type { Shape } from '../sweep/types.js';
import { stageFilterOption } from './filter.js';
import { readBoxHit, readRecords, type SpaceScope, sendRay } from './marshal.js';
import { noteRefit } from './scene-handle.js';
import type { Box, BoxSetHit, Filter, Frustum, Ray } from './types.js';
import { World, type WorldHandle } from './world.js';

/** Solid axis-aligned boxes in a tree, in 3D or 2D. Where boxes tie, the lowest index wins. */
export class BoxSet extends World {
  /** @internal */
  declare readonly handle: WorldHandle<NativeBoxSet>;

  /**
   * @param boxes Objects, or flat numbers: min, then max, for each box. They are copied, and kept exactly.
   * @param options `dimensions` defaults to those of the first object, and to 3 for flat numbers.
   */
  constructor(boxes: Box[] | Floats, options?: { dimensions?: 2 | 3 }) {
    const call = 'BoxSet';
    const kernel = spaceKernel(call);
    const { dimensions = holdsObjects(boxes) ? dimensionsOf(call, 'boxes[0].min', boxes[0].min) : 3 } =
      readOptions(call, options, ['dimensions']);
    if (dimensions !== 2 && dimensions !== 3) {
      invalid(call, `dimensions is ${show(dimensions)}; expected 2 or 3`);
    }
    const native = inScope(kernel, call, (scope) => {
      const { numbers, rename } = stageBoxes(scope, boxes, dimensions);
      return scope.check(kernel.functions.BoxSet.create(numbers, dimensions), rename);
    });
    super(kernel, native, dimensions);
  }

  /** The first box that the ray enters, or one that it starts in; null for none. */
  raycast(ray: Ray, options?: Filter): BoxSetHit | null {
    const call = 'raycast';
    const handle = liveHandle(call, this, this instanceof BoxSet);
    return inScope(handle.kernel, call, (scope) => {
      const filter = stageFilterOption(scope, options);
      sendRay(scope, ray, this.dimensions);
      return scope.check(handle.native(call).raycast(filter))
        ? readHit(scope, handle.kernel.scratch, 0)
        : null;
    });
  }

  /** Every box that the ray meets, sorted by `tEnter`. */
  raycastAll(ray: Ray, options?: Filter): BoxSetHit[] {
    const call = 'raycastAll';
    const handle = liveHandle(call, this, this instanceof BoxSet);
    return inScope(handle.kernel, call, (scope) => {
      const filter = stageFilterOption(scope, options);
      sendRay(scope, ray, this.dimensions);
      const records = scope.own(handle.native(call).raycastAll(filter)).items;
      return readRecords(scope, records, handle.kernel.functions.boxHitLayout, readHit);
    });
  }

  /** The indices of the boxes that a shape overlaps, in rising order. Touching is not overlapping. */
  overlapping(shape: Shape | Frustum, options?: Filter): Uint32Array {
    liveHandle('overlapping', this, this instanceof BoxSet);
    return overlappingWorld(this, shape, options);
  }

  /** i, j for each two boxes that overlap, once, with i < j. Touching is not overlapping. */
  pairs(): Uint32Array {
    const call = 'pairs';
    const handle = liveHandle(call, this, this instanceof BoxSet);
    return inScope(handle.kernel, call, (scope) => scope.copy(scope.own(handle.native(call).pairs()).items));
  }

  /**
   * Moves the boxes, much faster than building anew. Answers stay right however far they move, but queries
   * slow down once neighbouring boxes have parted. After an error the set is as it was.
   */
  refit(boxes: Box[] | Floats): void {
    const call = 'refit';
    const handle = liveHandle(call, this, this instanceof BoxSet);
    inScope(handle.kernel, call, (scope) => {
      const { numbers, rename } = stageBoxes(scope, boxes, this.dimensions);
      scope.check(handle.native(call).refit(numbers), rename);
    });
    noteRefit(handle);
  }
}

function readHit(scope: SpaceScope, from: Float64Array, at: number): BoxSetHit {
  const hit = readBoxHit(scope, from, at) as BoxSetHit;
  hit.index = from[at + scope.kernel.functions.boxHitLayout.index] | 0;
  return hit;
}

function holdsObjects(boxes: unknown): boxes is Box[] {
  return isList(boxes) && isObject(boxes[0]);
}

function stageBoxes(
  scope: CallScope,
  boxes: Box[] | Floats,
  dimensions: 2 | 3,
): { numbers: Numbers; rename?: Rename } {
  const { call } = scope;
  const stride = 2 * dimensions;
  if (!holdsObjects(boxes)) {
    countGroups(call, 'boxes', boxes, stride, limits.primitives);
    return { numbers: scope.stageNumbers('boxes', boxes) };
  }
  const count = countGroups(call, 'boxes', boxes, 1, limits.primitives);
  // A 2D vector is written with a z, which the next one overwrites.
  const room = scope.reserve(Float64Array, count * stride + 1);
  scope.fill(Float64Array, room, (numbers) => {
    for (let index = 0; index < count; index++) {
      const name = `boxes[${index}]`;
      const { min, max } = readObject(call, name, boxes[index]);
      writeVectorOf(dimensions, call, `${name}.min`, min, numbers, index * stride);
      writeVectorOf(dimensions, call, `${name}.max`, max, numbers, index * stride + dimensions);
    }
  });
  return {
    numbers: { address: room.address, length: count * stride, single: false },
    rename: (_, at) => (at === undefined ? at : `boxes[${Math.floor(at / stride)}].min[${at % stride}]`),
  };
}
