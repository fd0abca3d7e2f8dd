// The methods of a World that move a shape.

import { filterOptionNames, stageFilter, stageFilterOption } from '../ray/filter.js';
import { HitsWriter, hitsOptionNames } from '../ray/hits.js';
import type { SpaceScope } from '../ray/marshal.js';
import type { Filter, Hits, HitsOptions } from '../ray/types.js';
import type { World } from '../ray/world.js';
import { countGroups, readNumber } from '../runtime/checks.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { type Floats, type VecLike, writeVectorOf } from '../runtime/vectors.js';
import { readHit, readSlide, readWalk } from './answer.js';
import { Request, roleInWorld } from './request.js';
import type { Motion, Shape, Slide, SweepHit, Walk, WalkOptions } from './types.js';

const walkOptionNames = ['up', 'stepHeight', 'maxSlope', 'snap', ...filterOptionNames] as const;
const defaultUp = { 2: [0, 1], 3: [0, 0, 1] };

function writeShape(scope: SpaceScope, dimensions: number, shape: Shape): Request {
  const request = new Request(scope, dimensions);
  request.addShape(roleInWorld, shape);
  return request;
}

export function sweepWorld(
  { handle, dimensions }: World,
  shape: Shape,
  motion: Motion,
  options?: Filter,
): SweepHit | null {
  const call = 'sweep';
  return inScope(handle.kernel, call, (scope) => {
    writeShape(scope, dimensions, shape).addMotion(roleInWorld, motion);
    const filter = stageFilterOption(scope, options);
    scope.send();
    return readHit(scope, dimensions, handle.kernel.functions.sweepWorld(handle.native(call), filter));
  });
}

export function slideWorld(
  { handle, dimensions }: World,
  shape: Shape,
  displacement: VecLike,
  options?: Filter,
): Slide {
  const call = 'slide';
  return inScope(handle.kernel, call, (scope) => {
    writeShape(scope, dimensions, shape).addDisplacement(roleInWorld, 'displacement', displacement);
    const filter = stageFilterOption(scope, options);
    scope.send();
    return readSlide(scope, dimensions, handle.kernel.functions.slideWorld(handle.native(call), filter));
  });
}

export function walkWorld(
  { handle, dimensions }: World,
  shape: Shape,
  displacement: VecLike,
  options?: WalkOptions,
): Walk {
  const call = 'walk';
  return inScope(handle.kernel, call, (scope) => {
    writeShape(scope, dimensions, shape).addDisplacement(roleInWorld, 'displacement', displacement);
    const given = readOptions(call, options, walkOptionNames);
    const { up = defaultUp[dimensions] } = given;
    const { input } = scope;
    const layout = handle.kernel.functions.walkLayout;
    writeVectorOf(dimensions, call, 'up', up, input, layout.up);
    input[layout.stepHeight] = readNumber(call, 'stepHeight', given.stepHeight, 0);
    input[layout.maxSlope] = readNumber(call, 'maxSlope', given.maxSlope, Math.PI / 4);
    input[layout.snap] = readNumber(call, 'snap', given.snap, 0);
    const filter = stageFilter(scope, given);
    scope.send();
    return readWalk(scope, dimensions, handle.kernel.functions.walkWorld(handle.native(call), filter));
  });
}

export function sweepWorldMany(
  world: World,
  shape: Shape,
  moves: Floats,
  options?: Filter & HitsOptions,
): Hits {
  const call = 'sweepMany';
  const { handle, dimensions } = world;
  return inScope(handle.kernel, call, (scope) => {
    const { functions } = scope.kernel;
    writeShape(scope, dimensions, shape);
    const count = countGroups(call, 'moves', moves, 2 * dimensions, limits.points);
    const given = readOptions(call, options, [...hitsOptionNames, ...filterOptionNames]);
    const writer = new HitsWriter(scope, world, count, count, given);
    const batch = {
      near: 0,
      far: 1,
      side: functions.Side.both,
      filter: stageFilter(scope, given),
      ...writer.extras,
    };
    const staged = scope.stageNumbers('moves', moves);
    scope.send();
    scope.check(functions.sweepWorldMany(handle.native(call), staged, writer.t, writer.index, batch));
    writer.collect(0);
    return writer.hits;
  });
}
