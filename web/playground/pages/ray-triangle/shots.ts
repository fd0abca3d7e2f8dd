// One ray at one triangle, by the recipe and by the kernel.

import { intersectTriangle } from 'raystroke';
import { type Epsilons, mollerTrumbore } from 'raystroke/explain';
import { type CodeRef, js, raw } from '../../kit.js';
import { type AimedRay, tIs } from '../../lessons/rays.js';
import { compare } from '../../lessons/story.js';

export type Corners = [number[], number[], number[]];

export const recipeLine = (find: string): CodeRef => ({ file: 'core/src/recipes/moller_trumbore.cpp', find });

/** Straight down onto the plane z = 0, where a clockwise triangle shows the back that the recipe wants. */
export const downAt = ([x, y]: number[]): AimedRay => ({ origin: [x, y, 1], direction: [0, 0, -1] });

export function shoot(ray: AimedRay, corners: Corners, epsilons?: Epsilons) {
  const taught = mollerTrumbore(ray, ...corners, epsilons);
  return { ray, corners, epsilons, taught, hit: intersectTriangle(ray, ...corners) };
}

export type Shot = ReturnType<typeof shoot>;

export const outcome = (hit: { t: number } | null) => (hit ? `hits at ${tIs(hit.t)}` : 'misses');

export const verdict = ({ taught, hit }: Shot) => compare(outcome(taught), outcome(hit), !taught === !hit);

export const testOf = ({ ray, corners, epsilons, taught, hit }: Shot) => js`
  const ray = ${ray};
  const corners = ${corners};
  const taught = explain.mollerTrumbore(ray, ...corners${raw(epsilons ? js`, ${epsilons}` : '')});
  assert.deepEqual(taught, ${taught});
  assert.deepEqual(intersectTriangle(ray, ...corners), ${hit});`;
