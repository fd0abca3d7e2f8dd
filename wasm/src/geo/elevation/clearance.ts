import { isList, readChoice, readNumber } from '../../runtime/checks.js';
import { invalid } from '../../runtime/errors.js';
import type { FullFunctions } from '../../runtime/kernel.js';
import { readOptions } from '../../runtime/options.js';
import { type CallScope, inScope } from '../../runtime/scope.js';
import { vectorAt } from '../../runtime/vectors.js';
import { stageLines } from '../../stroke/input.js';
import type { ElevationHandle, RefractionOption } from './elevation.js';
import { writeMast } from './places.js';
import { linesOf } from './profile.js';

export interface Clearance {
  /** The least height of the path over the ground, in metres; negative under it. Exact on the surface, not sampled. */
  least: number;
  /** Where, as [lng, lat, ground height]. */
  at: number[];
  /** How far along, in metres. */
  distance: number;
  /** With `frequency`: the least ratio of clearance to the first Fresnel zone's radius. The usual rule asks for 0.6. */
  fresnel?: number;
  /** False where the path passes a void or leaves the data. */
  complete: boolean;
}

interface HeightsOption {
  /** What the path's heights are above. Default 'ground'. */
  heights?: 'ground' | 'sea';
}

export interface LinkOptions extends HeightsOption, RefractionOption {
  /** In hertz. */
  frequency?: number;
}

export interface ClearanceOptions extends HeightsOption {
  /** Counts the ground this many metres to each side, up to 10,000. Default 0. */
  radius?: number;
}

function readHeights({ call, kernel }: CallScope<FullFunctions>, heights: unknown) {
  return kernel.functions.Heights[readChoice(call, 'heights', heights, ['ground', 'sea'] as const)];
}

function readClearance({ kernel: { scratch, functions } }: CallScope<FullFunctions>): Clearance {
  const layout = functions.clearanceLayout;
  const fresnel = scratch[layout.fresnel];
  return {
    least: scratch[layout.least],
    at: vectorAt(scratch, layout.at),
    distance: scratch[layout.distance],
    ...(Number.isNaN(fresnel) ? {} : { fresnel }),
    complete: scratch[layout.complete] !== 0,
  };
}

/** @internal */
export function linkOf(
  handle: ElevationHandle,
  from: unknown,
  to: unknown,
  options?: LinkOptions,
): Clearance | null {
  const call = 'link';
  const { sightQueryLayout: layout, standardRefraction } = handle.kernel.functions;
  return inScope(handle.kernel, call, (scope) => {
    writeMast(call, 'from', from, scope.input, layout.from);
    writeMast(call, 'to', to, scope.input, layout.to);
    const given = readOptions(call, options, ['heights', 'refraction', 'frequency']);
    const heights = readHeights(scope, given.heights);
    const refraction = readNumber(call, 'refraction', given.refraction, standardRefraction);
    const frequency = readNumber(call, 'frequency', given.frequency, NaN);
    scope.send(layout.length);
    return scope.check(handle.native(call).link(heights, refraction, frequency))
      ? readClearance(scope)
      : null;
  });
}

/** @internal */
export function clearanceOf(
  handle: ElevationHandle,
  route: object,
  options?: ClearanceOptions,
): Clearance | null {
  const call = 'clearance';
  const parts = linesOf(call, 'route', route);
  // Staging would put such a point at height 0.
  const lacksHeight = (point: unknown) => !isList(point) || point[2] === undefined || point[2] === null;
  return inScope(handle.kernel, call, (scope) => {
    const { lines } = stageLines(scope, parts, 'route');
    const points = Array.from(parts).flatMap((part) =>
      isList(part) && typeof part[0] !== 'number' ? Array.from(part) : [part],
    );
    const bare = points.findIndex(lacksHeight);
    if (bare >= 0) invalid(call, `point ${bare} of the route has no height; expected [lng, lat, metres]`);
    const given = readOptions(call, options, ['heights', 'radius']);
    const heights = readHeights(scope, given.heights);
    const radius = readNumber(call, 'radius', given.radius, 0);
    const found = scope.check(handle.native(call).clearance(lines, heights, radius), (subject, index) =>
      subject === 'point' ? `point ${index} of the route` : undefined,
    );
    return found ? readClearance(scope) : null;
  });
}
