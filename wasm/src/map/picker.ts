import type { MapCamera, MapPicker, MapQuery } from '#glue/raystroke-map.js';
import { Handle } from '../runtime/handle.js';
import type { Kernel, MapFunctions } from '../runtime/kernel.js';
import { emptySpan, inScope } from '../runtime/scope.js';
import { type Job, stageJob } from './job.js';

/** The `Query` of raystroke/map.hpp. Lines on the ground need no camera. */
export interface Query extends Omit<MapQuery, 'camera'> {
  camera?: Omit<MapCamera, 'flat' | 'globe'> & { flat: ArrayLike<number>; globe?: ArrayLike<number> };
}

export type Hit = Record<'feature' | 'outside' | 'off' | 'distance', number>;

const call = 'pick';
const noCamera = {
  roundness: 0,
  middle: [0, 0],
  meter: 0,
  halfViewport: [0, 0],
  farthest: Infinity,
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
      const { feature, outside, off, distance, length } = kernel.functions.mapHitLayout;
      return Array.from({ length: items.length / length }, (_, hit) => ({
        feature: items[hit * length + feature],
        outside: items[hit * length + outside],
        off: items[hit * length + off],
        distance: items[hit * length + distance],
      }));
    });
  }

  dispose(): void {
    this.handle.release();
  }
}
