import type { MapCamera, MapPicker, MapQuery } from '#glue/raystroke-map.js';
import { Handle } from '../runtime/handle.js';
import type { Kernel, MapFunctions } from '../runtime/kernel.js';
import { emptySpan, inScope } from '../runtime/scope.js';
import { type Job, stageJob } from './job.js';

/** The `Query` of raystroke/map.hpp. Lines on the ground need no camera. */
export interface Query extends Omit<MapQuery, 'camera'> {
  camera?: Omit<MapCamera, 'flat' | 'globe'> & { flat: ArrayLike<number>; globe?: ArrayLike<number> };
}

export type Hit = Record<
  'feature' | 'outside' | 'off' | 'distance' | 'towardX' | 'towardY' | 'depth',
  number
>;

const call = 'pick';
const noCamera = {
  roundness: 0,
  middle: [0, 0],
  meter: 0,
  halfViewport: [0, 0],
  focalLength: 1,
  groundDepth: Infinity,
} satisfies Partial<MapCamera>;

export class Picker {
  private readonly handle: Handle<MapPicker, MapFunctions>;

  constructor(kernel: Kernel<MapFunctions>, job: Job) {
    const { MapPicker } = kernel.functions;
    const native = inScope(kernel, call, (scope) => scope.check(MapPicker.create(...stageJob(scope, job))));
    this.handle = new Handle(this, kernel, native);
  }

  /** The best hit of each feature that is near enough. */
  pick(query: Query): Hit[] {
    const { kernel } = this.handle;
    return inScope(kernel, call, (scope) => {
      const stage = (matrix?: ArrayLike<number>) =>
        matrix ? scope.stage('matrix', Float64Array, matrix) : emptySpan;
      const camera = {
        ...noCamera,
        ...query.camera,
        flat: stage(query.camera?.flat),
        globe: stage(query.camera?.globe),
      };
      const { items } = scope.own(this.handle.native(call).pick({ ...query, camera }));
      const { length, ...fields } = kernel.functions.mapHitLayout;
      const hitAt = (start: number) => Object.entries(fields).map(([name, at]) => [name, items[start + at]]);
      return Array.from({ length: items.length / length }, (_, hit) =>
        Object.fromEntries(hitAt(hit * length)),
      );
    });
  }

  dispose(): void {
    this.handle.release();
  }
}
