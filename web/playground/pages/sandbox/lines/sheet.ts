// The picture is a sheet 1000 units wide round the data, so that one camera suits every file.

import { earthRadius, fromIsometric } from '../../../../../wasm/src/geo/mercator.js';
import { degree } from '../globe.js';
import type { Paths } from '../tracing.js';
import type { Layer } from './layer.js';

export const sheetReach = 500;

/** Left, bottom, right and top. */
export function boundsOf(...lists: ArrayLike<number>[]): number[] {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const coords of lists) {
    for (let at = 0; at < coords.length; at++) {
      bounds[at & 1] = Math.min(bounds[at & 1], coords[at]);
      bounds[2 + (at & 1)] = Math.max(bounds[2 + (at & 1)], coords[at]);
    }
  }
  return bounds;
}

export class Sheet {
  readonly geographic: boolean;
  /** The lines and rings of each layer, on the sheet. */
  readonly outlines: Paths[];
  /** The size of a unit: metres at the middle of a map, else the file's own units. */
  readonly unit: number;
  /** Whether a unit is the same on the ground all over the data, as nearly as the sphere is the earth. */
  readonly isUniform: boolean;
  /** Where the sheet's origin lies in the layers' plane, and the size of its unit there. */
  private readonly middle: number[];
  private readonly scale: number;

  constructor(readonly layers: Layer[]) {
    const [left, bottom, right, top] = boundsOf(...layers.map(({ lines }) => lines.coords));
    this.geographic = layers[0].geographic;
    this.middle = [left / 2 + right / 2, bottom / 2 + top / 2];
    const extent = Math.max(right - left, top - bottom) || (this.geographic ? 1000 / earthRadius : 1);
    this.scale = extent / (2 * sheetReach);
    this.unit = this.unitAt(0);
    this.isUniform = [bottom, top].every(
      (edge) => Math.abs(this.unitAt((edge - this.middle[1]) / this.scale) / this.unit - 1) < 0.005,
    );
    this.outlines = layers.map(({ lines }) => this.lay(lines));
  }

  /** Mercator magnifies the ground toward the poles. */
  unitAt(y: number): number {
    return this.geographic
      ? (this.scale * earthRadius) / Math.cosh(Math.min(Math.abs(this.middle[1] + y * this.scale), 4))
      : this.scale;
  }

  /** From the layers' plane to the sheet. */
  lay<Shapes extends { coords: Float64Array }>(shapes: Shapes): Shapes {
    const { middle, scale } = this;
    return { ...shapes, coords: shapes.coords.map((value, at) => (value - middle[at & 1]) / scale) };
  }

  /** From the sheet back to the file's coordinates. */
  unproject(point: ArrayLike<number>): number[] {
    const [x, y] = [0, 1].map((axis) => this.middle[axis] + point[axis] * this.scale);
    return this.geographic ? [x / degree, fromIsometric(y)] : [x, y];
  }
}
