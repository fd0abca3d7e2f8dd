// A mesh in its file's units. It is drawn, and its handles move, in a copy that is fitted from -1 to 1.

import type { Vec3 } from 'raystroke';
import type { Pool, PooledMesh } from 'raystroke/worker';
import type { MeshData } from '../../../draw/commands.js';
import { minus } from '../../../lessons/vectors.js';
import type { Coordinates } from '../fields.js';
import { trimmed } from '../measures.js';
import { refuse, type Surface } from '../read/content.js';
import { Resident } from '../runner.js';

/** How far a handle may go, in half sizes of the mesh. */
export const handleReach = 1e4;

export class Model {
  readonly size: number[];
  /** The file's units in one of the fitted copy's. */
  readonly half: number;
  readonly drawn: MeshData;
  readonly mesh: Resident<PooledMesh>;
  private readonly middle: number[];

  constructor(
    readonly surface: Surface,
    pool: Pool,
  ) {
    const { positions, indices } = surface;
    const low = [Infinity, Infinity, Infinity];
    const high = [-Infinity, -Infinity, -Infinity];
    for (let at = 0; at < 3 * indices.length; at++) {
      const value = positions[3 * indices[Math.floor(at / 3)] + (at % 3)];
      low[at % 3] = Math.min(low[at % 3], value);
      high[at % 3] = Math.max(high[at % 3], value);
    }
    this.size = minus(high, low);
    const half = Math.max(...this.size) / 2 || 1;
    const middle = low.map((value, axis) => (value + high[axis]) / 2);
    this.half = half;
    this.middle = middle;
    this.drawn = { positions: positions.map((value, at) => (value - middle[at % 3]) / half), indices };
    this.mesh = new Resident(
      pool,
      (control) => pool.mesh(positions, indices, control),
      (mesh, control) => mesh.closestPoint(low, control),
    );
  }

  /** The rounding takes out what the way here and back adds to a typed number. */
  toFile(point: number[]): Vec3 {
    return point.map((value, axis) => {
      const exact = this.middle[axis] + value * this.half;
      return trimmed(exact, Math.max(Math.abs(exact), Math.abs(this.middle[axis]), this.half), 13);
    }) as Vec3;
  }

  toFitted(point: number[]): number[] {
    return point.map((value, axis) => (value - this.middle[axis]) / this.half);
  }

  /** A length or a coordinate to about a millionth of the mesh, however far from the origin it lies. */
  tidy(value: number): number {
    return trimmed(value, this.half, 6);
  }

  cornersOf(triangle: number): number[][] {
    const { positions, indices } = this.surface;
    return [...indices.subarray(3 * triangle, 3 * triangle + 3)].map((vertex) => [
      ...positions.subarray(3 * vertex, 3 * vertex + 3),
    ]);
  }

  readonly coordinates: Coordinates = {
    axes: ['x', 'y', 'z'],
    unit: '',
    show: (value) => this.toFile(value).map((each) => this.tidy(each)),
    take: (value, typed) => {
      const moved = this.toFitted(typed.map((each) => each ?? Number.NaN));
      if (moved.some((each) => Math.abs(each) > handleReach)) refuse('That is too far from the mesh.');
      return value.map((each, axis) => (typed[axis] === undefined ? each : moved[axis] + 0));
    },
  };
}
