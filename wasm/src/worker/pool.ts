import type { BufferedGeoJSON, GeoBufferOptions } from '../geo/buffer.js';
import type {
  Box,
  BufferOptions,
  Floats,
  Grid,
  InitOptions,
  Lines,
  Polygons,
  StrokeOptions,
  Triangles,
} from '../index.js';
import { unpackAttribute } from '../ray/attribute.js';
import type { Attribute } from '../ray/types.js';
import { readNumber } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { loadOnce } from '../runtime/init.js';
import { readOptions } from '../runtime/options.js';
import type { PooledCalls } from './calls.js';
import type { WorldKind } from './messages.js';
import { coreCount } from './platform.js';
import { type CallControl, run } from './run.js';
import { Scheduler } from './scheduler.js';
import { splitBuffer, splitFeatures } from './splits.js';
import { buildWorld, type PooledElevation, type PooledMesh, type PooledWorld } from './world.js';

export interface PoolOptions extends InitOptions {
  /** The most workers to run at once. Default: one for each core, up to 8. */
  size?: number;
}

type PooledStrokeOptions = Omit<StrokeOptions, 'out'>;

/** The calls that one worker runs whole, and how many parameters each has before `control`. */
const wholeCalls = {
  offset: 3,
  triangulate: 2,
  union: 2,
  intersection: 3,
  difference: 3,
  xor: 2,
  clip: 3,
  geoUnion: 2,
  geoIntersect: 2,
  geoDifference: 1,
  geoClip: 3,
  geoArea: 2,
  geoLength: 2,
  geoOffset: 3,
} as const;

/** The offsets, triangles and overlays of `raystroke`, and with the prefix `geo` the calls of `raystroke/geo`. */
export type WholeCalls = {
  [Name in keyof typeof wholeCalls]: (
    ...given: [...Parameters<PooledCalls[Name]>, control?: CallControl]
  ) => Promise<ReturnType<PooledCalls[Name]>>;
};

/** Runs calls on workers, with the same answers as the direct calls. Leave a call's input alone until it settles. */
export interface Pool extends WholeCalls {
  readonly size: number;
  stroke(
    lines: Lines,
    options: PooledStrokeOptions & { precision: 'float64' },
    control?: CallControl,
  ): Promise<Triangles<Float64Array>>;
  stroke(lines: Lines, options: PooledStrokeOptions, control?: CallControl): Promise<Triangles>;
  buffer(
    input: Lines | Polygons,
    distance: number,
    options?: BufferOptions,
    control?: CallControl,
  ): Promise<Polygons>;
  /** The `buffer` of `raystroke/geo`. */
  geoBuffer(
    geojson: object | string,
    radius: number,
    options?: GeoBufferOptions,
    control?: CallControl,
  ): Promise<BufferedGeoJSON>;
  mesh(
    positions: Floats | Attribute,
    indices?: ArrayLike<number> | Attribute | null,
    control?: CallControl,
  ): Promise<PooledMesh>;
  boxSet(
    boxes: Box[] | Floats,
    options?: { dimensions?: 2 | 3 },
    control?: CallControl,
  ): Promise<PooledWorld>;
  terrain(grid: Grid, control?: CallControl): Promise<PooledWorld>;
  /** `Elevation.fromGrid` of `raystroke/geo`. */
  elevation(grid: Grid, control?: CallControl): Promise<PooledElevation>;
  /** Stops the workers and rejects the calls that have not finished. */
  dispose(): void;
}

const mostWorkers = 256;

/** Workers start when there is work for them. This loads the wasm as `init` does, and shares it with them. */
export async function createPool(options?: PoolOptions): Promise<Pool> {
  const { size: wanted, wasm } = readOptions('createPool', options, ['size', 'wasm']);
  const size = readNumber('createPool', 'size', wanted, Math.min(coreCount(), 8));
  if (!Number.isInteger(size) || size < 1 || size > mostWorkers) {
    invalid('createPool', `size is ${size}; expected a whole number from 1 to ${mostWorkers}`);
  }
  const scheduler = new Scheduler(size, await loadOnce(wasm));

  let worldCount = 0;
  const world = async <Pooled>(kind: WorldKind, given: unknown[], control?: CallControl) => {
    let parameters: unknown[];
    try {
      parameters = structuredClone(given);
    } catch (error) {
      invalid(kind, `could not hand the input to a worker (${(error as Error).message})`);
    }
    return buildWorld<Pooled>(scheduler, { id: worldCount++, kind, parameters }, control);
  };
  const whole = Object.entries(wholeCalls).map(([name, count]) => [
    name,
    (...given: unknown[]) =>
      run(
        scheduler,
        name,
        { name: name as keyof WholeCalls, parameters: given.slice(0, count) },
        given[count] as CallControl,
      ),
  ]);
  return {
    ...(Object.fromEntries(whole) as WholeCalls),
    size,
    stroke: (lines: Lines, style: PooledStrokeOptions, control?: CallControl) =>
      run<never>(scheduler, 'stroke', { name: 'stroke', parameters: [lines, style] }, control),
    buffer: (input, distance, style, control) =>
      run(scheduler, 'buffer', { name: 'buffer', parameters: [input, distance, style] }, control, {
        split: splitBuffer(input, distance, style),
      }),
    geoBuffer: (geojson, radius, style, control) =>
      run(scheduler, 'buffer', { name: 'geoBuffer', parameters: [geojson, radius, style] }, control, {
        split: splitFeatures(geojson, radius, style),
      }),
    mesh: async (positions, indices, control) =>
      world(
        'Mesh',
        [unpackAttribute('Mesh', 'positions', positions, 3), unpackAttribute('Mesh', 'indices', indices, 1)],
        control,
      ),
    boxSet: (boxes, layout, control) => world('BoxSet', [boxes, layout], control),
    terrain: (grid, control) => world('Terrain', [grid], control),
    elevation: (grid, control) => world('Elevation', [grid], control),
    dispose: () => scheduler.close(),
  };
}
