// Rays and hits on their way through the scratch block, in the layouts that wasm/bindings/ray.cpp binds.

import type { Side } from '#glue/raystroke-space.js';
import { badNumber, readChoice, readNumber, readObject } from '../runtime/checks.js';
import type { SpaceFunctions } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import type { CallScope } from '../runtime/scope.js';
import { vectorAt, writeVector, writeVectorOf } from '../runtime/vectors.js';
import { filterOptionNames, stageFilter } from './filter.js';
import type { BoxHit, Filter, MeshHit, Ray, SideOption } from './types.js';

export type SpaceScope = CallScope<SpaceFunctions>;

const sides = ['both', 'front', 'back'] as const;
const sideOptionNames = ['side'] as const;
export const rayOptionNames = ['side', ...filterOptionNames] as const;

export function readSide({ call, kernel }: SpaceScope, side: unknown): Side {
  const { Side } = kernel.functions;
  return side === undefined ? Side.both : Side[readChoice(call, 'side', side, sides)];
}

export function readSideOption(scope: SpaceScope, options: SideOption | undefined): Side {
  return readSide(scope, readOptions(scope.call, options, sideOptionNames).side);
}

export function readFar(call: string, far: unknown = Infinity): number {
  return typeof far === 'number' && !Number.isNaN(far) ? far : badNumber(call, 'far', far);
}

/** Writes a ray into the scope's input. Without `dimensions`, the origin decides them. */
export function writeRay(
  { call, kernel, input }: SpaceScope,
  ray: Ray,
  at: number,
  dimensions?: 2 | 3,
): 2 | 3 {
  const layout = kernel.functions.rayLayout;
  const { origin, direction, near, far } = readObject(call, 'ray', ray);
  if (dimensions) writeVectorOf(dimensions, call, 'ray.origin', origin, input, at + layout.origin);
  else dimensions = writeVector(call, 'ray.origin', origin, input, at + layout.origin);
  writeVectorOf(dimensions, call, 'ray.direction', direction, input, at + layout.direction);
  input[at + layout.far] = readFar(call, far);
  input[at + layout.near] = readNumber(call, 'near', near, 0);
  return dimensions;
}

/** Sends a query that is a ray alone. */
export function sendRay(scope: SpaceScope, ray: Ray, dimensions: 2 | 3): void {
  writeRay(scope, ray, 0, dimensions);
  scope.send(scope.kernel.functions.rayLayout.length);
}

/** Sends a 3D ray, and returns its options as the bindings take them. */
export function sendRayQuery(scope: SpaceScope, ray: Ray, options?: SideOption & Filter) {
  const given = readOptions(scope.call, options, rayOptionNames);
  const side = readSide(scope, given.side);
  const filter = stageFilter(scope, given);
  sendRay(scope, ray, 3);
  return { side, filter };
}

export function readMeshHit({ kernel }: SpaceScope, from: Float64Array, at: number): MeshHit {
  const layout = kernel.functions.triangleHitLayout;
  return {
    t: from[at + layout.t],
    u: from[at + layout.u],
    v: from[at + layout.v],
    point: vectorAt(from, at + layout.point),
    normal: vectorAt(from, at + layout.normal),
    frontFace: from[at + layout.frontFace] !== 0,
    triangle: from[at + layout.triangle] | 0,
  };
}

export function readBoxHit({ kernel }: SpaceScope, from = kernel.scratch, at = 0): BoxHit {
  const layout = kernel.functions.boxHitLayout;
  return {
    tEnter: from[at + layout.tEnter],
    tExit: from[at + layout.tExit],
    inside: from[at + layout.inside] !== 0,
    normal: vectorAt(from, at + layout.normal),
  };
}

/** The hits of a `raycastAll`, which are records of `length` numbers. */
export function readRecords<Hit>(
  scope: SpaceScope,
  records: Float64Array,
  { length }: { length: number },
  read: (scope: SpaceScope, from: Float64Array, at: number) => Hit,
): Hit[] {
  const hits: Hit[] = [];
  for (let at = 0; at < records.length; at += length) hits.push(read(scope, records, at));
  return hits;
}
