import type { Map as MapLibreMap, RasterDEMTileSource } from 'maplibre-gl';
import { finestZoomFor } from '../../wasm/src/geo/elevation/mosaic.js';
import type { Bounds } from '../../wasm/src/geo/elevation/places.js';
import { Elevation } from '../../wasm/src/geo/index.js';
import { init } from '../../wasm/src/index.js';
import { invalid, show } from '../../wasm/src/runtime/errors.js';
import { readOptions } from '../../wasm/src/runtime/options.js';

export interface MapElevationOptions {
  /** The id of a raster-dem source. Default: that of the map's terrain. */
  source?: string;
  /** Default: the view. */
  bounds?: Bounds;
  /** Of the tiles. Default: the source's finest at which the bounds take no more than the limit of 1024 tiles. */
  zoom?: number;
  signal?: AbortSignal;
}

const call = 'elevationFromMap';

/** A source that is given by a TileJSON URL knows its tiles only once that has loaded. */
function whenDescribed(source: RasterDEMTileSource, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const check = () => {
      if (!source.tiles && !source.loaded() && !signal?.aborted) return;
      source.off('data', check).off('error', check);
      signal?.removeEventListener('abort', check);
      if (signal?.aborted) reject(signal.reason);
      else resolve();
    };
    source.on('data', check);
    source.on('error', check);
    signal?.addEventListener('abort', check);
    check();
  });
}

/** Loads the heights of a MapLibre map's raster-dem source, without its exaggeration. It calls `init` itself. */
export async function elevationFromMap(map: object, options?: MapElevationOptions): Promise<Elevation> {
  const host = map as MapLibreMap;
  if (typeof host?.getSource !== 'function') invalid(call, `map is ${show(map)}; expected a MapLibre Map`);
  const given = readOptions(call, options, ['source', 'bounds', 'zoom', 'signal']);
  const { source: id = host.getTerrain()?.source, bounds = host.getBounds(), zoom, signal } = given;
  if (id === undefined) invalid(call, 'the map has no terrain; name a raster-dem source with `source`');
  const source = host.getSource<RasterDEMTileSource>(id);
  if (source?.type !== 'raster-dem') invalid(call, `the map has no raster-dem source ${show(id)}`);
  await Promise.all([init(), whenDescribed(source, signal)]);
  if (!source.tiles) invalid(call, `the source ${show(id)} could not load its TileJSON`);

  const { encoding, redFactor, greenFactor, blueFactor, baseShift } = source;
  return Elevation.fromTiles({
    tiles: source.tiles.map((url) => (source.scheme === 'tms' ? url.replace('{y}', '{-y}') : url)),
    encoding,
    redFactor,
    greenFactor,
    blueFactor,
    baseShift,
    bounds,
    zoom: zoom ?? finestZoomFor(bounds, source.maxzoom),
    signal,
  });
}
