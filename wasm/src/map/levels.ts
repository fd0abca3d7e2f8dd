import type { MapPacker } from '#glue/raystroke-map.js';
import type { Kernel, MapFunctions } from '../runtime/kernel.js';
import { inScope } from '../runtime/scope.js';
import { type Job, stageJob } from './job.js';

export type Format = MapFunctions['mapFormat'];

/** The `Level` of raystroke/map.hpp. */
export interface Level {
  /** How far it strays from the data, in worlds; 0 where it has every point. */
  error: number;
  places: Int32Array;
  looks: Int32Array;
  extras: Int32Array;
  joints: Int32Array;
  legs: Int32Array;
  firstLeaf: number;
  starts: Uint32Array;
  boxes: Float64Array;
  valueOrigin: number;
  timeOrigin: number;
}

const call = 'setData';

function pack(kernel: Kernel<MapFunctions>, packer: MapPacker, error: number): Level {
  return inScope(kernel, call, (scope) => {
    const level = scope.own(packer.pack(error));
    return {
      error,
      places: scope.copy(level.places),
      looks: scope.copy(level.looks),
      extras: scope.copy(level.extras),
      joints: scope.copy(level.joints),
      legs: scope.copy(level.legs),
      firstLeaf: level.firstLeaf,
      starts: scope.copy(level.starts),
      boxes: scope.copy(level.boxes),
      valueOrigin: level.valueOrigin,
      timeOrigin: level.timeOrigin,
    };
  });
}

/**
 * First the level for `error`, then the one with every point, then those for other zooms. It holds wasm memory
 * until it ends, or its `return` is called.
 */
export function* packLevels(
  kernel: Kernel<MapFunctions>,
  job: Job,
  error: number,
): Generator<Level, undefined> {
  const { MapPacker } = kernel.functions;
  const packer = inScope(kernel, call, (scope) => scope.check(MapPacker.create(...stageJob(scope, job))));
  try {
    if (error > 0) yield pack(kernel, packer, error);
    yield pack(kernel, packer, 0);
    const errors = inScope(kernel, call, (scope) => scope.copy(scope.own(packer.worthwhileErrors()).items));
    for (const coarser of errors) yield pack(kernel, packer, coarser);
  } finally {
    packer.delete();
  }
}
