// Which tiles cover some bounds, and the one grid that they join into.

import type { Grid as NativeGrid } from '#glue/raystroke.js';
import { isList, readNumber } from '../../runtime/checks.js';
import { invalid, show, tooLarge } from '../../runtime/errors.js';
import type { FullFunctions, Kernel } from '../../runtime/kernel.js';
import { limits } from '../../runtime/limits.js';
import { inScope } from '../../runtime/scope.js';
import { createGrid } from '../../terrain/grid.js';
import { mercatorX, mercatorY } from '../mercator.js';

const call = 'fromTiles';
const mostTiles = 1024;
/** In tiles. Bounds that were worked out from a tile's corners take in no neighbour by rounding. */
const edgeSlack = 1e-7;

/** The first of the tiles from `start` to `end`, and how many they are. */
function span(start: number, end: number, tilesAround: number): [number, number] {
  const first = Math.floor(start + edgeSlack);
  return [first, Math.min(Math.max(Math.ceil(end - edgeSlack) - first, 1), tilesAround)];
}

function readBounds(bounds: unknown): number[] {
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

export class Mosaic {
  readonly count: number;
  private readonly around: number;
  private readonly left: number;
  private readonly top: number;
  private readonly across: number;
  private readonly down: number;
  /** The columns added at each side: none where the tiles go all the way round. */
  private readonly margin: number;
  private size = 0;
  private grid?: NativeGrid;

  constructor(
    private readonly kernel: Kernel<FullFunctions>,
    zoom: number,
    bounds: unknown,
  ) {
    const [west, south, east, north] = readBounds(bounds);
    const around = 2 ** zoom;
    const columnOf = (longitude: number) => mercatorX(longitude) * around;
    const rowOf = (latitude: number) => {
      const row = mercatorY(latitude) * around;
      return Math.min(Math.max(row, 0), around - 2 * edgeSlack);
    };
    [this.left, this.across] = span(columnOf(west), columnOf(east), around);
    [this.top, this.down] = span(rowOf(north), rowOf(south), around);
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
  place(index: number, tile: Float32Array): void {
    const size = Math.sqrt(tile.length);
    if (!this.grid) this.allocate(size);
    if (size !== this.size) throw new Error(`it is ${size} px wide, and another is ${this.size} px`);
    const { heights, columns } = this.window();
    const corner =
      (1 + Math.floor(index / this.across) * size) * columns + this.margin + (index % this.across) * size;
    for (let row = 0; row < size; row++)
      heights.set(tile.subarray(row * size, (row + 1) * size), corner + row * columns);
  }

  /** The outermost pixels are repeated, so that the ground reaches the tiles' edges. */
  finish(): NativeGrid {
    const grid = this.grid ?? this.allocate(4);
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
    return { columns: this.across * this.size + 2 * this.margin, rows: this.down * this.size + 2 };
  }

  private window() {
    return { columns: this.shape().columns, heights: (this.grid as NativeGrid).heights };
  }

  /** Samples lie at pixel centres, in Web Mercator scaled so that the world is 360 wide. */
  private allocate(size: number): NativeGrid {
    this.size = size;
    const { columns, rows } = this.shape();
    if (columns * rows > limits.samples) tooLarge(call, `the tiles have over ${limits.samples} pixels`);
    const pixel = 360 / (this.around * size);
    const origin = [
      (this.left * size + 0.5 - this.margin) * pixel - 180,
      180 - (this.top * size - 0.5) * pixel,
    ];
    this.grid = inScope(this.kernel, call, (scope) =>
      createGrid(scope, { columns, rows, origin, spacing: [pixel, -pixel] }),
    );
    this.window().heights.fill(NaN);
    return this.grid;
  }
}
