// The methods of a World that take a shape.

import { hitsFor, type SpaceScope } from '../ray/marshal.js';
import type { Hits } from '../ray/types.js';
import type { WorldHandle } from '../ray/world.js';
import { countGroups } from '../runtime/checks.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import type { Floats, VecLike } from '../runtime/vectors.js';
import { readHit, readSlide } from './answer.js';
import { Request, roleInWorld } from './request.js';
import type { Motion, Shape, Slide, SweepHit } from './types.js';

function writeShape(scope: SpaceScope, dimensions: number, shape: Shape): Request {
  const request = new Request(scope, dimensions);
  request.addShape(roleInWorld, shape);
  return request;
}

export function sweepWorld(
  handle: WorldHandle,
  dimensions: number,
  shape: Shape,
  motion: Motion,
): SweepHit | null {
  const call = 'sweep';
  return inScope(handle.kernel, call, (scope) => {
    const request = writeShape(scope, dimensions, shape);
    request.addMotion(roleInWorld, motion);
    scope.send();
    return readHit(scope, dimensions, handle.kernel.functions.sweepWorld(handle.native(call)));
  });
}

export function slideWorld(
  handle: WorldHandle,
  dimensions: number,
  shape: Shape,
  displacement: VecLike,
): Slide {
  const call = 'slide';
  return inScope(handle.kernel, call, (scope) => {
    const request = writeShape(scope, dimensions, shape);
    request.addDisplacement(roleInWorld, 'displacement', displacement);
    scope.send();
    return readSlide(scope, dimensions, handle.kernel.functions.slideWorld(handle.native(call)));
  });
}

export function sweepWorldMany(
  handle: WorldHandle,
  dimensions: number,
  shape: Shape,
  moves: Floats,
  options?: { out?: Hits },
): Hits {
  const call = 'sweepMany';
  return inScope(handle.kernel, call, (scope) => {
    writeShape(scope, dimensions, shape);
    const count = countGroups(call, 'moves', moves, 2 * dimensions, limits.points);
    const hits = hitsFor(scope, count, readOptions(call, options, ['out']).out);
    const staged = scope.stageNumbers('moves', moves);
    const t = scope.reserve(Float64Array, count);
    const index = scope.reserve(Int32Array, count);
    scope.send();
    scope.check(handle.kernel.functions.sweepWorldMany(handle.native(call), staged, t, index));
    hits.t.set(scope.view(Float64Array, t));
    hits.index.set(scope.view(Int32Array, index));
    return hits;
  });
}

export function overlapWorld(handle: WorldHandle, dimensions: number, shape: Shape): Uint32Array {
  const call = 'overlapping';
  return inScope(handle.kernel, call, (scope) => {
    writeShape(scope, dimensions, shape);
    scope.send();
    return scope.copy(scope.own(handle.kernel.functions.overlapWorld(handle.native(call))).items).sort();
  });
}
