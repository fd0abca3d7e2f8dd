import { featuresOf, type Layer, pathsOf } from '../lines/layer.js';
import { boundsOf } from '../lines/sheet.js';
import type { Land } from './land.js';

export interface Track {
  /** Places in the scene, each with its recorded height if it has one. */
  lines: number[][][];
  /** Round the points that are on the grid. */
  bounds: number[];
}

/** A file's lines on a grid, or why they cannot be laid there. */
export function trackOn(land: Land, layer: Layer | undefined): Track | string {
  if (!layer) return 'Open a track, such as a GPX file, to lay it over this grid.';
  if (!land.fromPlace(land.toPlace([0, 0]), layer.geographic) && !land.fromPlace([0, 0], layer.geographic))
    return layer.geographic
      ? 'This grid does not say where on the globe it lies. Open a grid of the track’s region.'
      : 'The track is in plain x and y, and the grid in longitude and latitude.';
  const lines = pathsOf(featuresOf(layer))
    .filter(({ role, positions }) => role === 'line' && positions.length > 1)
    .map(({ positions }) =>
      positions.map((position) => [
        ...(land.fromPlace(position, layer.geographic) ?? [Number.NaN, Number.NaN]),
        ...position.slice(2, 3),
      ]),
    );
  if (lines.length === 0) return 'The open file has no lines to follow.';
  const points = lines.flat();
  const onGrid = points.filter((point) => land.contains(point));
  if (onGrid.length === 0 || points.some(([x]) => Number.isNaN(x)))
    return 'The track lies outside this grid.';
  return { lines, bounds: boundsOf(onGrid.flatMap((point) => point.slice(0, 2))) };
}
