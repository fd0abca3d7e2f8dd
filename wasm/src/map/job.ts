import type { MapFeatures, MapOptions } from '#glue/raystroke-map.js';
import type { MapFunctions } from '../runtime/kernel.js';
import { type CallScope, emptySpan, type Typed, type TypedConstructor } from '../runtime/scope.js';

/** A number for each point. An array is absent where the layer has no such thing, or a constant. */
export interface Columns {
  widths?: Float32Array;
  offsets?: Float32Array;
  heights?: Float32Array;
  colors?: Uint32Array;
  values?: Float64Array;
  times?: Float64Array;
}

/** The `Features` and `Options` of raystroke/map.hpp, in a form that can be posted to a worker. */
export interface Job extends Columns {
  coords: Float64Array;
  firstPoint: Uint32Array;
  firstLine: Uint32Array;
  rings: Uint8Array;
  skipped: Uint8Array;
  options: Omit<MapOptions, 'join'> & { join: keyof MapFunctions['Join'] };
}

export function stageJob(scope: CallScope<MapFunctions>, job: Job): [MapFeatures, MapOptions] {
  const stage = (Type: TypedConstructor<Typed>, values: Typed | undefined) =>
    values?.length ? scope.stage('data', Type, values) : emptySpan;
  const features = {
    lines: {
      coords: stage(Float64Array, job.coords),
      offsets: stage(Uint32Array, job.firstPoint),
      stride: 2,
    },
    firstLine: stage(Uint32Array, job.firstLine),
    rings: stage(Uint8Array, job.rings),
    skipped: stage(Uint8Array, job.skipped),
    widths: stage(Float32Array, job.widths),
    offsets: stage(Float32Array, job.offsets),
    heights: stage(Float32Array, job.heights),
    colors: stage(Uint32Array, job.colors),
    values: stage(Float64Array, job.values),
    times: stage(Float64Array, job.times),
  };
  return [features, { ...job.options, join: scope.kernel.functions.Join[job.options.join] }];
}
