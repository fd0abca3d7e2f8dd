import { RaystrokeError } from '../../../wasm/src/runtime/errors.js';
import type { AnyFeature, StrokeFeature } from './style.js';

export interface StrokeHit<Properties = AnyFeature> {
  /** The object that was passed in. A bare geometry comes back wrapped in a feature. */
  feature: StrokeFeature<Properties>;
  featureIndex: number;
  /** Metres on the ground from the feature's first vertex, through its parts in order. */
  distance: number;
}

export function checkPoint(point: { x: number; y: number }): void {
  if (Number.isFinite(point?.x) && Number.isFinite(point.y)) return;
  throw new RaystrokeError('invalid-input', 'pick: expected a point with finite x and y');
}
