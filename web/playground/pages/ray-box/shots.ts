// One ray at one box, by the recipe and by the kernel.

import { intersectBox } from 'raystroke';
import { clampedSlabs } from 'raystroke/explain';
import { type CodeRef, js } from '../../kit.js';
import { type AimedRay, tIs } from '../../lessons/rays.js';
import { compare } from '../../lessons/story.js';

export interface Bounds {
  min: number[];
  max: number[];
}

export const axes = [
  { name: 'x', color: 'orange' },
  { name: 'y', color: 'green' },
  { name: 'z', color: 'purple' },
] as const;

export const flatRoom = { min: [-8, -4.5], max: [8, 4.5], snap: 0.1 };

export const recipeLine = (find: string): CodeRef => ({ file: 'core/src/recipes/clamped_slabs.cpp', find });

/** The box that has these two corners, whichever way round they are dragged. */
export const spanning = (a: number[], b: number[]): Bounds => ({
  min: a.map((value, axis) => Math.min(value, b[axis])),
  max: a.map((value, axis) => Math.max(value, b[axis])),
});

export const shoot = (ray: AimedRay, box: Bounds) => ({
  ray,
  box,
  taught: clampedSlabs(ray, box),
  hit: intersectBox(ray, box),
});

export type Shot = ReturnType<typeof shoot>;

export function outcome({ hit }: Shot): string {
  if (!hit) return 'misses';
  const start = hit.inside ? 'starts inside' : `enters at ${tIs(hit.tEnter)}`;
  return `${start} and leaves at ${tIs(hit.tExit)}`;
}

export const verdict = (shot: Shot) =>
  compare(shot.taught ? 'hits' : 'misses', outcome(shot), shot.taught === Boolean(shot.hit));

export const testOf = ({ ray, box, taught, hit }: Shot) => js`
  const ray = ${ray};
  const box = ${box};
  assert.equal(explain.clampedSlabs(ray, box), ${taught});
  assert.deepEqual(intersectBox(ray, box), ${hit});`;
