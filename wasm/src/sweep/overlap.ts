// What a shape or a frustum overlaps in a World.

import type { World as NativeWorld } from '#glue/raystroke-space.js';
import { stageFilterOption } from '../ray/filter.js';
import type { SpaceScope } from '../ray/marshal.js';
import type { Filter, Frustum } from '../ray/types.js';
import type { World } from '../ray/world.js';
import { countGroups, isObject, readNumber, readObject } from '../runtime/checks.js';
import { inScope, type Span } from '../runtime/scope.js';
import { writeVectorOf } from '../runtime/vectors.js';
import { Request, roleInWorld } from './request.js';
import type { Shape } from './types.js';

const mostPlanes = 32;

const isFrustum = (shape: unknown): shape is Frustum => isObject(shape) && shape.planes !== undefined;

function stagePlanes(scope: SpaceScope, dimensions: 2 | 3, { planes }: Frustum): Span {
  const { call } = scope;
  const layout = scope.kernel.functions.planeLayout;
  const count = countGroups(call, 'shape.planes', planes, 1, mostPlanes);
  const span = scope.reserve(Float64Array, count * layout.length);
  scope.fill(Float64Array, span, (numbers) => {
    for (let index = 0, at = 0; index < count; index++, at += layout.length) {
      const name = `shape.planes[${index}]`;
      const { normal, constant } = readObject(call, name, planes[index]);
      writeVectorOf(dimensions, call, `${name}.normal`, normal, numbers, at + layout.normal);
      numbers[at + layout.constant] = readNumber(call, `${name}.constant`, constant);
    }
  });
  return span;
}

function ask<Answer>(
  scope: SpaceScope,
  { handle, dimensions }: World,
  shape: Shape | Frustum,
  options: Filter | undefined,
  ofShape: (world: NativeWorld, filter: number) => Answer,
  ofFrustum: (world: NativeWorld, planes: Span, filter: number) => Answer,
): Answer {
  const filter = stageFilterOption(scope, options);
  if (isFrustum(shape)) {
    const planes = stagePlanes(scope, dimensions, shape);
    return ofFrustum(handle.native(scope.call), planes, filter);
  }
  new Request(scope, dimensions).addShape(roleInWorld, shape);
  scope.send();
  return ofShape(handle.native(scope.call), filter);
}

export function overlappingWorld(world: World, shape: Shape | Frustum, options?: Filter): Uint32Array {
  return inScope(world.handle.kernel, 'overlapping', (scope) => {
    const { overlappingShape, overlappingFrustum } = scope.kernel.functions;
    return scope.copy(
      scope.own(ask(scope, world, shape, options, overlappingShape, overlappingFrustum)).items,
    );
  });
}

export function overlapsWorld(world: World, shape: Shape | Frustum, options?: Filter): boolean {
  return inScope(world.handle.kernel, 'overlaps', (scope) => {
    const { overlapsShape, overlapsFrustum } = scope.kernel.functions;
    return scope.check(ask(scope, world, shape, options, overlapsShape, overlapsFrustum));
  });
}
