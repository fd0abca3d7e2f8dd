// A height grid as a place. It has three kinds of coordinates, each linear in its columns and rows:
// - the scene's, in which the longer side runs from -100 to 100;
// - the file's, which are degrees or a projection's x and y;
// - the kernel's, which are always degrees. A projected grid is laid on the equator, where its metres stay true, so
//   that it gets the curved earth too.

import proj4 from 'proj4';
import type { Grid, Vec2 } from 'raystroke';
import type { Pool, PooledElevation } from 'raystroke/worker';
import { heightRange } from '../../../draw/shapes.js';
import type { Coordinates } from '../fields.js';
import { longitudeNear, metresPerDegree } from '../globe.js';
import { trimmed } from '../measures.js';
import { type Heights, refuse } from '../read/content.js';
import { Resident } from '../runner.js';

export const sceneReach = 100;

type Point = ArrayLike<number>;

/** Coordinates with `origin` at the north-west sample, and `step` from one sample to the next. */
interface Axes {
  origin: Point;
  step: Point;
}

const convert = (from: Axes, to: Axes, point: Point): Vec2 => [
  to.origin[0] + ((point[0] - from.origin[0]) / from.step[0]) * to.step[0],
  to.origin[1] + ((point[1] - from.origin[1]) / from.step[1]) * to.step[1],
];

export class Land {
  /** In a unit of the scene, at its middle. */
  readonly metres: number;
  /** Half the width and height in the scene. */
  readonly reach: Vec2;
  readonly lowest: number;
  readonly highest: number;
  readonly onGlobe: boolean;
  readonly scene: Axes;
  readonly kernelGrid: Grid;
  readonly elevation: Resident<PooledElevation>;
  private readonly kernel: Axes;
  private readonly projection?: { forward(point: number[]): number[]; inverse(point: number[]): number[] };

  constructor(
    readonly grid: Heights,
    pool: Pool,
  ) {
    const { heights, columns, rows, spacing, site } = grid;
    [this.lowest, this.highest] = heightRange(heights);
    if (this.lowest > this.highest) refuse('Every height in it is a void.');
    const sides = [(columns - 1) * spacing[0], (rows - 1) * spacing[1]];
    const axesIn = (unit: number) => ({
      origin: [-sides[0] / 2 / unit, sides[1] / 2 / unit],
      step: [spacing[0] / unit, -spacing[1] / unit],
    });
    this.metres = Math.max(...sides) / (2 * sceneReach);
    this.scene = axesIn(this.metres);
    this.reach = [-this.scene.origin[0], this.scene.origin[1]];
    this.kernel = site.system === 'degrees' ? site : axesIn(metresPerDegree);
    this.onGlobe = site.system !== undefined;
    if (site.system && site.system !== 'degrees') this.projection = proj4(site.system);
    const kernelGrid = { heights, columns, rows, origin: this.kernel.origin, spacing: this.kernel.step };
    this.kernelGrid = kernelGrid;
    this.elevation = new Resident(
      pool,
      (control) => pool.elevation(kernelGrid, control),
      (elevation, control) => elevation.heightAt([0, 0], control),
    );
  }

  /** The rounding, to about 0.1 µm, takes out what the way here and back adds to a typed place. */
  toKernel(point: Point): Vec2 {
    return convert(this.scene, this.kernel, point).map((value) => Math.round(value * 1e12) / 1e12) as Vec2;
  }

  fromKernel(place: Point): Vec2 {
    const { origin, step } = this.kernel;
    const longitude = longitudeNear(place[0], origin[0] + (step[0] * (this.grid.columns - 1)) / 2);
    return convert(this.kernel, this.scene, [longitude, place[1]]);
  }

  /** Longitude and latitude where the grid's place on the globe is known, and else the file's x and y. */
  toPlace(point: Point): number[] {
    const place = convert(this.scene, this.grid.site, point);
    if (this.projection) return this.projection.inverse(place);
    return this.onGlobe && Math.abs(place[0]) > 180 ? [longitudeNear(place[0], 0), place[1]] : place;
  }

  /** Undefined where longitude and latitude mean nothing on this grid, or x and y do not. */
  fromPlace(place: Point, geographic = this.onGlobe): Vec2 | undefined {
    if (this.grid.site.system === 'degrees') return geographic ? this.fromKernel(place) : undefined;
    const inFile = geographic ? this.projection?.forward([place[0], place[1]]) : place;
    return inFile && Number.isFinite(inFile[0] + inFile[1])
      ? convert(this.grid.site, this.scene, inFile)
      : undefined;
  }

  contains(point: Point): boolean {
    return [0, 1].every((axis) => Math.abs(point[axis]) <= this.reach[axis] * (1 + 1e-12));
  }

  /** True north in the scene, which is not quite up in a projection. */
  northAt(point: Point): number[] {
    if (!this.projection || !this.contains(point)) return [0, 1];
    const [longitude, latitude] = this.toPlace(point);
    const [x, y] = this.fromPlace([longitude, latitude + 1e-4]) ?? [point[0], point[1] + 1];
    const angle = Math.atan2(y - point[1], x - point[0]);
    return [Math.cos(angle), Math.sin(angle)];
  }

  /** For drawing, on the kernel's two triangles a cell. NaN off the ground. */
  heightAt(x: number, y: number): number {
    const { heights, columns, rows } = this.grid;
    const { origin, step } = this.scene;
    const across = (x - origin[0]) / step[0];
    const down = (y - origin[1]) / step[1];
    if (!(across > -1e-9 && down > -1e-9 && across < columns - 1 + 1e-9 && down < rows - 1 + 1e-9))
      return Number.NaN;
    const column = Math.min(Math.trunc(across), columns - 2);
    const row = Math.min(Math.trunc(down), rows - 2);
    const at = row * columns + column;
    const u = across - column;
    const v = down - row;
    const corner = heights[u > v ? at + 1 : at + columns];
    return (
      heights[at] +
      Math.max(u, v) * (corner - heights[at]) +
      Math.min(u, v) * (heights[at + columns + 1] - corner)
    );
  }

  /** Latitude comes first, as people write it. */
  get coordinates(): Coordinates {
    const ordered = <Item>(pair: Item[]) => (this.onGlobe ? pair.toReversed() : pair);
    const size = this.onGlobe ? 1 : this.grid.site.step[0];
    const show = (point: number[]) =>
      ordered(this.toPlace(point)).map((each) => trimmed(each, size, this.onGlobe ? 6 : 3));
    return {
      axes: this.onGlobe ? ['latitude', 'longitude'] : ['x', 'y'],
      unit: this.onGlobe ? '°' : '',
      follow: true,
      show,
      take: (value, typed) => {
        const place = ordered(show(value).map((each, axis) => typed[axis] ?? each));
        const point = this.fromPlace(place);
        if (point && this.contains(point))
          return point.map((each) => Math.max(-sceneReach, Math.min(sceneReach, each)) + 0);
        const [low, high] = [-1, 1].map((sign) => show(this.reach.map((each) => sign * each)).join(', '));
        refuse(`That is outside the grid, which runs from ${low} to ${high}.`);
      },
    };
  }
}
