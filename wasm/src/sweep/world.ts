// The methods of a World that take a shape.

import { hitsFor, stageFloats } from '../ray/marshal.js';
import type { Hits } from '../ray/types.js';
import type { World } from '../ray/world.js';
import { Crossing, view } from '../runtime/boundary.js';
import { countGroups, readOptions } from '../runtime/checks.js';
import { live } from '../runtime/handle.js';
import { limits } from '../runtime/limits.js';
import type { Floats, VecLike } from '../runtime/vectors.js';
import { readHit, readSlide } from './answer.js';
import { Request, roleInWorld } from './request.js';
import type { Motion, Shape, Slide, SweepHit } from './types.js';

function withShape<T>(
  call: string,
  world: World,
  shape: Shape,
  work: (request: Request, crossing: Crossing, address: number) => T,
): T {
  const { kernel, address } = live(call, world?.handle);
  return Crossing.run(kernel, call, (crossing) => {
    const request = new Request(call, world.dimensions, crossing);
    request.addShape(roleInWorld, shape);
    return work(request, crossing, address);
  });
}

export function sweepWorld(world: World, shape: Shape, motion: Motion): SweepHit | null {
  return withShape('sweep', world, shape, (request, { kernel }, address) => {
    request.addMotion(roleInWorld, motion);
    request.send(kernel);
    return readHit(kernel, request, kernel.functions.sweepWorld(address));
  });
}

export function slideWorld(world: World, shape: Shape, displacement: VecLike): Slide {
  return withShape('slide', world, shape, (request, { kernel }, address) => {
    request.addDisplacement(roleInWorld, 'displacement', displacement);
    request.send(kernel);
    return readSlide(kernel, request, kernel.functions.slideWorld(address));
  });
}

export function sweepWorldMany(world: World, shape: Shape, moves: Floats, options?: { out?: Hits }): Hits {
  const call = 'sweepMany';
  return withShape(call, world, shape, (request, crossing, address) => {
    const { kernel } = crossing;
    const count = countGroups(call, 'moves', moves, 2 * world.dimensions, limits.points);
    const hits = hitsFor(call, count, readOptions(call, options).out);
    const staged = stageFloats(crossing, 'moves', moves);
    const t = crossing.reserve(12 * count);
    const index = t + 8 * count;
    request.send(kernel);
    crossing.check(kernel.functions.sweepWorldMany(address, ...staged, t, index));
    hits.t.set(view(kernel, Float64Array, t, count));
    hits.index.set(view(kernel, Int32Array, index, count));
    return hits;
  });
}

export function overlapWorld(world: World, shape: Shape): Uint32Array {
  return withShape('overlapping', world, shape, (request, crossing, address) => {
    request.send(crossing.kernel);
    crossing.check(crossing.kernel.functions.overlapWorld(address));
    return crossing.take(0, Uint32Array).sort();
  });
}
