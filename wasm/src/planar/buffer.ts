import { type Lines, stageLines } from '../stroke/input.js';
import { type OutlineOptions, stageOutline } from '../stroke/outline.js';
import { Crossing } from '../runtime/boundary.js';
import { isObject, readBoolean, readChoice, readNumber, readOptions } from '../runtime/checks.js';
import { activeKernel } from '../runtime/kernel.js';
import { type FlatPolygons, type Polygons, type StagedPolygons, stagePolygons } from './polygons.js';

/** Defaults are GEOS's: round join, round cap, both sides, all inputs dissolved into one result. */
export interface BufferOptions extends OutlineOptions {
  /** For lines. Left is to the left of travel when y points up. One side has no caps. */
  side?: 'both' | 'left' | 'right';
  /** False buffers each line or polygon by itself, and the result's `ranges` says what became of it. */
  dissolve?: boolean;
}

/** @internal The value of the kernel's `Side`. */
export function readSide(call: string, side: unknown): number {
  return readChoice(call, 'side', side, ['both', 'left', 'right']);
}

function stageInput(crossing: Crossing, input: unknown): StagedPolygons {
  if (isObject(input) && (input.ringOffsets !== undefined || input.polygonOffsets !== undefined)) {
    return stagePolygons(crossing, 'input', input as unknown as FlatPolygons);
  }
  const { address, rename } = stageLines(crossing, input, 'input');
  return { args: [address, 0, 0], rename };
}

/**
 * The region within `distance` of points, lines or polygons, as polygons that are valid by the OGC's rules.
 * A line of one point is a point. A negative distance shrinks polygons, and zero repairs them; lines then
 * have no buffer.
 */
export function buffer(input: Lines | FlatPolygons, distance: number, options?: BufferOptions): Polygons {
  const call = 'buffer';
  const kernel = activeKernel(call);
  const given = readOptions(call, options);
  const reach = readNumber(call, 'distance', distance);
  const side = readSide(call, given.side);
  const dissolve = readBoolean(call, 'dissolve', given.dissolve) ?? true;
  return Crossing.run(kernel, call, (crossing) => {
    const outline = stageOutline(crossing, given);
    const { args, rename } = stageInput(crossing, input);
    crossing.check(kernel.functions.buffer(...args, reach, outline, side, Number(dissolve)), rename);
    const polygons: Polygons = {
      coords: crossing.take(0, Float64Array),
      ringOffsets: crossing.take(1, Uint32Array),
      polygonOffsets: crossing.take(2, Uint32Array),
    };
    if (!dissolve) polygons.ranges = crossing.take(3, Uint32Array);
    return polygons;
  });
}
