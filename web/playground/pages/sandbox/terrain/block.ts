// The ground as a block to orbit, thinned to a size that can be drawn and exported.

import type { Vec3 } from 'raystroke';
import type { HeightGrid } from '../../../draw/commands.js';
import { heightRange } from '../../../draw/shapes.js';
import type { Camera } from '../../../figure/camera.js';
import { clamp } from '../../../figure/inputs.js';
import { objText, type Pieces } from '../writers.js';
import { type Land, sceneReach } from './land.js';

/** The most samples along a side that are drawn or exported. Queries use them all. */
const drawnSide = 300;
const fewestSamples = 16;

/** The first and the last column, and the first and the last row. */
export type Cutout = [[number, number], [number, number]];

/** What a camera is looking at. Zooming into a grid that had to be thinned cuts a smaller block, which shows more. */
export function cutoutFor({ grid, scene }: Land, camera?: Camera): Cutout {
  const counts = [grid.columns, grid.rows];
  const zoom =
    camera && Math.max(...counts) > drawnSide ? 2 ** (Math.floor(2 * Math.log2(camera.zoom)) / 2) : 1;
  return counts.map((count, axis) => {
    if (!camera || zoom <= 1) return [0, count - 1];
    const size = Math.min(
      count - 1,
      Math.max(fewestSamples, Math.round((2 * sceneReach) / zoom / Math.abs(scene.step[axis]))),
    );
    const middle = (camera.center[axis] - scene.origin[axis]) / scene.step[axis];
    const first = clamp(Math.round(middle - size / 2), 0, count - 1 - size);
    return [first, first + size];
  }) as Cutout;
}

export class Block {
  readonly drawn: HeightGrid;
  /** How many times taller than life it is drawn. Low relief would not show otherwise. */
  readonly exaggeration: number;
  readonly heightRange: [number, number];
  /** For each drawn sample, its place among the grid's. The drawn rows run from south to north. */
  private readonly samples: Uint32Array;

  constructor(
    private readonly land: Land,
    readonly cutout: Cutout,
  ) {
    const { heights, columns } = land.grid;
    const { origin, step } = land.scene;
    const [[west], [north]] = cutout;
    const spans = cutout.map(([first, last]) => last - first);
    const stride = Math.ceil((Math.max(...spans) + 1) / drawnSide);
    const [across, down] = spans.map((span) => Math.floor(span / stride) + 1);
    this.samples = new Uint32Array(across * down).map(
      (_, at) =>
        (north + (down - 1 - Math.floor(at / across)) * stride) * columns + west + (at % across) * stride,
    );
    const picked = Float32Array.from(this.samples, (sample) => heights[sample]);
    const [low, high] = heightRange(picked);
    this.heightRange = low <= high ? [low, high] : [land.lowest, land.highest];
    const side = land.metres * Math.max(spans[0] * step[0], -spans[1] * step[1]);
    this.exaggeration = high > low ? Math.max(1, (0.1 * side) / (high - low)) : 1;
    this.drawn = {
      heights: picked.map((height) => this.lift(height)),
      columns: across,
      rows: down,
      spacing: [stride * step[0], -stride * step[1]],
      origin: [origin[0] + west * step[0], origin[1] + (north + (down - 1) * stride) * step[1]],
    };
  }

  /** From a place in the scene and a height in metres. */
  toScene([x, y, height]: readonly number[]): Vec3 {
    return [x, y, this.lift(height)];
  }

  contains(point: readonly number[]): boolean {
    const { origin, step } = this.land.scene;
    return this.cutout.every(([first, last], axis) => {
      const sample = (point[axis] - origin[axis]) / step[axis];
      return sample > first - 0.01 && sample < last + 0.01;
    });
  }

  /** In metres from the grid's north-west corner. */
  asObj(): Pieces {
    const { grid } = this.land;
    const { heights, columns } = this.drawn;
    const positions: number[] = [];
    const indices: number[] = [];
    const isGround = (at: number) => !Number.isNaN(heights[at]);
    for (const [at, sample] of this.samples.entries()) {
      const [column, row] = [sample % grid.columns, Math.floor(sample / grid.columns)];
      positions.push(column * grid.spacing[0], -row * grid.spacing[1], grid.heights[sample] || 0);
      const above = at + columns;
      if ((at + 1) % columns === 0 || above >= heights.length) continue;
      for (const face of [
        [at, at + 1, above],
        [at + 1, above + 1, above],
      ]) {
        if (face.every(isGround)) indices.push(...face);
      }
    }
    return objText(positions, indices);
  }

  private lift(height: number): number {
    return ((height - this.heightRange[0]) * this.exaggeration) / this.land.metres;
  }
}
