import { Crossing, check, scratchOf, view } from '../runtime/boundary.js';
import { countGroups, isList, isObject, readObject, readOptions } from '../runtime/checks.js';
import { invalid, show } from '../runtime/errors.js';
import { activeKernel, type Kernel } from '../runtime/kernel.js';
import { limits } from '../runtime/limits.js';
import { type Floats, writeVector, writeVectorOf } from '../runtime/vectors.js';
import type { Shape } from '../sweep/types.js';
import { overlapWorld } from '../sweep/world.js';
import { readBoxHit, stageFloats, writeRay } from './marshal.js';
import type { Box, BoxSetHit, Ray } from './types.js';
import { liveAs, World } from './world.js';

/** Solid axis-aligned boxes in a tree, in 3D or 2D. Where boxes tie, the lowest index wins. */
export class BoxSet extends World {
  /**
   * @param boxes Objects, or flat numbers: min, then max, for each box. They are copied, and kept exactly.
   * @param options `dimensions` defaults to those of the first object, and to 3 for flat numbers.
   */
  constructor(boxes: Box[] | Floats, options?: { dimensions?: 2 | 3 }) {
    const call = 'BoxSet';
    const kernel = activeKernel(call);
    const { dimensions = dimensionsOf(call, kernel, boxes) } = readOptions(call, options);
    if (dimensions !== 2 && dimensions !== 3)
      invalid(call, `dimensions is ${show(dimensions)}; expected 2 or 3`);
    const address = passBoxes(call, kernel, boxes, dimensions, (...staged) =>
      kernel.functions.createBoxSet(...staged, dimensions),
    );
    super(kernel, address, dimensions);
  }

  /** The first box that the ray enters, or one that it starts in; null for none. */
  raycast(ray: Ray): BoxSetHit | null {
    const call = 'raycast';
    const { kernel, address } = liveAs(BoxSet, call, this);
    const scratch = scratchOf(kernel);
    writeRay(call, ray, scratch, this.dimensions);
    if (!check(kernel, call, kernel.functions.boxSetRaycast(address))) return null;
    const hit = readBoxHit(scratch) as BoxSetHit;
    hit.index = scratch[6] | 0;
    return hit;
  }

  /** The indices of the boxes that a shape overlaps, in rising order. Touching is not overlapping. */
  overlapping(shape: Shape): Uint32Array {
    return overlapWorld(this, shape);
  }

  /**
   * Moves the boxes, much faster than building anew. Answers stay right however far they move, but queries
   * slow down once neighbouring boxes have parted. After an error the set is as it was.
   */
  refit(boxes: Box[] | Floats): void {
    const call = 'refit';
    const { kernel, address } = liveAs(BoxSet, call, this);
    passBoxes(call, kernel, boxes, this.dimensions, (...staged) =>
      kernel.functions.refitBoxSet(address, ...staged),
    );
  }
}

function holdsObjects(boxes: unknown): boxes is Box[] {
  return isList(boxes) && isObject(boxes[0]);
}

function dimensionsOf(call: string, kernel: Kernel, boxes: unknown): 2 | 3 {
  return holdsObjects(boxes) ? writeVector(call, 'boxes[0].min', boxes[0].min, scratchOf(kernel), 0) : 3;
}

/** Gives the boxes to `use` as flat numbers in the heap, and returns what it left in the scratch block. */
function passBoxes(
  call: string,
  kernel: Kernel,
  boxes: Box[] | Floats,
  dimensions: 2 | 3,
  use: (address: number, length: number, itemBytes: number) => number,
): number {
  const stride = 2 * dimensions;
  const objects = holdsObjects(boxes);
  const count = countGroups(call, 'boxes', boxes, objects ? 1 : stride, limits.primitives);
  return Crossing.run(kernel, call, (crossing) => {
    if (objects) {
      // A 2D vector is written with a z, which the next one overwrites.
      const length = count * stride + 1;
      const address = crossing.reserve(8 * length);
      const numbers = view(kernel, Float64Array, address, length);
      for (let index = 0; index < count; index++) {
        const name = `boxes[${index}]`;
        const { min, max } = readObject(call, name, boxes[index]);
        writeVectorOf(dimensions, call, `${name}.min`, min, numbers, index * stride);
        writeVectorOf(dimensions, call, `${name}.max`, max, numbers, index * stride + dimensions);
      }
      crossing.check(use(address, count * stride, 8), (_, at) =>
        at === undefined ? at : `boxes[${Math.floor(at / stride)}].min[${at % stride}]`,
      );
    } else crossing.check(use(...stageFloats(crossing, 'boxes', boxes)));
    return scratchOf(kernel)[0];
  });
}
