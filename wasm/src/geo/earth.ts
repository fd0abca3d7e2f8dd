import type { EarthOptions as NativeEarthOptions } from '#glue/raystroke.js';
import { readChoice } from '../runtime/checks.js';
import type { FullFunctions } from '../runtime/kernel.js';
import type { CallScope } from '../runtime/scope.js';

export interface EarthOptions {
  /** Default 'sphere', of radius 6,371,008.8 m. */
  earth?: 'sphere' | 'wgs84';
  /**
   * 'straight' in longitude and latitude, as RFC 7946 has it, or the shortest way. Default: straight for polygons,
   * and geodesic for lines.
   */
  edges?: 'straight' | 'geodesic';
}

/** @internal */
export const earthOptionNames = ['earth', 'edges'] as const;

/** @internal */
export function readEarth(
  { call, kernel }: CallScope<FullFunctions>,
  { earth, edges }: EarthOptions,
): NativeEarthOptions {
  const { EarthModel, Edges } = kernel.functions;
  return {
    earth: EarthModel[readChoice(call, 'earth', earth, ['sphere', 'wgs84'])],
    edges:
      edges === undefined ? undefined : Edges[readChoice(call, 'edges', edges, ['straight', 'geodesic'])],
  };
}
