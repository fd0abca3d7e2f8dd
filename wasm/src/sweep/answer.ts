// Unpacks what wasm/bindings/sweep.cpp answers. A bound function returns the length of its answer.

import type { SpaceScope } from '../ray/marshal.js';
import type { Slide, SweepHit, Walk } from './types.js';

function answerOf(scope: SpaceScope, length: number): Float64Array {
  const { functions, scratch } = scope.kernel;
  return length <= functions.scratchLength ? scratch : scope.own(functions.takeLongAnswer()).items;
}

/** Adding 0 turns -0 into 0, which strict comparisons tell apart. */
function componentsAt(numbers: Float64Array, at: number, dimensions: number): number[] {
  const x = numbers[at] + 0;
  const y = numbers[at + 1] + 0;
  return dimensions === 2 ? [x, y] : [x, y, numbers[at + 2] + 0];
}

function hitAt({ kernel }: SpaceScope, numbers: Float64Array, at: number, dimensions: number): SweepHit {
  const layout = kernel.functions.impactLayout;
  // At its full length, because a first push reserves room for 17.
  const contacts = new Array<number[]>(numbers[at + layout.contactCount] | 0);
  for (let index = 0; index < contacts.length; index++) {
    contacts[index] = componentsAt(numbers, at + layout.length + 3 * index, dimensions);
  }
  const hit: SweepHit = {
    status: numbers[at + layout.overlap] ? 'overlap' : 'hit',
    time: numbers[at + layout.time],
    normal: componentsAt(numbers, at + layout.normal, dimensions),
    point: componentsAt(numbers, at + layout.point, dimensions),
    contacts,
    depth: numbers[at + layout.depth],
  };
  if (numbers[at + layout.index] >= 0) hit.index = numbers[at + layout.index];
  if (numbers[at + layout.object] >= 0) hit.object = numbers[at + layout.object];
  return hit;
}

export function readHit(scope: SpaceScope, dimensions: number, length: number): SweepHit | null {
  return scope.check(length) === 0 ? null : hitAt(scope, answerOf(scope, length), 0, dimensions);
}

function slideIn(scope: SpaceScope, numbers: Float64Array, length: number, dimensions: number): Slide {
  const { slideLayout, impactLayout } = scope.kernel.functions;
  const hits = [];
  for (let at = slideLayout.length; at < length; ) {
    const hit = hitAt(scope, numbers, at, dimensions);
    hits.push(hit);
    at += impactLayout.length + 3 * hit.contacts.length;
  }
  const slide: Slide = { displacement: componentsAt(numbers, slideLayout.displacement, dimensions), hits };
  if (numbers[slideLayout.crushed]) slide.crushed = true;
  return slide;
}

export function readSlide(scope: SpaceScope, dimensions: number, length: number): Slide {
  return slideIn(scope, answerOf(scope, scope.check(length)), length, dimensions);
}

export function readWalk(scope: SpaceScope, dimensions: number, length: number): Walk {
  const { groundNormal, groundIndex, groundObject } = scope.kernel.functions.slideLayout;
  const numbers = answerOf(scope, scope.check(length));
  const walk = slideIn(scope, numbers, length, dimensions) as Walk;
  walk.ground = null;
  if (numbers[groundIndex] < 0) return walk;
  walk.ground = { normal: componentsAt(numbers, groundNormal, dimensions), index: numbers[groundIndex] };
  if (numbers[groundObject] >= 0) walk.ground.object = numbers[groundObject];
  return walk;
}
