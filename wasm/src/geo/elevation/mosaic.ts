// Which tiles cover some bounds, and the one grid that they join into.

import type { Grid as NativeGrid } from '#glue/raystroke.js';
import { isList, isObject, readNumber } from '../../runtime/checks.js';
import { invalid, show, tooLarge } from '../../runtime/errors.js';
import type { FullFunctions, Kernel } from '../../runtime/kernel.js';
import { limits } from '../../runtime/limits.js';
import { inScope } from '../../runtime/scope.js';
import { createGrid } from '../../terrain/grid.js';
import { mercatorX, mercatorY } from '../mercator.js';
import { type Bounds, positionOf } from './places.js';
import type { Tile } from './tile-image.js';

const call = 'fromTiles';
const mostTiles = 1024;
/** In tiles. Bounds that were worked out from a tile's corners take in no neighbour by rounding. */
const edgeSlack = 1e-7;

/** The first of the tiles from `start` to `end`, and how many they are. */
function span(start: number, end: number, tilesAround: number): [number, number] {
  const first = Math.floor(start + edgeSlack);
  return [first, Math.min(Math.max(Math.ceil(end - edgeSlack) - first, 1), tilesAround)];
}

function flattened(bounds: unknown): unknown {
  if (
    isObject(bounds) &&
    typeof bounds.getSouthWest === 'function' &&
    typeof bounds.getNorthEast === 'function'
  ) {
    return flattened([bounds.getSouthWest(), bounds.getNorthEast()]);
  }
  return Array.isArray(bounds) && bounds.length === 2 ? bounds.flatMap(positionOf) : bounds;
}

function readBounds(given: unknown): number[] {
  const bounds = flattened(given);
  if (!isList(bounds) || bounds.length !== 4) {
    invalid(call, `bounds is ${show(bounds)}; expected [west, south, east, north]`);
  }
  const [west, south, east, north] = [0, 1, 2, 3].map((at) => readNumber(call, `bounds[${at}]`, bounds[at]));
  if (Math.max(-south, north) > 90 || Math.max(Math.abs(west), Math.abs(east)) > 720) {
    invalid(call, 'bounds is off the globe: are the axes swapped, or the coordinates projected?');
  }
  if (south > north) invalid(call, `bounds has its south, ${south}, above its north, ${north}`);
  const turns = 360 * Math.floor((west + 180) / 360);
  const past = east < west ? 360 * Math.ceil((west - east) / 360) : 0;
  return [west - turns, south, east + past - turns, north];
}

function tilesOver(bounds: unknown, zoom: number) {
  const [west, south, east, north] = readBounds(bounds);
  const around = 2 ** zoom;
  const columnOf = (longitude: number) => mercatorX(longitude) * around;
  const rowOf = (latitude: number) => {
    const row = mercatorY(latitude) * around;
    return Math.min(Math.max(row, 0), around - 2 * edgeSlack);
  };
  return {
    around,
    columns: span(columnOf(west), columnOf(east), around),
    rows: span(rowOf(north), rowOf(south), around),
  };
}

/** The finest zoom, up to `finest`, at which the bounds take no more tiles than a load may have. */
export function finestZoomFor(bounds: Bounds, finest: number): number {
  for (let zoom = Math.min(Math.floor(finest), 24); ; zoom--) {
    const { columns, rows } = tilesOver(bounds, zoom);
    if (columns[1] * rows[1] <= mostTiles) return zoom;
  }
}

export class Mosaic {
  readonly count: number;
  private readonly around: number;
  private readonly left: number;
  private readonly top: number;
  private readonly across: number;
  private readonly down: number;
  /** The columns added at each side: none where the tiles go all the way round. */
  private margin: number;
  private size = 0;
  /** Such tiles share their edges, and reach them without a margin. */
  private atCorners = false;
  private grid?: NativeGrid;

  constructor(
    private readonly kernel: Kernel<FullFunctions>,
    zoom: number,
    bounds: unknown,
  ) {
    const { around, columns, rows } = tilesOver(bounds, zoom);
    [this.left, this.across] = columns;
    [this.top, this.down] = rows;
    this.around = around;
    this.margin = this.across === around ? 0 : 1;
    this.count = this.across * this.down;
    if (this.count > mostTiles) {
      tooLarge(
        call,
        `bounds takes ${this.count} tiles at zoom ${zoom}; the limit is ${mostTiles}, so lower the zoom`,
      );
    }
  }

  /** The x and y of a tile. */
  address(index: number): [number, number] {
    return [(this.left + (index % this.across)) % this.around, this.top + Math.floor(index / this.across)];
  }

  /** The first tile sets the size for all. */
  place(index: number, { heights: tile, size, atCorners }: Tile): void {
    if (!this.grid) this.allocate(size, atCorners);
    const side = size + Number(atCorners);
    if (size !== this.size || atCorners !== this.atCorners) {
      throw new Error(`it is ${side} px wide, and another is ${this.size + Number(this.atCorners)} px`);
    }
    const { heights, columns } = this.window();
    const corner =
      (Number(!atCorners) + Math.floor(index / this.across) * size) * columns +
      this.margin +
      (index % this.across) * size;
    for (let row = 0; row < side; row++)
      heights.set(tile.subarray(row * side, (row + 1) * side), corner + row * columns);
  }

  /** The outermost pixels are repeated, so that the ground reaches the tiles' edges. */
  finish(): NativeGrid {
    const { grid } = this;
    if (!grid) invalid(call, 'every tile is missing: are the URL, the zoom and the bounds right?');
    if (this.atCorners) return grid;
    const { heights, columns } = this.window();
    for (let start = 0; this.margin > 0 && start < heights.length; start += columns) {
      heights[start] = heights[start + 1];
      heights[start + columns - 1] = heights[start + columns - 2];
    }
    heights.copyWithin(0, columns, 2 * columns).copyWithin(-columns, -2 * columns, -columns);
    return grid;
  }

  dispose(): void {
    this.grid?.delete();
  }

  private shape() {
    if (this.atCorners) return { columns: this.across * this.size + 1, rows: this.down * this.size + 1 };
    return { columns: this.across * this.size + 2 * this.margin, rows: this.down * this.size + 2 };
  }

  private window() {
    return { columns: this.shape().columns, heights: (this.grid as NativeGrid).heights };
  }

  /** Samples lie at pixel centres or corners, in Web Mercator scaled so that the world is 360 wide. */
  private allocate(size: number, atCorners: boolean): void {
    this.size = size;
    this.atCorners = atCorners;
    if (atCorners) this.margin = 0;
    const inset = atCorners ? 0 : 0.5;
    const { columns, rows } = this.shape();
    if (columns * rows > limits.samples) tooLarge(call, `the tiles have over ${limits.samples} pixels`);
    const pixel = 360 / (this.around * size);
    const origin = [
      (this.left * size + inset - this.margin) * pixel - 180,
      180 - (this.top * size - inset) * pixel,
    ];
    this.grid = inScope(this.kernel, call, (scope) =>
      createGrid(scope, { columns, rows, origin, spacing: [pixel, -pixel] }),
    );
    this.window().heights.fill(NaN);
  }
}
